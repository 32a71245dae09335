"""Check the downloads, since spaCy exits 0 after a failed download or a wrong checksum."""

import gzip
import hashlib
import zlib
from pathlib import Path
from typing import Any

import yaml

from spacy_kojamo.core.errors import KojamoError, MissingFileError, unreadable
from spacy_kojamo.files.text import read_lines
from workflows.prepare.inputs import Inputs


def verify(project: Path, inputs: Inputs) -> None:
    try:
        assets = yaml.safe_load("".join(read_lines(project)))["assets"]
        paths = [inputs.downloads / Path(asset["dest"]).name for asset in assets]
    except (yaml.YAMLError, KeyError, TypeError) as error:
        raise KojamoError(f"{project} has no list of assets, each with a dest") from error
    for path, asset in zip(paths, assets, strict=True):
        if not path.is_file():
            raise MissingFileError(f"{path} is missing: run `spacy project assets`")
        try:
            fault = _fault(path, asset)
        except (EOFError, gzip.BadGzipFile, zlib.error):
            fault = "is damaged"
        except OSError as error:
            raise unreadable(str(path), error) from error
        if fault:
            raise KojamoError(f"{path} {fault}: delete it and run `spacy project assets`")


def _fault(path: Path, asset: dict[str, Any]) -> str | None:
    if "checksum" in asset:
        with path.open("rb") as file:
            if hashlib.file_digest(file, "md5").hexdigest() != asset["checksum"]:
                return "has the wrong checksum"
    elif path.suffix == ".gz":
        with gzip.open(path) as stream:  # which checks its own checksum at the end
            while stream.read(1 << 20):
                pass
    else:
        lines = list(read_lines(path))
        if not "".join(lines[:1]).startswith(asset.get("starts", "")):
            return f"does not start with {asset['starts']!r}"
        if len(lines) < asset.get("lines", 0):
            return f"has {len(lines):,} lines, not {asset['lines']:,} or more"
    return None
