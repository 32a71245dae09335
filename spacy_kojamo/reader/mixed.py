"""Mixed script for editors: 國民은, or 국민(國民)은."""

from collections.abc import Iterable, Iterator

from spacy_kojamo.reader.passages import Docs, Passage, from_docs, separated
from spacy_kojamo.sinko.word import Word
from spacy_kojamo.tokenizer.cleaning import clean


def to_mixed(docs: Docs, *, brackets: bool = False, hard_only: bool = False) -> str:
    """Sino-Korean words in Hanja or, with `brackets`, in Hangul with their Hanja after them."""
    return "".join(render(from_docs(docs), brackets=brackets, hard_only=hard_only))


def render(passages: Iterable[Passage], *, brackets: bool, hard_only: bool) -> Iterator[str]:
    for passage in separated(passages):
        yield "".join(
            before + (_rewrite(word, brackets, hard_only) if word else "")
            for before, word in passage.parts()
        )


def _rewrite(word: Word, brackets: bool, hard_only: bool) -> str:
    if word.hanja is None or word.glossed or (hard_only and not word.hard):
        return word.text
    if word.source == "text":
        return f"{word.reading}({word.text})" if brackets else word.text
    # A doubtful choice, or a syllable that holds a particle too (문젠), must not replace the text.
    if brackets or word.uncertain or clean(word.text).text != word.reading:
        return f"{word.text}({word.marked_hanja})"
    return word.hanja
