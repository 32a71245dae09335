"""Everything that the built-in model is trained on. docs/training.md describes the folder."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.files.text import read_lines
from spacy_kojamo.sinko.characters import Characters
from spacy_kojamo.sinko.definitions.krdict import Entry
from spacy_kojamo.sinko.gold import GoldRow
from spacy_kojamo.sinko.training import sources
from spacy_kojamo.sinko.training.character_table import build_characters
from spacy_kojamo.sinko.training.gold_files import read_json_rows
from spacy_kojamo.tokenizer.corpus import Corpus, analyse_lines

LIBHANGUL = Path("/usr/share/libhangul/hanja/hanja.txt")
UNIHAN = Path("/usr/share/unicode")

_NEEDED = (
    "lexicon/krdict-entries.tar.xz",
    "lexicon/krdict-english.tsv.xz",
    "lexicon/curriculum-2017.tsv",
    "lexicon/learner-2003.tsv",
    "lexicon/hanja-grades.csv",
    "hanja/train/speeches-full.jsonl.xz",
    "hanja/train/krdict.jsonl.xz",
    *(f"text/{name}.txt.xz" for name in ("wikipedia", "reviews", "everyday", "news")),
)
_NOT_HANGUL = re.compile(r"\([^()]*\)|[^가-힣]+")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s")


class GoldSet(NamedTuple):
    rows: list[GoldRow]
    corpus: Corpus
    lines: list[int]  # the rows that may be trained on


@dataclass
class DataFolder:
    path: Path
    work: Path  # for Kiwi's analyses
    processes: int
    libhangul: Path = LIBHANGUL
    unihan: Path = UNIHAN

    def __post_init__(self) -> None:
        for name in _NEEDED:
            if not (self.path / name).is_file():
                raise KojamoError(f"{self.path} lacks {name}: see docs/training.md")
        for file, package in (
            (self.libhangul, "libhangul-data"),
            (self.unihan / "Unihan_Readings.txt.bz2", "unicode-data"),
        ):
            if not file.is_file():
                raise KojamoError(f"{file} is missing: it comes with Debian's {package}")

    @cached_property
    def entries(self) -> list[Entry]:
        entries = sources.read_dictionary(self.path / "lexicon/krdict-entries.tar.xz")
        return [e.without(lambda text: _letters(text) in self._dev_sentences) for e in entries]

    @cached_property
    def input_method(self) -> list[sources.InputMethodWord]:
        return sources.read_input_method(self.libhangul)

    @cached_property
    def unihan_fields(self) -> dict[str, dict[str, str]]:
        return sources.read_unihan(self.unihan)

    @cached_property
    def characters(self) -> Characters:
        return build_characters(self.input_method, self.entries, self.unihan_fields)

    @cached_property
    def english(self) -> dict[tuple[str, str], str]:
        """By headword and definition."""
        rows = sources.read_table(self.path / "lexicon/krdict-english.tsv.xz")
        return {(row["headword"], row["definition"]): row["english"].lower() for row in rows}

    @cached_property
    def definitions(self) -> tuple[list[str], Corpus]:
        texts = sorted({m.definition for entry in self.entries for m in entry.meanings})
        return texts, self.analyse(texts)

    @cached_property
    def gold(self) -> dict[str, GoldSet]:
        paths = sorted((self.path / "hanja/train").glob("*.jsonl*"))
        return {path.name.split(".")[0]: self.gold_set(read_json_rows(path)) for path in paths}

    @cached_property
    def texts(self) -> dict[str, Corpus]:
        corpora = {}
        for path in sorted((self.path / "text").glob("*.txt*")):
            lines = [line.rstrip("\n") for line in read_lines(path)]
            kept = [not any(map(self._is_dev, _SENTENCE_END.split(line))) for line in lines]
            corpora[path.name.split(".")[0]] = self.analyse(lines).select(kept)
        return corpora

    def gold_set(self, rows: list[GoldRow]) -> GoldSet:
        lines = [i for i, row in enumerate(rows) if _letters(row.text) not in self._dev_sentences]
        return GoldSet(rows, self.analyse([row.text for row in rows]), lines)

    def analyse(self, lines: Sequence[str]) -> Corpus:
        return analyse_lines(lines, self.work, self.processes)

    def _is_dev(self, sentence: str) -> bool:
        return len(sentence) > 10 and _letters(sentence) in self._dev_sentences

    @cached_property
    def _dev_sentences(self) -> set[str]:
        """Read only to keep them out: Wikipedia and the dictionary hold some of them too."""
        paths = (self.path / "hanja/dev").glob("*.jsonl*")
        return {_letters(row.text) for path in paths for row in read_json_rows(path)} - {""}


def _letters(sentence: str) -> str:
    return _NOT_HANGUL.sub("", sentence)
