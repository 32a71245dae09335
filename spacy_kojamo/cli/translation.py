"""`kojamo translate` and `kojamo mt`, whose options are read by hf_kojamo."""

from argparse import Namespace, _SubParsersAction

from spacy_kojamo.core.errors import needs_extra

COMMANDS = {
    "translate": "translate Korean text with a model of your choice",
    "mt": "train, score or export a translation model",
}


def add_commands(commands: _SubParsersAction) -> None:
    for name, description in COMMANDS.items():
        commands.add_parser(name, help=description)


def hand_over(options: Namespace) -> int:
    command, *rest = options.arguments
    with needs_extra("hf", f"kojamo {command}"):
        from hf_kojamo.cli import main

    return main(rest if command == "mt" else options.arguments, "kojamo mt")
