"""The hard words of a text, each once, with a sentence that uses it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from spacy_kojamo.reader.passages import Passage
from spacy_kojamo.sinko.word import Word

_REACH = 200  # characters of a sentence on each side of its word
_SENTENCE_END = re.compile(r"[.?!]+[\"'”’)]*(?=\s|$)|(?=[\r\n])")


@dataclass
class ListedWord:
    word: Word
    before: str
    after: str
    count: int = 0

    @property
    def sentence(self) -> str:
        return self.before + self.word.text + self.after


def hard_words(passages: Iterable[Passage]) -> list[ListedWord]:
    """In order of first use. The sentence is the first one in which the Hanja is certain."""
    listed: dict[tuple[str, str | None, str | None], ListedWord] = {}
    for passage in passages:
        for word in passage.words:
            if word.hard:
                key = (word.lemma, word.hanja, word.definition)
                known = listed.get(key)
                if known is None or (known.word.uncertain and not word.uncertain):
                    count = known.count if known else 0
                    listed[key] = ListedWord(word, *_sentence_around(word, passage.text), count)
                listed[key].count += 1
    return list(listed.values())


def _sentence_around(word: Word, text: str) -> tuple[str, str]:
    start = max(word.start_char - _REACH, 0)
    ends = [match.end() for match in _SENTENCE_END.finditer(text, start, word.start_char + 1)]
    before = text[ends[-1] if ends else start : word.start_char].lstrip()
    limit = word.end_char + _REACH
    end = _SENTENCE_END.search(text, word.end_char, limit)
    after = text[word.end_char : end.end() if end else limit].rstrip()
    return "…" * (start > 0 and not ends) + before, after + "…" * (not end and limit < len(text))
