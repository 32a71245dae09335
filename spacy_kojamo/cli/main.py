"""The entry point. Each command's module imports its heavy parts only when it runs."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from spacy_kojamo.cli import annotate, dictionary, sinko
from spacy_kojamo.core.errors import KojamoError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"kojamo: {message} (see {self.prog} --help)\n")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _Parser(prog="kojamo", description="Look inside Korean words.")
    parser.add_argument("--version", action="version", version=f"kojamo {version('kojamo')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (annotate, dictionary, sinko):
        module.add_commands(commands)
    options = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows would otherwise be CP949, which lacks many Hanja.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("spacy_kojamo").setLevel(logging.INFO)
    try:
        options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Keep Python's last flush from complaining.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (KojamoError, OSError) as error:
        print(f"kojamo: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
