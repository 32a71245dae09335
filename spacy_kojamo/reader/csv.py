"""A word list that Excel opens with its Korean intact."""

import csv
import io
from collections.abc import Iterable, Iterator

from spacy_kojamo.reader.passages import Docs, Passage, from_docs
from spacy_kojamo.reader.word_list import ListedWord, hard_words

_COLUMNS = (
    *("word", "hanja", "level", "definition", "english", "easier", "characters"),
    *("count", "confidence", "sentence", "definition_source"),
)
_FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")


def to_csv(docs: Docs) -> str:
    """One row for each hard word. Save it as UTF-8: the mark that tells Excel so is included."""
    return "".join(render(from_docs(docs)))


def render(passages: Iterable[Passage]) -> Iterator[str]:
    table = io.StringIO()
    rows = (map(_as_text, _row(listed)) for listed in hard_words(passages))
    csv.writer(table).writerows([_COLUMNS, *rows])
    yield "\ufeff" + table.getvalue()


def _row(listed: ListedWord) -> tuple[object, ...]:
    word = listed.word
    return (
        *(word.lemma, word.marked_hanja, word.level, word.definition, word.english, word.easier),
        "; ".join(map(str, word.characters)),
        *(listed.count, word.confidence, listed.sentence, word.definition_source),
    )


def _as_text(cell: object) -> object:
    """A spreadsheet would run a sentence that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
