"""Flash cards in the text format of Anki's File > Import."""

import html
import re
from collections.abc import Iterable, Iterator

from spacy_kojamo.reader.passages import Docs, Passage, from_docs
from spacy_kojamo.reader.word_list import ListedWord, hard_words

_HEADER = "#separator:tab\n#html:true\n#columns:Front\tBack\tTags\n#tags column:3\n"
# Anki gives a meaning to [sound:…], [latex], {{c1::…}} and \(…\).
_ANKI_SYNTAX = {ord(char): f"&#{ord(char)};" for char in "[]{}\\"}


def to_anki(docs: Docs) -> str:
    """One card for each hard word: in front its sentence, behind its Hanja and meaning."""
    return "".join(render(from_docs(docs)))


def render(passages: Iterable[Passage]) -> Iterator[str]:
    yield _HEADER
    for listed in hard_words(passages):
        tags = f"kojamo level{listed.word.level}" + " uncertain" * listed.word.uncertain
        yield f"{_front(listed)}\t{_back(listed)}\t{tags}\n"


def _front(listed: ListedWord) -> str:
    word = listed.word
    sentence = f"{_escape(listed.before)}<b>{_escape(word.text)}</b>{_escape(listed.after)}"
    return f"<big><b>{_escape(word.lemma)}</b></big><br><br>{sentence}"


def _back(listed: ListedWord) -> str:
    word = listed.word
    easier = word.easier and f"쉬운 말: {word.easier}"
    lines = (word.definition, word.english, easier, " · ".join(map(str, word.characters)))
    shown = [f"<big>{_escape(word.marked_hanja or '')}</big>", *map(_escape, filter(None, lines))]
    if word.definition_source:
        shown.append(f"<small>{_escape(word.definition_source)}</small>")
    return "<br>".join(shown)


def _escape(text: str) -> str:
    return html.escape(re.sub(r"[\s\x00-\x1f]+", " ", text)).translate(_ANKI_SYNTAX)
