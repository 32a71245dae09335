"""`python -m hf_kojamo`, which is also `kojamo mt`. It needs no spaCy."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml
from transformers.utils import logging as transformers_logging

from hf_kojamo.translation.building import BEAMS
from hf_kojamo.translation.export import FORMATS, export
from hf_kojamo.translation.pairs import Source
from hf_kojamo.translation.translator import Translator
from spacy_kojamo.core.commands import Parser, run
from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.files.output import check_output, replacing
from spacy_kojamo.files.text import STDIN, read_lines

if TYPE_CHECKING:
    from hf_kojamo.translation.training.settings import Settings

_PAIRS = "TSV or CSV with the Korean first, or JSONL"
_MODEL = "a folder or a hub id"
_LINES_AT_ONCE = 2000


def main(arguments: Sequence[str] | None = None, name: str = "python -m hf_kojamo") -> int:
    parser = Parser(prog=name, description="Train, score, export and run translation models.")
    commands = parser.add_subparsers(required=True, metavar="ACTION")

    command = commands.add_parser("train", help="train a model, or carry on with a stopped run")
    _add_training_options(command)
    command.add_argument("--restart", action="store_true", help="discard earlier checkpoints")
    command.set_defaults(run=_train)

    command = commands.add_parser("tables", help="train and score the cells of the paper's tables")
    _add_training_options(command)
    command.add_argument("--cells", nargs="*", metavar="CELL", help="default: all 18")
    command.set_defaults(run=_tables)

    command = commands.add_parser("evaluate", help="BLEU and chrF, and a test against a baseline")
    add = command.add_argument
    add("model", metavar="MODEL", help=_MODEL)
    add("files", nargs="*", metavar="FILE", help=_PAIRS)
    _add_source_options(command)
    add("--baseline", metavar="MODEL", help="compare by paired bootstrap")
    add("--typos", type=float, default=0.0, metavar="SHARE", help="mistype this share of words")
    add("--language", help="of the translations (default: the model's)")
    add("--limit", type=int, metavar="N", help="score only the first N pairs of each set")
    add("--json", action="store_true")
    _add_running_options(command)
    command.set_defaults(run=_evaluate)

    command = commands.add_parser("export", help="write stock Marian and CTranslate2 models")
    add = command.add_argument
    add("model", metavar="MODEL", help=_MODEL)
    add("output", type=Path, metavar="OUT", help="gets a folder for each format")
    add("--format", choices=FORMATS, help="default: both")
    add("--quantization", choices=("int8", "float16", "float32"), default="int8")
    command.set_defaults(run=_export)

    command = commands.add_parser("translate", prog="kojamo translate", help="translate a file")
    add = command.add_argument
    add("file", nargs="?", type=Path, default=STDIN, metavar="FILE", help="default: standard input")
    add("--model", metavar="MODEL", help=_MODEL)
    add("-o", "--output", type=Path, metavar="OUT", help="default: standard output")
    _add_running_options(command)
    command.set_defaults(run=_translate)

    transformers_logging.disable_progress_bar()
    return run(parser.parse_args(arguments))


def _add_training_options(command: ArgumentParser) -> None:
    add = command.add_argument
    add("config", metavar="CONFIG", help="paper, small, tiny, finetune, or a YAML file")
    add("-o", "--output", type=Path, required=True, metavar="OUT")
    add("--train", dest="files", nargs="+", action="extend", metavar="FILE", help=_PAIRS)
    _add_source_options(command)
    add("--dev", nargs="+", metavar="FILE", help="default: held out from the training pairs")
    add("--data", type=Path, metavar="DIR", help="what {data} stands for in the config's paths")
    add("--init-from", metavar="MODEL", help="a Marian or kojamo model to start from")
    add("--set", nargs="+", action="extend", default=[], metavar="KEY=VALUE", help="any setting")
    add("--replace", action="store_true", help="discard earlier work with other settings or pairs")


def _add_source_options(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--aligned", nargs=2, action="append", default=[], metavar=("KOREAN", "TARGET"))
    add("--dataset", action="append", default=[], metavar="NAME[:CONFIG[:SPLIT]]")


def _add_running_options(command: ArgumentParser) -> None:
    command.add_argument("--beams", type=int, default=BEAMS, metavar="N")
    command.add_argument("--device", help="cpu or cuda (default: a GPU if there is one)")


def _sources(options: Namespace) -> list[Source]:
    sources = [Source(path) for path in options.files or ()]
    sources += [Source(*paths) for paths in options.aligned]
    return sources + [Source(dataset=name) for name in options.dataset]


def _settings(options: Namespace) -> "Settings":
    from hf_kojamo.translation.training.settings import load_settings

    given = {"train": _sources(options), "dev": options.dev, "init_from": options.init_from}
    changes: dict[str, Any] = {key: value for key, value in given.items() if value}
    for setting in options.set:
        try:
            key, value = setting.split("=", 1)
            changes[key] = yaml.safe_load(value)
        except (ValueError, yaml.YAMLError) as error:
            raise KojamoError(f"--set takes KEY=VALUE, not {setting}") from error
    return load_settings(options.config, changes, options.data)


def _train(options: Namespace) -> None:
    from hf_kojamo.translation.training.run import train

    settings = _settings(options)
    if report := train(settings, options.output, restart=options.restart, replace=options.replace):
        dev = report["dev"]
        print(f"wrote {options.output}: dev BLEU {dev['bleu']:.1f}, chrF {dev['chrf']:.1f}")


def _tables(options: Namespace) -> None:
    from hf_kojamo.translation.training.tables import CELLS, run_cells

    cells = list(CELLS) if options.cells is None else options.cells
    print(run_cells(_settings(options), options.output, cells, replace=options.replace), end="")


def _open(model: str, options: Namespace) -> Translator:
    return Translator.from_pretrained(model, device=options.device, beams=options.beams)


def _evaluate(options: Namespace) -> None:
    from hf_kojamo.translation.evaluation import evaluate

    if not (sources := _sources(options)):
        raise KojamoError("give pairs to score: a file, --aligned or --dataset")
    model, baseline = _open(options.model, options), None
    if options.baseline:
        baseline = _open(options.baseline, options)
    settings = {"typo_rate": options.typos, "baseline": baseline, "language": options.language}
    results = {str(s): evaluate(model, s, limit=options.limit, **settings) for s in sources}
    if options.json:
        print(json.dumps(results, indent=2, ensure_ascii=False))
        return
    for name, scores in results.items():
        dropped = f", {scores['dropped']} dropped for an empty side" * bool(scores["dropped"])
        print(f"{name}: {scores['pairs']} pairs{dropped}")
        for key, label in (("bleu", "BLEU"), ("chrf", "chrF")):
            line = f"  {label} {scores[key]:5.2f}"
            if baseline:
                line += f"  baseline {scores[f'baseline_{key}']:5.2f}  p = {scores[f'{key}_p']:.3f}"
            print(f"{line}  {scores[f'{key}_signature']}")


def _export(options: Namespace) -> None:
    formats = [options.format] if options.format else FORMATS
    for folder in export(options.model, options.output, formats, options.quantization):
        print(f"wrote {folder}")


def _translate(options: Namespace) -> None:
    if options.output:
        check_output(options.output, [options.file])
    translator = _open(options.model, options)
    lines = read_lines(options.file)
    with ExitStack() as stack:
        output = sys.stdout
        if options.output:
            path = stack.enter_context(replacing(options.output))
            output = stack.enter_context(path.open("w", encoding="utf-8", newline=""))
        while batch := list(islice(lines, _LINES_AT_ONCE)):
            output.writelines(translator.translate(line.rstrip("\n") + "\n" for line in batch))
            output.flush()
