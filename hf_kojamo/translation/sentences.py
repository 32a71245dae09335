"""Cut Korean text into the stretches that a model translates, losing nothing."""

import re
from collections.abc import Callable, Iterator

_END = re.compile(
    r"""(?:[.?!。…]+["'”’)\]」』]*)(?=\s)"""
    # With the space left out, as in 온다.우산을
    r"|(?<=[다요죠까네])[.?!]+(?=[가-힣])"
)
# 1. and 2024. 3. 1., initials and titles: a full stop here ends nothing.
_NOT_AN_END = re.compile(r"(?:(?<!\w)(?:\d+|[A-Za-z]|Mr|Mrs|Ms|Dr|St|No|vs)|^[가나다라마바사])\.$")
# "간다." 라고 말했다: the sentence goes on after the quotation.
_GOES_ON = re.compile(r"\s*(?:이?라고|이?라며|이?라는|하고|하며|하는|고|며)(?![가-힣])")
_CLAUSE_ENDS = (r"[,;:] ", r"(?:고|며|지만|는데|면서|니까|어서|아서) ", " ")


def split_sentences(line: str) -> list[str]:
    """The sentences of one line, without the spaces between them."""
    sentences, start = [], 0
    for end in _END.finditer(line):
        tail = line[max(start, end.end() - 12) : end.end()].lstrip()
        if not _NOT_AN_END.search(tail) and not _GOES_ON.match(line, end.end()):
            sentences.append(line[start : end.end()].strip())
            start = end.end()
    return [*sentences, line[start:].strip()] if line[start:].strip() else sentences


def split_to_fit(sentence: str, fits: Callable[[str], bool]) -> Iterator[str]:
    """Halve a sentence that is too long, at a clause if there is one near the middle."""
    if len(sentence) < 2 or fits(sentence):
        yield sentence
        return
    for half in halves(sentence):
        yield from split_to_fit(half, fits)


def halves(sentence: str) -> tuple[str, str]:
    cut = middle = len(sentence) // 2
    for pattern in _CLAUSE_ENDS:
        ends = re.compile(pattern).finditer(sentence, middle // 2, middle + middle // 2 + 1)
        if cuts := [end.end() for end in ends]:
            cut = min(cuts, key=lambda place: abs(place - middle))
            break
    return sentence[:cut].strip(), sentence[cut:].strip()
