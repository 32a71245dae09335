"""A whole training run, which carries on from its last checkpoint when it is started again."""

import json
import logging
import shutil
import sys
from contextlib import redirect_stdout
from itertools import chain
from pathlib import Path
from typing import Any

from transformers import PreTrainedModel, PreTrainedTokenizerBase, set_seed

from hf_kojamo.tokenization.training import train_tokenizer
from hf_kojamo.translation.building import extend_marian, new_model
from hf_kojamo.translation.config import JamoMarianConfig
from hf_kojamo.translation.loading import load_model, load_tokenizer
from hf_kojamo.translation.training.corpus import Corpus, gather, measure
from hf_kojamo.translation.training.head_start import give_head_start
from hf_kojamo.translation.training.settings import Settings
from hf_kojamo.translation.training.trainer import Speedometer, make_trainer, training_arguments
from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.files.output import check_model_folder, replacing, replacing_files

log = logging.getLogger(__name__)


def work_folder(output: Path) -> Path:
    """Checkpoints and held-out pairs lie beside the model, so that sharing it shares no data."""
    return output.resolve().with_name(output.resolve().name + ".work")


def train(
    settings: Settings, output: Path, *, restart: bool = False, replace: bool = False
) -> dict[str, Any]:
    """Write the checkpoint with the best dev chrF to `output`, and return the run's figures.

    `restart` discards earlier checkpoints; `replace` only those of other settings or pairs.
    Under torchrun, only the first process writes, and the others return no figures.
    """
    check_model_folder(output, JamoMarianConfig.model_type)
    if settings.init_from and Path(settings.init_from).resolve() == output.resolve():
        raise KojamoError(f"{output} is also the model to start from: choose another output")
    corpus, work = gather(settings), work_folder(output)
    arguments = training_arguments(settings, work)
    with arguments.main_process_first(local=False):
        if arguments.process_index == 0:
            if restart:
                _discard_checkpoints(work)
            _prepare(settings, corpus, work, arguments.world_size, replace)
    model, tokenizer = load_model(work / "start"), load_tokenizer(work / "start")
    measure(corpus, tokenizer, settings.max_length, model.config.decoder_vocab_size)
    trainer = make_trainer(model, tokenizer, corpus, settings, arguments)
    speed = Speedometer(trainer.train_dataset, arguments.world_size)
    trainer.add_callback(speed)
    with redirect_stdout(sys.stderr):  # Trainer prints its log
        if settings.steps:
            trainer.train(resume_from_checkpoint=_last_checkpoint(work))
        history = [entry for entry in trainer.state.log_history if "eval_chrf" in entry]
        best = max(history, key=lambda entry: entry["eval_chrf"]) if history else trainer.evaluate()
    report = {
        "pairs": len(corpus.train),
        "dropped": dict(+corpus.dropped),
        "best_step": best.get("step", 0),
        "dev": {name: round(best[f"eval_{name}"], 2) for name in ("bleu", "chrf")},
        "pieces_per_second": speed.pieces_per_second,
        "settings": settings.model_dump(exclude={"train", "dev", "exclude", "init_from"}),
    }
    if not trainer.is_world_process_zero():
        return {}
    with replacing_files(output) as folder:
        _save(model, tokenizer, folder, half=settings.half_precision_weights)
        (folder / "training.json").write_text(json.dumps(report, indent=2) + "\n")
    return report


def _prepare(settings: Settings, corpus: Corpus, work: Path, processes: int, replace: bool) -> None:
    """Write the model at step 0 and the held-out pairs, unless this same run has done so."""
    run = settings.model_dump(mode="json", exclude={"train", "dev", "exclude"})
    run |= {"pairs": corpus.digest(), "processes": processes}
    record = work / "run.json"
    if record.exists() and (before := json.loads(record.read_bytes())) == run:
        return
    if record.exists() and not replace and _last_checkpoint(work):
        changed = ", ".join(key for key in run if run[key] != before.get(key))
        raise KojamoError(
            f"{work} holds a run with different {changed}: choose another output, or --replace"
        )
    if record.exists():
        _discard_checkpoints(work)
    record.unlink(missing_ok=True)
    shutil.rmtree(work / "start", ignore_errors=True)
    _save(*_starting_point(settings, corpus), work / "start")
    for name, pairs in (("dev", corpus.dev), ("test", corpus.test)):
        lines = "".join(f"{korean}\t{target}\n" for korean, target in pairs)
        (work / f"{name}.tsv").write_text(lines, encoding="utf-8")
    with replacing(record) as path:
        path.write_text(json.dumps(run, indent=2))


def _starting_point(
    settings: Settings, corpus: Corpus
) -> tuple[PreTrainedModel, PreTrainedTokenizerBase]:
    set_seed(settings.seed)
    if settings.init_from:
        model, tokenizer = load_model(settings.init_from), load_tokenizer(settings.init_from)
        if isinstance(model.config, JamoMarianConfig):
            for key, value in settings.composition().items():
                fixed = key in settings.model_fields_set - {"dropout"} or key == "target_language"
                if fixed and value != (own := getattr(model.config, key)):
                    raise KojamoError(f"{settings.init_from} has {key}: {own}, so set it to that")
            model.config.dropout = settings.dropout
            return model, tokenizer
        return extend_marian(model, tokenizer, **settings.composition())
    log.info("learning the tokenizer")
    tokenizer = train_tokenizer(
        chain.from_iterable(rows["korean"] + rows["target"] for rows in corpus.train.iter(10_000)),
        mode=settings.tokenizer,
        korean_pieces=settings.korean_pieces,
        other_pieces=settings.other_pieces,
        morphemes=settings.morphemes,
    )
    model = new_model(tokenizer, **settings.architecture())
    if settings.head_start:
        give_head_start(model, tokenizer, corpus.train)
    return model, tokenizer


def _save(
    model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, folder: Path, half: bool = False
) -> None:
    model.config.use_cache = True  # Trainer turns it off
    (model.half() if half else model).save_pretrained(folder)
    # However they are stored, the weights load as float32, which every device runs well.
    model.config.dtype = "float32"
    model.config.save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def _discard_checkpoints(work: Path) -> None:
    for checkpoint in work.glob("checkpoint-*"):
        shutil.rmtree(checkpoint)


def _last_checkpoint(work: Path) -> str | None:
    """Trainer writes the state last, so a checkpoint that a kill cut short has none that parses."""
    steps = {}
    for path in work.glob("checkpoint-*/trainer_state.json"):
        try:
            steps[json.loads(path.read_bytes())["global_step"]] = str(path.parent)
        except ValueError:
            continue
    return steps[max(steps)] if steps else None
