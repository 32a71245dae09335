"""Readers for the word lists and character tables that the model is trained on."""

import bz2
import csv
import re
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy_kojamo.core.hanja import unify
from spacy_kojamo.files.text import read_lines
from spacy_kojamo.sinko.definitions.krdict import Entry, parse_entries
from spacy_kojamo.sinko.stems import stem_of

OWN_DATA = Path(__file__).parent / "data"
_NUMBERED = re.compile(r"(\D+)(\d*)")


class InputMethodWord(NamedTuple):
    form: str
    spelling: str
    note: str  # for a single character, its meanings: "옷 의, 입을 의"


class ListedWord(NamedTuple):
    """A word of the curriculum."""

    headword: str
    homonym: int
    level: int
    phrase: str

    @property
    def form(self) -> str:
        return stem_of(self.headword.strip("-"))


class SenseNote(NamedTuple):
    """A model-written estimate of how common a sense is, with phrases that use it."""

    form: str
    spelling: str  # the form itself where the word is not Sino-Korean
    percent: float
    phrases: list[str]  # the word is in square brackets


def read_dictionary(archive: Path) -> list[Entry]:
    with tarfile.open(archive) as files:
        documents = (files.extractfile(member) for member in files if member.name.endswith(".yaml"))
        return [entry for file in documents if file for entry in parse_entries(file.read())]


def read_input_method(path: Path) -> list[InputMethodWord]:
    """libhangul's hanja.txt, in its own order: roughly the commonest spelling first."""
    lines = path.read_text(encoding="utf-8").splitlines()
    fields = (line.split(":", 2) for line in lines if line and not line.startswith("#"))
    return [InputMethodWord(form, unify(spelling), note) for form, spelling, note in fields]


def read_unihan(folder: Path) -> dict[str, dict[str, str]]:
    """By field (kHangul, kZVariant), then by character."""
    fields: dict[str, dict[str, str]] = defaultdict(dict)
    for name in ("Readings", "Variants"):
        with bz2.open(folder / f"Unihan_{name}.txt.bz2", "rt", encoding="utf-8") as lines:
            for line in lines:
                if line.startswith("U+"):
                    code, field, value = line.rstrip("\n").split("\t")
                    fields[field][chr(int(code[2:], 16))] = value
    return fields


def read_table(path: Path) -> list[dict[str, str]]:
    if path.suffix == ".csv":
        return list(csv.DictReader(read_lines(path)))
    return list(csv.DictReader(read_lines(path), delimiter="\t", quoting=csv.QUOTE_NONE))


def read_curriculum(path: Path) -> Iterator[ListedWord]:
    for row in read_table(path):
        for word in re.split("[/∙·•]", row["word"]):
            if match := _NUMBERED.match(word.strip()):
                level, phrase = int(row["level"][0]), row.get("collocation") or match[1]
                yield ListedWord(match[1], int(match[2] or 0), level, phrase)


def read_learner_list(path: Path) -> Iterator[tuple[str, str, int, int]]:
    """(word, origin note, frequency rank, grade from 1 to 3)"""
    for row in read_table(path):
        if match := _NUMBERED.match(row["단어"]):
            yield (
                match[1],
                unify(row["풀이"]),
                int(row["순위"] or 5000),
                "ABC".index(row["등급"]) + 1,
            )


def read_sense_notes() -> list[SenseNote]:
    return [
        SenseNote(
            row["word"],
            row["spelling"],
            float(row["percent"]),
            [phrase for phrase in (row["phrases"] or "").split("|") if phrase],
        )
        for row in read_table(OWN_DATA / "senses.tsv")
    ]
