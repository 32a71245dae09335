"""Hanja as characters, and the sound rules that change their readings."""

import re
import unicodedata

from spacy_kojamo.core.hangul import SYLLABLES

HANJA = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
HANJA_RUN = re.compile(f"[{HANJA}]+")
_COMPATIBILITY = re.compile("[\uf900-\ufaff\U0002f800-\U0002fa1f]")

# Positions in Unicode's order of onsets, vowels and codas.
_NIEUN, _RIEUL, _IEUNG = 2, 5, 11
_I_OR_Y = frozenset((2, 6, 7, 12, 17, 20))
_NONE_OR_NIEUN = (0, 4)
_D_OR_J = (3, 12)


def has_hanja(text: str) -> bool:
    return HANJA_RUN.search(text) is not None


def unify(text: str) -> str:
    """Replace compatibility ideographs by the ordinary characters."""
    return _COMPATIBILITY.sub(lambda char: unicodedata.normalize("NFC", char[0]), text)


def initial_sound(syllable: str) -> str:
    """The reading at the start of a word (두음 법칙): 녀 gives 여, 로 gives 노."""
    onset, vowel, coda = _parts(syllable)
    if onset in (_NIEUN, _RIEUL) and vowel in _I_OR_Y:
        onset = _IEUNG
    elif onset == _RIEUL:
        onset = _NIEUN
    return chr(SYLLABLES.start + (onset * 21 + vowel) * 28 + coda)


def apply_sound_rules(hanja: str, syllables: str) -> str:
    """The reading of one word, from each character's basic reading."""
    result = list(syllables)
    for i, syllable in enumerate(syllables):
        if ord(syllable) not in SYLLABLES:
            continue
        if i == 0 or (syllable in "렬률" and _parts(syllables[i - 1])[2] in _NONE_OR_NIEUN):
            result[i] = initial_sound(syllable)
        if hanja[i] == "不" and i + 1 < len(syllables):
            result[i] = "부" if _parts(syllables[i + 1])[0] in _D_OR_J else "불"
    return "".join(result)


def _parts(syllable: str) -> tuple[int, int, int]:
    rest, coda = divmod(ord(syllable) - SYLLABLES.start, 28)
    return *divmod(rest, 21), coda
