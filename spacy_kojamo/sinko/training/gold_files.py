"""Read gold rows from JSON lines, or from text in mixed script or with glosses."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.hanja import has_hanja, unify
from spacy_kojamo.files.text import read_lines
from spacy_kojamo.sinko.definitions.krdict import Entry
from spacy_kojamo.sinko.gold import GoldRow
from spacy_kojamo.sinko.training.sources import SenseNote
from spacy_kojamo.sinko.written import HanjaReader
from spacy_kojamo.tokenizer.cleaning import clean

_SENTENCE_BREAK = re.compile(r"(?<=[다요까][.?!])\s+")


def read_gold(path: Path, reader: HanjaReader, *, complete: bool) -> list[GoldRow]:
    """`complete` applies to text files; a JSON row says so itself."""
    if ".jsonl" in path.suffixes:
        return read_json_rows(path)
    rows, document = [], 0
    for line in read_lines(path):
        document += not line.strip()
        for sentence in filter(None, _SENTENCE_BREAK.split(clean(line).text.strip())):
            rows.append(_from_marked(f"{path.name}:{document}", sentence, reader, complete))
    return rows


def read_json_rows(path: Path) -> list[GoldRow]:
    rows = []
    for number, line in enumerate(read_lines(path), 1):
        try:
            if line.strip():
                rows.append(_from_json(json.loads(line), f"{path.name}:{number}"))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise KojamoError(
                f'{path}, line {number}: expected {{"text": ..., "spans": [[start, end, "漢字"]]}} '
                f"({error})"
            ) from error
    return rows


def phrase_rows(notes: list[SenseNote]) -> Iterator[GoldRow]:
    for note in notes:
        for phrase in note.phrases:
            start, end = phrase.index("["), phrase.index("]") - 1
            yield _one_word(re.sub(r"[\[\]]", "", phrase), start, note.spelling[: end - start])


def example_rows(entries: Iterable[Entry]) -> Iterator[GoldRow]:
    """The dictionary's examples in which the headword can be found without doubt."""
    for entry in entries:
        form, (spelling, *_) = entry.stem()
        if not entry.is_word:
            continue
        if entry.part_of_speech in ("동사", "형용사") and form.endswith("다"):
            form = form[:-2]  # the last syllable of a stem may change
        for text in (text for meaning in entry.meanings for text in meaning.examples):
            if form and text.count(form) == 1:
                yield _one_word(text, text.index(form), spelling[: len(form)])


def _one_word(text: str, start: int, spelling: str) -> GoldRow:
    end = start + len(spelling)
    if has_hanja(spelling):
        return GoldRow(spelling, text, [(start, end, spelling)], False)
    return GoldRow(spelling, text, [], False, [(start, end)])


def _from_json(fields: dict, place: str) -> GoldRow:
    text = fields["text"]
    spans = [(start, end, unify(hanja)) for start, end, hanja in fields["spans"]]
    for start, end, hanja in spans:
        if not 0 <= start < end <= len(text) or end - start != len(hanja):
            raise ValueError(f"{hanja} does not fit the span {start}:{end}")
    not_sino = [(start, end) for start, end in fields.get("not_sino", ())]
    return GoldRow(fields.get("doc", place), text, spans, fields.get("complete", False), not_sino)


def _from_marked(doc: str, text: str, reader: HanjaReader, complete: bool) -> GoldRow:
    """Put the sentence in Hangul, drop its glosses, and remember where the Hanja was."""
    words, repeats = reader(text)
    cells = [(char, "") for char in text]
    for word in words:
        cells[word.start : word.end] = zip(word.reading, word.spelling, strict=True)
    for start, end in reversed(repeats):
        # A gloss that goes on, as in 위증(僞證, 거짓 증언), is dropped with its bracket.
        closing = re.compile(r"[,;:/][^()]*\)").match(text, end)
        del cells[start : closing.end() if closing else end]
    spelled = "".join(hanja if has_hanja(hanja) else " " for _, hanja in cells)
    spans = [(run.start(), run.end(), run[0]) for run in re.finditer(r"\S+", spelled)]
    return GoldRow(doc, "".join(char for char, _ in cells), spans, complete)
