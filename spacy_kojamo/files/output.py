"""Write a file so that a failure leaves the old one whole."""

import json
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


def check_model_folder(folder: Path, model_type: str) -> None:
    """Refuse, before the work starts, a folder that holds anything but a model of this type."""
    if any(path.is_file() for path in (folder, *folder.parents)):
        raise KojamoError(f"cannot write {folder}: it is a file, or inside one")
    if not os.access(next(p for p in (folder, *folder.parents) if p.exists()), os.W_OK):
        raise KojamoError(f"cannot write {folder}: permission denied")
    if folder.is_dir() and any(folder.glob("[!.]*")):
        try:
            found = json.loads((folder / "config.json").read_bytes()).get("model_type")
        except (OSError, ValueError, AttributeError):
            found = ""
        if found != model_type:
            raise KojamoError(f"{folder} holds something else: choose a new or empty folder")


@contextmanager
def replacing_files(folder: Path) -> Iterator[Path]:
    """A folder to write to, whose files move into `folder` once the block has succeeded."""
    target = folder.resolve()
    partial = target.with_name(f".{target.name}.{secrets.token_hex(4)}.partial")
    try:
        partial.mkdir(parents=True)
        yield partial
        target.mkdir(exist_ok=True)
        for path in list(partial.iterdir()):
            if path.is_dir():
                shutil.rmtree(target / path.name, ignore_errors=True)
            shutil.move(path, target / path.name)
    except OSError as error:
        raise KojamoError(f"cannot write {folder}: {error.strerror or error}") from error
    finally:
        shutil.rmtree(partial, ignore_errors=True)
