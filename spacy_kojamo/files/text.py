"""Lines of text from a file or standard input, in the encodings that Korean files come in."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import sys
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any

from charset_normalizer import from_bytes

from spacy_kojamo.core.errors import KojamoError, unreadable

STDIN = Path("-")
MAX_LINE = 1_000_000  # characters; also spaCy's limit for one text

_SAMPLE = 1 << 20
OPENERS: dict[str, Any] = {".xz": lzma.open, ".gz": gzip.open, ".bz2": bz2.open}
_OTHER_FORMATS = {
    **dict.fromkeys((".pdf", ".doc", ".rtf", ".odt", ".epub", ".pptx"), ".docx or plain text"),
    **dict.fromkeys((".xls", ".xlsx", ".ods", ".numbers"), "CSV"),
    ".hwp": ".hwpx or plain text",
}
_STRETCH = re.compile(r".{1,10000}(?:\s|$)|.{10000}|\n")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
# Up to the last space or control byte at an even offset: a character boundary in every encoding.
_WHOLE_CHARACTERS = re.compile(rb"(?:..)*(?=[\x00-\x20])", re.DOTALL)


def read_lines(path: Path, *, wrap: bool = False) -> Iterator[str]:
    """Each line with its ending as "\\n". A file of any size is read in flat memory.

    With `wrap`, a line that is too long is broken at spaces, not refused.
    """
    name = "standard input" if path == STDIN else str(path)
    if advice := _OTHER_FORMATS.get(path.suffix.lower()):
        raise KojamoError(f"{name} is not a text file: save it as {advice}")
    try:
        if path == STDIN:
            yield from _lines(sys.stdin.buffer, name, wrap)
        else:
            with OPENERS.get(path.suffix, open)(path, "rb") as stream:
                yield from _lines(stream, name, wrap)
    except (OSError, EOFError, lzma.LZMAError) as error:
        raise unreadable(name, error) from error


def check_length(line: str, name: str, number: int) -> None:
    if len(line) > MAX_LINE:
        raise KojamoError(f"{name}, line {number}: longer than {MAX_LINE:,} characters")


def _lines(stream: IO[bytes], name: str, wrap: bool) -> Iterator[str]:
    head = stream.read(_SAMPLE)
    encoding = _encoding(head, name)
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    rest, number = "", 1
    for block in chain([head], iter(partial(stream.read, _SAMPLE), b""), [b""]):
        try:
            text = rest + decoder.decode(block, final=not block)
        except UnicodeDecodeError as error:
            raise KojamoError(
                f"{name} starts as {encoding} but is not that after line {number}: "
                "save all of it as UTF-8"
            ) from error
        *lines, rest = text.split("\n")
        if wrap and max(map(len, [*lines, rest])) >= MAX_LINE:
            *lines, rest = [part.removesuffix("\n") for part in _STRETCH.findall(text + "\n")]
        for line in [line + "\n" for line in lines] + [rest] * (not block or len(rest) > MAX_LINE):
            check_length(line, name, number)
            number += 1
            if line:
                yield line.removeprefix("\ufeff")


def _encoding(head: bytes, name: str) -> str:
    cut = _WHOLE_CHARACTERS.match(head) if len(head) == _SAMPLE else None
    sample = cut[0] if cut else head
    best = from_bytes(sample, cp_isolation=["utf_8", "cp949", "utf_16"], threshold=1.0).best()
    if best is None or len(_CONTROL.findall(str(best))) > max(len(sample) // 100, 1):
        raise KojamoError(f"{name} is not a text file in UTF-8, CP949 or UTF-16 with a BOM")
    return best.encoding
