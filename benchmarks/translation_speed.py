"""Training and inference beside stock Marian, and CTranslate2 beside `generate`, in one run.

    python benchmarks/translation_speed.py assets/models/ko-en-small data/parallel/dev/jhe.ko-en.tsv

CPU seconds on one thread. The peers take turns, so a change in the machine's speed hits them alike.
"""

import argparse
import copy
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from transformers import MarianMTModel

from hf_kojamo import Translator
from hf_kojamo.metrics import score
from hf_kojamo.translation.building import new_model
from hf_kojamo.translation.export import export, fold
from hf_kojamo.translation.pairs import Source, read_pairs
from hf_kojamo.translation.training.batches import Collator
from hf_kojamo.translation.training.optimizer import make_optimizer
from hf_kojamo.translation.training.settings import load_settings
from hf_kojamo.translation.training.trainer import BATCHES_PER_STEP, smoothed_loss


def take_turns(actions, jobs):
    """Each action's seconds and results."""
    seconds, results = [0.0] * len(actions), [[] for _ in actions]
    for job in jobs:
        for i, action in enumerate(actions):
            start = time.process_time()
            results[i].append(action(job))
            seconds[i] += time.process_time() - start
    return seconds, results


def step(model, optimizer, batches):
    for batch in batches:
        inputs = {key: value for key, value in batch.items() if key != "labels"}
        smoothed_loss(model(**inputs, use_cache=False), batch["labels"], smoothing=0.1).backward()
    optimizer.step()
    optimizer.zero_grad()


def training_ratio(config, tokenizer, pairs, steps):
    settings = load_settings(config)
    ours = new_model(tokenizer, **settings.architecture())
    models = [
        ours,
        MarianMTModel(
            fold(new_model(tokenizer, **settings.architecture() | {"levels": ["word"]})).config
        ),
    ]
    collate = Collator(tokenizer, ours.config)
    pairs = sorted(pairs, key=lambda pair: len(pair[1]))[len(pairs) // 4 :]
    size = settings.batch_pieces // BATCHES_PER_STEP // collate([pairs[:200]])["labels"].shape[1]
    batches = [collate([pairs[i * size : (i + 1) * size]]) for i in range(BATCHES_PER_STEP)]
    actions = [
        partial(step, m.train(), make_optimizer(m, settings.optimizer, 1e-4, settings.betas))
        for m in models
    ]
    take_turns(actions, [[collate([pairs[:2]])]])
    (mine, stock), _ = take_turns(actions, [batches] * steps)
    return mine / stock


def folded_ratio(translator, pairs):
    """Against a Marian that was never folded. Both must write the same number of pieces."""
    folded = fold(translator.engine.model)
    stock = MarianMTModel(copy.deepcopy(folded.config)).eval()
    options = {"num_beams": 4, "min_length": 20, "max_length": 20}
    actions = [
        lambda batch, model=model: model.generate(**batch, **options)
        for model in (folded, translator.engine.model, stock)
    ]
    texts = [korean for korean, _ in pairs[:128]]
    encode = partial(translator.tokenizer, padding=True, return_tensors="pt")
    (mine, unfolded, theirs), _ = take_turns(actions, [encode(texts[i::8]) for i in range(8)])
    return mine / theirs, unfolded / theirs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("pairs")
    parser.add_argument("--limit", type=int, help="translate only this many of them")
    options = parser.parse_args()
    torch.set_num_threads(1)
    translator = Translator.from_pretrained(options.model, device="cpu")
    language = translator.engine.target_language
    pairs = list(read_pairs(Source(options.pairs), language))
    for config, steps in (("small", 6), ("paper", 1)):
        ratio = training_ratio(config, translator.tokenizer, pairs, steps)
        print(f"A training step of `{config}`: {ratio:.2f} × stock Marian's time", flush=True)
    print(
        "Inference: folded {:.2f}, unfolded {:.2f} × its time".format(
            *folded_ratio(translator, pairs)
        )
    )
    pairs = pairs[: options.limit]
    with TemporaryDirectory() as folder:
        translators = [
            Translator.from_pretrained(p, device="cpu") for p in export(options.model, Path(folder))
        ]
        jobs = [[korean for korean, _ in pairs[i : i + 240]] for i in range(0, len(pairs), 240)]
        seconds, outputs = take_turns([t.translate for t in translators], jobs)
    for name, spent, output in zip(("generate", "CTranslate2 int8"), seconds, outputs, strict=True):
        bleu = score([s for part in output for s in part], [t for _, t in pairs], language)["bleu"]
        print(f"{name}: {seconds[0] / spent:.1f} × as fast, BLEU {bleu:.2f}")


if __name__ == "__main__":
    main()
