"""The entry point. Each command's module imports its heavy parts only when it runs."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib.metadata import version

from spacy_kojamo.cli import annotate, dictionary, sinko, translation, vectors
from spacy_kojamo.core.commands import Parser, run


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if arguments and arguments[0] in translation.COMMANDS:
        return run(Namespace(run=translation.hand_over, arguments=arguments))
    parser = Parser(prog="kojamo", description="Look inside Korean words.")
    parser.add_argument("--version", action="version", version=f"kojamo {version('kojamo')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (annotate, dictionary, sinko, vectors, translation):
        module.add_commands(commands)
    return run(parser.parse_args(arguments))
