"""How kojamo's commands start and end: one-line errors, UTF-8 output, quiet pipes."""

import argparse
import io
import logging
import os
import sys
from typing import NoReturn

from spacy_kojamo.core.errors import KojamoError


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"kojamo: {message} (see {self.prog} --help)\n")


def run(options: argparse.Namespace) -> int:
    """Call `options.run`, and return the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows would otherwise be CP949, which lacks many Hanja.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
    logging.basicConfig(format="%(message)s")
    for package in ("spacy_kojamo", "hf_kojamo"):
        logging.getLogger(package).setLevel(logging.INFO)
    try:
        status = options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Keep Python's last flush from complaining.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (KojamoError, OSError) as error:
        print(f"kojamo: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status or 0
