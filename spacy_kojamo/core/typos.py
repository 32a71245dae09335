"""Typos as the standard two-set Korean keyboard produces them: one wrong jamo in a word."""

import re
import unicodedata
from functools import cache
from random import Random

from spacy_kojamo.core.hangul import compose, decompose, letters

_ROWS = ("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ", "ㅁㄴㅇㄹㅎㅗㅓㅏㅣ", "ㅋㅌㅊㅍㅠㅜㅡ")
# Shift held or missed, a key of a compound jamo missed, or two spellings that sound alike.
_CONFUSED = (
    "ㅂㅃ ㅈㅉ ㄷㄸ ㄱㄲ ㅅㅆ ㅐㅒ ㅔㅖ ㅒㅖ ㅙㅚ ㅙㅞ ㅚㅞ ㅘㅏ ㅘㅗ ㅝㅓ ㅝㅜ ㅟㅜ ㅢㅣ ㅢㅡ "
    "ㄳㄱ ㄵㄴ ㄶㄴ ㄺㄱ ㄺㄹ ㄻㅁ ㄼㄹ ㄽㄹ ㄾㄹ ㄿㅍ ㅀㄹ ㅄㅂ"
).split()
_SYLLABLE = re.compile("[가-힣]")
_WORD = re.compile(r"\S+")


def mistype_word(word: str, random: Random) -> str:
    """`word` with one jamo replaced. A word without Hangul comes back as it is."""
    places = [match.start() for match in _SYLLABLE.finditer(word)]
    if not places:
        return word
    place = random.choice(places)
    jamo = list(decompose(word[place]))
    slot = random.randrange(len(jamo))
    jamo[slot] = random.choice(slips(jamo[slot]))
    return word[:place] + compose("".join(jamo)) + word[place + 1 :]


def mistype(text: str, rate: float, random: Random) -> str:
    """`text` with a typo in about the share `rate` of its Korean words."""
    return _WORD.sub(lambda m: mistype_word(m[0], random) if random.random() < rate else m[0], text)


@cache
def slips(jamo: str) -> list[str]:
    """What a slip turns an onset, a vowel or a coda into: always another of the same kind."""
    letter = letters(jamo)
    near = {other for pair in _CONFUSED if letter in pair for other in pair}
    for y, row in enumerate(_ROWS):
        if (x := row.find(letter)) >= 0:
            near.update(row[max(x - 1, 0) : x + 2])
            # Each row sits half a key to the right of the one above.
            near.update(_ROWS[y - 1][x : x + 2] if y else "")
            near.update(_ROWS[y + 1][max(x - 1, 0) : x + 1] if y < 2 else "")
    kind = unicodedata.name(jamo).split()[1]
    others = (chr(code) for code in range(0x1100, 0x11C3) if chr(code) != jamo)
    return [j for j in others if kind in unicodedata.name(j) and letters(j) in near]
