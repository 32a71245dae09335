"""The text as the analyser should see it, with a way back to the user's offsets."""

import re
import unicodedata
from typing import NamedTuple

from spacy_kojamo.core.errors import check_encodable
from spacy_kojamo.core.hangul import DECOMPOSED_SYLLABLE
from spacy_kojamo.core.invisible import INVISIBLE

# Joiners and variation selectors belong to an emoji, but inside a word they only hide it.
_JOINERS = "\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef"
_SUSPECT = re.compile(f"[\u1100-\u1112{INVISIBLE}{_JOINERS}\ud800-\udfff]")
_CHANGE = re.compile(rf"({DECOMPOSED_SYLLABLE})|[{INVISIBLE}]|(?<=[^\W\d])[{_JOINERS}]")


class CleanText(NamedTuple):
    """Composed Hangul without invisible characters."""

    text: str
    # Where each character starts and ends in the original; None if nothing was changed.
    starts: list[int] | None = None
    ends: list[int] | None = None

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        if self.starts is None or self.ends is None:
            return start, end
        return self.starts[start], self.ends[end - 1]


def plain_text(text: str) -> str:
    return clean(text).text


def clean(text: str) -> CleanText:
    if not _SUSPECT.search(text):
        return CleanText(text)
    check_encodable(text)
    pieces: list[str] = []
    starts: list[int] = []
    ends: list[int] = []

    def keep(start: int, end: int) -> None:
        pieces.append(text[start:end])
        starts.extend(range(start, end))
        ends.extend(range(start + 1, end + 1))

    done = 0
    for change in _CHANGE.finditer(text):
        keep(done, change.start())
        done = change.end()
        if change[1]:
            pieces.append(unicodedata.normalize("NFC", change[1]))
            starts.append(change.start())
            ends.append(done)
    keep(done, len(text))
    return CleanText("".join(pieces), starts, ends)
