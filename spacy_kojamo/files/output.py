"""Write a file so that a failure leaves the old one whole."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.files.text import STDIN


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before the work starts, a file that cannot or must not be written."""
    if path.is_dir():
        raise KojamoError(f"cannot write {path}: it is a folder")
    if not path.resolve().parent.is_dir():
        raise KojamoError(f"cannot write {path}: its folder does not exist")
    if path.exists() and any(_is_same(path, other) for other in inputs):
        raise KojamoError(f"{path} is also an input: choose another output file")


def _is_same(path: Path, source: Path) -> bool:
    if source == STDIN:
        return path.is_file() and os.path.samestat(path.stat(), os.fstat(0))
    return source.exists() and path.samefile(source)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` once the block has succeeded."""
    check_output(path)
    if path.exists() and not path.is_file():
        yield path  # a pipe or a device such as /dev/stdout
        return
    target = path.resolve()
    partial = target.with_name(f".{target.name}.{secrets.token_hex(4)}.partial")
    try:
        yield partial
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise KojamoError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        partial.unlink(missing_ok=True)
