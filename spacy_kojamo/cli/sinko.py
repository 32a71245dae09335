"""`kojamo sinko train` and `kojamo sinko evaluate`"""

import json
import os
from argparse import Namespace, _SubParsersAction
from pathlib import Path

from spacy_kojamo.core.errors import KojamoError, needs_extra

_GOLD_HELP = "text in mixed script (國民은) or with glosses (위증(僞證)), or .jsonl rows"
_COMPLETE_HELP = "the text files mark every Sino-Korean word, so the rest is known to be native"


def add_commands(commands: _SubParsersAction) -> None:
    group = commands.add_parser("sinko", help="train or evaluate the Hanja model")
    actions = group.add_subparsers(required=True, metavar="ACTION")

    parser = actions.add_parser("train", help="teach a model your own text, or rebuild it")
    add = parser.add_argument
    add("files", nargs="*", type=Path, metavar="FILE", help=_GOLD_HELP)
    add("-o", "--output", type=Path, required=True, metavar="OUT", help="the new model (.npz)")
    add("--complete", action="store_true", help=_COMPLETE_HELP)
    start = parser.add_mutually_exclusive_group().add_argument
    start("--model", type=Path, metavar="FILE", help="start from this model, not the built-in one")
    start("--data", type=Path, metavar="DIR", help="rebuild from a data folder (docs/training.md)")
    add("--work", type=Path, default=Path("training"), metavar="DIR", help="cache of a rebuild")
    add(
        "--libhangul",
        type=Path,
        metavar="FILE",
        help="its hanja.txt (default: where Debian has it)",
    )
    add(
        "--unihan",
        type=Path,
        metavar="DIR",
        help="Unihan_*.txt.bz2 (default: where Debian has them)",
    )
    add("--processes", type=int, default=os.cpu_count() or 1, metavar="N")
    parser.set_defaults(run=train)

    parser = actions.add_parser("evaluate", help="score a model on text whose Hanja is known")
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help=_GOLD_HELP)
    add("--complete", action="store_true", help=_COMPLETE_HELP)
    add("--model", type=Path, metavar="FILE", help="default: the built-in model")
    add("--homographs", type=Path, metavar="FILE", help="the words that count as homographs")
    add("--variants", type=Path, metavar="FILE", help="pairs of characters that count as one")
    add("--json", action="store_true", help="print JSON, not a table")
    parser.set_defaults(run=evaluate)


def train(options: Namespace) -> None:
    from spacy_kojamo.files.output import check_output, replacing
    from spacy_kojamo.sinko.model import load_model
    from spacy_kojamo.sinko.training.adapt import adapt_to_files

    if not options.files and not options.data:
        raise KojamoError("give text to learn from, or --data to rebuild the model")
    check_output(options.output, [*options.files, *filter(None, [options.model])])
    if options.data:
        with needs_extra("train", "rebuilding the model"):
            from spacy_kojamo.sinko.training.build import build_model
            from spacy_kojamo.sinko.training.data_folder import DataFolder
        tables = {
            name: path for name in ("libhangul", "unihan") if (path := getattr(options, name))
        }
        model, figures = build_model(
            DataFolder(options.data, options.work, max(options.processes, 1), **tables)
        )
        print(
            "levels of {words:.0f} nouns: Spearman {spearman:.3f}, AUC {auc:.3f}".format(**figures)
        )
    else:
        model = load_model(options.model)
    if options.files:
        model = adapt_to_files(model, options.files, complete=options.complete)
    with replacing(options.output) as path:
        path.write_bytes(model.to_bytes())
    print(f"wrote {options.output}")


def evaluate(options: Namespace) -> None:
    from spacy_kojamo.sinko.model import load_model
    from spacy_kojamo.sinko.training.evaluation import Evaluation, as_table

    evaluation = Evaluation(load_model(options.model), options.homographs, options.variants)
    figures = {str(path): evaluation(path, complete=options.complete) for path in options.files}
    print(json.dumps(figures, ensure_ascii=False, indent=2) if options.json else as_table(figures))
