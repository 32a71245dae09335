"""Check the files that `spacy project assets` downloaded, and fill a data folder from them."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from spacy_kojamo.core.errors import KojamoError
from workflows.prepare import copies, dictionary, hanja, parallel, reviews, text
from workflows.prepare.folder import fill
from workflows.prepare.inputs import Inputs
from workflows.prepare.verify import verify


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m workflows.prepare", description=__doc__)
    parser.add_argument("downloads", type=Path)
    parser.add_argument("data", type=Path, help="files that are already here are kept")
    parser.add_argument("--project", type=Path, default="project.yml", help="lists the assets")
    parser.add_argument("--limit", type=int, metavar="N", help="read N records of large sources")
    for option, default, form in (
        ("--wikipedia", "wikimedia/wikipedia:20231101.ko", "NAME[:CONFIG[:SPLIT]]"),
        ("--opus", "Helsinki-NLP/opus-100:en-ko", "NAME[:CONFIG[:SPLIT]]"),
        ("--pawsx", "google-research-datasets/paws-x", "NAME"),
    ):
        parser.add_argument(option, default=default, metavar=form, help=f"default: {default}")
    options = parser.parse_args(arguments)
    if options.limit is not None and options.limit < 1:
        parser.error("--limit must be at least 1")

    inputs = Inputs(
        options.downloads, options.wikipedia, options.opus, options.pawsx, options.limit
    )
    try:
        verify(options.project, inputs)
        for step in (copies, dictionary, reviews, text, hanja, parallel):
            fill(options.data, step.outputs(inputs), may_be_empty=options.limit is not None)
    except KojamoError as error:
        print(f"prepare: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
