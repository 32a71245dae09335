"""`spacy train` on UD Korean-GSD with kojamo.JamoEmbed.v1, and with spaCy's default embedding.

    python benchmarks/tagger.py data/ud

Universal tags on gold tokens. Only the test text is mistyped.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import spacy
from spacy.tokens import Doc, DocBin
from spacy.training.converters import conllu_to_docs
from spacy.util import load_config, load_model_from_config

from spacy_kojamo.core.typos import mistype
from spacy_kojamo.files.text import read_lines

CONFIG = Path(__file__).parent.parent / "examples/tagger.cfg"
LAYERS = {
    "spacy.MultiHashEmbed.v2": {
        "attrs": ["NORM", "PREFIX", "SUFFIX", "SHAPE"],
        "rows": [5000, 1000, 2500, 2500],
        "include_static_vectors": False,
    },
    "kojamo.JamoEmbed.v1": {},
}
TYPO_RATES = (0.0, 0.1, 0.5)


def sentences(folder, split):
    text = "".join(read_lines(folder / f"ko_gsd-ud-{split}.conllu.xz"))
    for doc in conllu_to_docs(text, n_sents=1, no_print=True):
        yield Doc(doc.vocab, [token.text for token in doc], tags=[token.pos_ for token in doc])


def train(layer, work, steps):
    config = load_config(CONFIG)
    embed = {"@architectures": layer, "width": 96, **LAYERS[layer]}
    config["components"]["tagger"]["model"]["tok2vec"]["embed"] = embed
    load_model_from_config(config, auto_fill=True).config.to_disk(work / "config.cfg")
    command = ["train", work / "config.cfg", "-o", work / layer, "--training.max_steps", steps]
    for split in ("train", "dev"):
        command += [f"--paths.{split}", work / f"{split}.spacy"]
        command += [f"--corpora.{split}.gold_preproc", "true"]
    subprocess.run(
        [sys.executable, "-m", "spacy", *map(str, command)], check=True, stdout=sys.stderr
    )
    return spacy.load(work / layer / "model-best")


def accuracy(nlp, test, rate):
    random = Random(0)
    docs = nlp.pipe(Doc(nlp.vocab, [mistype(t.text, rate, random) for t in doc]) for doc in test)
    pairs = [pair for docs in zip(docs, test, strict=True) for pair in zip(*docs, strict=True)]
    return sum(ours.tag_ == gold.tag_ for ours, gold in pairs) / len(pairs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--steps", type=int, default=1000)
    options = parser.parse_args()
    test = list(sentences(options.treebank, "test"))
    print("| Embedding | Clean | 10% of words mistyped | 50% |\n|---|---|---|---|")
    with TemporaryDirectory() as work:
        for split in ("train", "dev"):
            DocBin(docs=sentences(options.treebank, split)).to_disk(Path(work, f"{split}.spacy"))
        for layer in LAYERS:
            nlp = train(layer, Path(work), options.steps)
            scores = (f"{accuracy(nlp, test, rate):.3f}" for rate in TYPO_RATES)
            print(f"| `{layer}` | {' | '.join(scores)} |", flush=True)


if __name__ == "__main__":
    main()
