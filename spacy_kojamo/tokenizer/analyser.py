"""Morphemes from Kiwi, for any text, in any process."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.tokenizer.cleaning import CleanText, clean

# (form, tag, start, end) in the clean text. Plain tuples are quick to make and survive msgpack.
Morph = tuple[str, str, int, int]

# Kiwi's offsets overflow in very long input, so a long line is given to it in pieces.
_PIECE = 4000
_LINE = re.compile(r"\S[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]*")
_LAST_SENTENCE_END = re.compile(r".*[.?!][\"'”’)]*\s", re.DOTALL)
_LAST_SPACE = re.compile(r".*\s", re.DOTALL)
_ODD_SPACE = re.compile(r"[^\S ]")
# At the start of a hard-wrapped line, Kiwi reads these particles as the nouns 乙 and 義.
_STRANDED = {"을": "JKO", "의": "JKG"}
# Kiwi's default beam of 8 is a sixth slower and changes fewer than 1 morpheme in 1,000.
BEAM = 5.0


class Analysis(NamedTuple):
    clean: CleanText
    morphs: list[Morph]
    sentence_starts: list[int]  # indices into morphs


class Analyser:
    """Holds settings only, so it pickles; Kiwi itself is built on first use in each process."""

    def __init__(self, user_words: Mapping[str, str] | None = None) -> None:
        self._user_words = tuple(sorted((user_words or {}).items()))

    def __call__(self, text: str) -> Analysis:
        cleaned = clean(text)
        kiwi, options = _kiwi(self._user_words)
        morphs: list[Morph] = []
        sentence_starts: list[int] = []
        for at, piece in _pieces(cleaned.text):
            tokens = kiwi.tokenize(_ODD_SPACE.sub(" ", piece), options)
            if not tokens:
                continue
            first = len(morphs)
            sentence_starts.append(first)
            if tokens[-1].sent_position:
                numbers = [token.sent_position for token in tokens]
                changes = (i for i in range(1, len(numbers)) if numbers[i] != numbers[i - 1])
                sentence_starts.extend(first + i for i in changes)
            morphs += [(t.form, t.tag, at + t.start, at + t.end) for t in tokens]
            particle = _STRANDED.get(piece[:2].rstrip())
            if particle and first and morphs[first - 1][1].startswith(("N", "XSN")):
                morphs[first] = (piece[0], particle, at, at + 1)
        return Analysis(cleaned, morphs, sentence_starts)


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    """Lines are analysed apart, so line endings and blank lines cannot change a result."""
    for line in _LINE.finditer(text):
        start, end = line.span()
        while end - start > _PIECE:
            window = (text, start, start + _PIECE)
            cut = _LAST_SENTENCE_END.match(*window) or _LAST_SPACE.match(*window)
            stop = cut.end() if cut else start + _PIECE
            yield start, text[start:stop]
            start = stop
        yield start, text[start:end].rstrip()


@lru_cache(maxsize=2)
def _kiwi(user_words: tuple[tuple[str, str], ...]) -> tuple[Any, int]:
    """One Kiwi (300 MB) serves every pipeline of the process that has these user words."""
    from kiwipiepy import Kiwi, Match

    # One worker: Kiwi's thread pool does not survive a fork.
    kiwi = Kiwi(num_workers=1, load_multi_dict=False, load_typo_dict=False)
    kiwi.global_config.cutoff_threshold = BEAM
    for word, tag in user_words:
        try:
            # The bonus makes the user's word win over a split into common words.
            kiwi.add_user_word(word, tag, score=10.0)
        except ValueError as error:
            raise KojamoError(f"cannot add the user word {word!r} as {tag}: {error}") from error
    # A hashtag is made of words like any other text.
    return kiwi, Match.ALL & ~Match.HASHTAG
