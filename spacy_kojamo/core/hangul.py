"""Hangul syllables and their jamo.

Syllables are split into Unicode's conjoining jamo (U+1100 block), which tell an onset ㄱ from a
coda ㄱ and both from the letter ㄱ as people type it. So ㅋㅋ and ㄱㅏ pass through unchanged.
"""

import re
import unicodedata
from functools import cache

# Unicode reserves its noncharacters for a program's own use, so they are in nobody's text.
EMPTY_CODA = "\ufdd0"
ESCAPE = "\ufdd1"

SYLLABLES = range(0xAC00, 0xD7A4)
_ONSET, _VOWEL, _CODA = "[\u1100-\u1112]", "[\u1161-\u1175]", "[\u11a8-\u11c2]"
DECOMPOSED_SYLLABLE = f"{_ONSET}{_VOWEL}{_CODA}?"

_COMPOSABLE = re.compile(f"{ESCAPE}(.)|({DECOMPOSED_SYLLABLE}){EMPTY_CODA}?", re.DOTALL)
_DECOMPOSED = re.compile(DECOMPOSED_SYLLABLE)
_ALL_SYLLABLES = re.compile("[가-힣]+")


def decompose(text: str, *, pad: bool = False) -> str:
    """Split each syllable into jamo, so that `compose` gives back exactly `text`.

    With `pad`, every syllable has three jamo: one without a coda gets `EMPTY_CODA`.
    Conjoining jamo that were already in the text are marked with `ESCAPE`.
    """
    return text.translate(_decompositions(pad))


def compose(jamo: str) -> str:
    """The inverse of `decompose`, padded or not."""
    return _COMPOSABLE.sub(lambda m: m[1] or unicodedata.normalize("NFC", m[2]), jamo)


def normalize(text: str) -> str:
    """Turn NFD Hangul into syllables. Unlike NFC, this keeps compatibility Hanja."""
    return _DECOMPOSED.sub(lambda m: unicodedata.normalize("NFC", m[0]), text)


def letters(text: str, *, empty_coda: str = "") -> str:
    """Jamo as people write them, for display: 먹다 gives ㅁㅓㄱㄷㅏ. It cannot be undone."""
    padded = decompose(normalize(text), pad=True)
    return padded.translate(_letters()).replace(EMPTY_CODA, empty_coda)


def is_hangul(text: str) -> bool:
    """Whether `text` is one or more whole syllables and nothing else."""
    return _ALL_SYLLABLES.fullmatch(text) is not None


@cache
def _decompositions(pad: bool) -> dict[int, str]:
    table = {code: unicodedata.normalize("NFD", chr(code)) for code in SYLLABLES}
    if pad:
        table = {code: jamo.ljust(3, EMPTY_CODA) for code, jamo in table.items()}
    for code in (*range(0x1100, 0x1200), ord(EMPTY_CODA), ord(ESCAPE)):
        table[code] = ESCAPE + chr(code)
    return table


@cache
def _letters() -> dict[int, str]:
    table = {ord(ESCAPE): ""}
    for code in (*range(0x1100, 0x1113), *range(0x1161, 0x1176), *range(0x11A8, 0x11C3)):
        name = unicodedata.name(chr(code)).split()[-1]
        table[code] = unicodedata.lookup(f"HANGUL LETTER {name}")
    return table
