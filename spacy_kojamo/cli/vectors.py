"""`kojamo vectors train`, `evaluate`, `grid`, `neighbours`, `plot` and `export`"""

import json
from argparse import ArgumentParser, Namespace, _SubParsersAction
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy_kojamo.core.errors import KojamoError, needs_extra
from spacy_kojamo.files.output import check_model_folder, check_output, replacing

if TYPE_CHECKING:
    from spacy_kojamo.core.vector_table import VectorTable
    from spacy_kojamo.vectors.training.settings import Settings

_PRESETS = ("default", "sg", "ch", "jm", "ch4+jm", "ch6+jm")
_SETTINGS = {
    **dict.fromkeys(("dim", "epochs", "window", "negatives", "min_count", "threads", "seed"), int),
    **dict.fromkeys(("rate", "sample"), float),
}
_RATINGS = "CSV or TSV: two words and their rating"


def add_commands(commands: _SubParsersAction) -> None:
    group = commands.add_parser("vectors", help="train, score and explore word vectors")
    actions = group.add_subparsers(required=True, metavar="ACTION")

    def action(name: str, description: str, run: Any, takes_model: bool = True) -> ArgumentParser:
        parser = actions.add_parser(name, help=description, description=description)
        parser.set_defaults(run=run)
        if takes_model:
            parser.add_argument("--model", type=Path, metavar="DIR", help="default: built-in")
        return parser

    add = _add_training_options(action("train", "train vectors on text", train, False))
    add("output", type=Path, metavar="OUT", help="the model's folder")
    add("--preset", choices=_PRESETS, default="default", help="all but default are the paper's")
    add("--no-hanja", action="store_true", help="leave out the default preset's Hanja n-grams")
    add("--megabytes", type=float, metavar="N", help="prune and quantize the model to this size")
    add("--cache", type=Path, metavar="DIR", help="keep Kiwi's analyses here for another run")

    add = _add_training_options(action("grid", "run the paper's Table 4", grid, False))
    add("--similarity", type=Path, required=True, metavar="FILE", help=_RATINGS)

    add = action("evaluate", "score vectors; typos are always scored", evaluate).add_argument
    add("--similarity", type=Path, metavar="FILE", help=_RATINGS)
    add("--analogies", type=Path, metavar="FILE", help="lines of a b c d under `: category`")
    add("--sentiment", type=Path, nargs=3, metavar=("TRAIN", "DEV", "TEST"), help="as in NSMC")
    add("--epochs", type=int, default=3, metavar="N", help="of the sentiment classifier")
    add("--json", action="store_true")

    add = action("neighbours", "list the nearest words", neighbours).add_argument
    add("words", nargs="+", metavar="WORD")
    add("-n", type=int, default=10, metavar="N")

    add = action("plot", "draw words and their neighbours", plot).add_argument
    add("words", nargs="+", metavar="WORD")
    add("-o", "--output", type=Path, required=True, metavar="OUT.svg")
    add("-n", type=int, default=5, metavar="N", help="neighbours of each word")

    add = action("export", "write word2vec text", export).add_argument
    add("output", type=Path, metavar="OUT")


def _add_training_options(parser: ArgumentParser) -> Any:
    add = parser.add_argument
    add("corpus", nargs="+", metavar="CORPUS", help="file, folder, - or hf:NAME[:CONFIG[:SPLIT]]")
    add("--column", default="text", help="of a data set")
    for name, kind in _SETTINGS.items():
        add(f"--{name.replace('_', '-')}", type=kind, metavar="N")
    return add


def _settings(name: str, options: Namespace, **changes: Any) -> "Settings":
    from spacy_kojamo.vectors.training.settings import preset

    given = {key: value for key in _SETTINGS if (value := getattr(options, key)) is not None}
    return preset(name, **given, **changes)


def _load(options: Namespace) -> "VectorTable":
    from spacy_kojamo.files.vectors import load_vectors

    if getattr(options, "n", 0) < 0:
        raise KojamoError("-n cannot be negative")
    return load_vectors(options.model)


