"""Fetch the dictionary's source files and check that they are the pinned ones."""

import hashlib
import http.client
import lzma
import re
import tarfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO
from urllib.request import urlopen

from tqdm import tqdm

from spacy_kojamo.core.errors import KojamoError, unreadable

_COMMIT = "606164264399ca037325bd41750f9c108ed4c290"
URL = f"https://github.com/spellcheck-ko/hunspell-dict-ko/archive/{_COMMIT}.tar.gz"
# Of the entry files, not of the archive, whose bytes the host may change.
DIGEST = "9c18f2dc5f91325f2219067b765c7c14a3834d1abbd9fe5030345519be22c969"

MAX_BYTES = 500_000_000  # packed or unpacked
_TIMEOUT = 30
_ENTRY_FILE = re.compile(r"(?:\./)?(?:[^/]+/data/|data/)?entries/[^/]+\.yaml")


def fetch_entry_files(source: str) -> dict[str, bytes]:
    """By name, from a tar archive at an http(s) address or a path."""
    try:
        if re.match("https?://", source):
            with TemporaryFile() as file:
                _download(source, file)
                files = _unpack(file, source)
        else:
            with Path(source).open("rb") as file:
                files = _unpack(file, source)
    except KojamoError:
        raise
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise unreadable(source, error) from error
    if digest(files) != DIGEST:
        raise KojamoError(f"{source} does not hold the expected dictionary, which is at {URL}")
    return files


def digest(files: Mapping[str, bytes]) -> str:
    """Names are left out: an archive made on macOS spells them in NFD."""
    hashes = sorted(hashlib.sha256(data).digest() for data in files.values())
    return hashlib.sha256(b"".join(hashes)).hexdigest()


def _download(url: str, file: IO[bytes]) -> None:
    with urlopen(url, timeout=_TIMEOUT) as response:
        size = response.length
        with tqdm(total=size, desc="downloading", unit="B", unit_scale=True, leave=False) as bar:
            while block := response.read(1 << 16):
                file.write(block)
                bar.update(len(block))
                if max(file.tell(), size or 0) > MAX_BYTES:
                    raise KojamoError(f"{url} is far larger than the dictionary")
    if size and file.tell() < size:
        raise KojamoError(f"the download of {url} broke off: try again")
    file.seek(0)


def _unpack(file: IO[bytes], source: str) -> dict[str, bytes]:
    """Into memory: nothing in the archive decides where a file is written."""
    files, size = {}, 0
    try:
        with tarfile.open(fileobj=file) as archive:
            for member in archive:
                if (size := size + member.size) > MAX_BYTES:
                    raise KojamoError(f"{source} is far larger than the dictionary")
                wanted = member.isfile() and _ENTRY_FILE.fullmatch(member.name)
                if wanted and "/._" not in member.name and (data := archive.extractfile(member)):
                    files[member.name] = data.read()
    except (tarfile.TarError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise KojamoError(f"{source} is damaged or is not a tar archive") from error
    return files