def train(options: Namespace) -> None:
    from spacy_kojamo.files.corpus import read_corpus
    from spacy_kojamo.files.vectors import MODEL_TYPE, save_vectors
    from spacy_kojamo.vectors.training.shrinking import shrink
    from spacy_kojamo.vectors.training.train import train_vectors

    settings = _settings(options.preset, options, **{"hanja": False} if options.no_hanja else {})
    if options.megabytes is not None and not 0.5 <= options.megabytes < 1e6:
        raise KojamoError("--megabytes must be at least 0.5")
    check_model_folder(options.output, MODEL_TYPE)
    sources = read_corpus(options.corpus, options.column)
    table = train_vectors(*sources, settings=settings, cache=options.cache)
    table = shrink(table, options.megabytes) if options.megabytes else table
    save_vectors(table, options.output)
    print(f"wrote {options.output}: {len(table.words):,} words, {table.dim} dimensions")


def grid(options: Namespace) -> None:
    from spacy_kojamo.files.corpus import read_corpus
    from spacy_kojamo.vectors.evaluation import read_ratings, similarity
    from spacy_kojamo.vectors.training import grid

    if "-" in options.corpus:
        raise KojamoError("the grid reads its corpus 16 times, so it cannot be standard input")
    ratings = read_ratings(options.similarity)
    for line in grid.grid(
        lambda: chain(*read_corpus(options.corpus, options.column)),
        _settings("ch6+jm", options),
        lambda table: similarity(table, ratings)["spearman"],
    ):
        print(line, flush=True)


def evaluate(options: Namespace) -> None:
    from spacy_kojamo.files.vectors import BUILT_IN
    from spacy_kojamo.vectors import evaluation

    table, scores = _load(options), {}
    if options.similarity:
        ratings = evaluation.read_ratings(options.similarity)
        scores["similarity"] = evaluation.similarity(table, ratings)
    if options.analogies:
        scores |= evaluation.analogies(table, evaluation.read_analogies(options.analogies))
    scores["typos"] = evaluation.typos(table)
    if options.sentiment:
        with needs_extra("hf", "the sentiment classifier"):
            from hf_kojamo.vectors.sentiment import sentiment
        train, dev, test = options.sentiment
        scores["sentiment"] = sentiment(options.model or BUILT_IN, train, dev, test, options.epochs)
    if options.json:
        print(json.dumps(scores, indent=2, ensure_ascii=False))
        return
    for name, figures in scores.items():
        cells = (f"{k} {v:.3f}" if isinstance(v, float) else f"{k} {v}" for k, v in figures.items())
        print(f"{name:{max(map(len, scores))}}  {'  '.join(cells)}")


def neighbours(options: Namespace) -> None:
    table = _load(options)
    for word in options.words:
        found = ", ".join(f"{w} {cosine:.2f}" for w, cosine in table.neighbours(word, options.n))
        print(f"{word}: {found if word in table else 'the model has no vector for it'}")


def plot(options: Namespace) -> None:
    from spacy_kojamo.vectors.plot import plot

    if options.output.suffix.lower() != ".svg":
        raise KojamoError(f"the picture is SVG: call it {options.output.stem}.svg")
    with replacing(options.output) as path:
        path.write_text(plot(_load(options), options.words, options.n), encoding="utf-8")


def export(options: Namespace) -> None:
    from spacy_kojamo.files.text import OPENERS
    from spacy_kojamo.files.vectors import BUILT_IN
    from spacy_kojamo.vectors.word2vec import word2vec_lines

    check_output(options.output, (options.model or BUILT_IN).glob("*.[js]*"))
    lines, opener = word2vec_lines(_load(options)), OPENERS.get(options.output.suffix, open)
    with replacing(options.output) as path, opener(path, "wt", encoding="utf-8") as file:
        file.writelines(lines)
