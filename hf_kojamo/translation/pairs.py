"""Sentence pairs from TSV, JSONL, two aligned files or a `datasets` source."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.invisible import tidy
from spacy_kojamo.files.datasets import read_dataset
from spacy_kojamo.files.delimited import delimited_rows
from spacy_kojamo.files.text import read_lines

Pair = tuple[str, str]

_KOREAN = ("ko", "kor", "korean", "한국어", "source", "src", "원문")
_TARGET = ("target", "tgt", "translation", "번역", "번역문")
_LANGUAGES = {"en": ("eng", "english", "영어"), "zh": ("zho", "chinese", "중국어", "中文")}
_HEADER_WITHIN = 10  # rows; a title may stand above it
_SAMPLE = 100  # lines
_QUOTED = re.compile(r'"(?:[^"]|"")*"')


@dataclass(frozen=True)
class Source:
    """One of: `path` (TSV, CSV or JSONL), `path` with `target_path`, or `dataset`."""

    path: str | None = None
    target_path: str | None = None
    dataset: str | None = None  # NAME[:CONFIG[:SPLIT]]
    weight: float = 1.0  # how often a pair is seen in an epoch
    held_out: bool = True  # whether the dev and test pairs may come from here

    def __str__(self) -> str:
        return str(self.dataset or self.path)

    @property
    def name(self) -> str:
        """What a config calls it: bible for data/bible.ko-en.tsv."""
        return Path(str(self)).name.partition(".")[0]


def read_pairs(source: Source, language: str) -> Iterator[Pair]:
    """Korean first. A side may be empty; any other fault in a row is an error that names it."""
    pairs: Iterator[Pair]
    if source.dataset:
        rows = enumerate(read_dataset(source.dataset), 1)
        pairs = (_from_record(row, language, f"{source}, row {number}") for number, row in rows)
    elif source.path and source.target_path:
        pairs = _aligned(Path(source.path), Path(source.target_path))
    elif not source.path:
        raise KojamoError("a source of pairs needs a path or a dataset")
    elif ".jsonl" in Path(source.path.lower()).suffixes:
        pairs = _jsonl(Path(source.path), language)
    else:
        pairs = _table(Path(source.path), language)
    return ((tidy(korean), tidy(target)) for korean, target in pairs)


def _table(path: Path, language: str) -> Iterator[Pair]:
    lines = read_lines(path)
    top = list(islice(lines, _SAMPLE))
    is_csv = ".csv" in Path(path.name.lower()).suffixes
    rows = delimited_rows(path, chain(top, lines), top) if is_csv else _tsv_rows(top, lines)
    head = list(islice(rows, _HEADER_WITHIN))
    korean, target, width = 0, 1, 2
    for i, (_, cells) in enumerate(head):
        names = [tidy(cell).lower() for cell in cells]
        wanted = (_KOREAN, (language, *_LANGUAGES.get(language[:2], ()), *_TARGET))
        found = [[names.index(name) for name in side if name in names] for side in wanted]
        if all(found):
            korean, target, width, head = found[0][0], found[1][0], len(cells), head[i + 1 :]
            break
    for number, cells in chain(head, rows):
        if not "".join(cells).strip():
            continue
        if len(cells) <= max(korean, target) or "".join(cells[width:]).strip():
            raise KojamoError(
                f"{path}, line {number}: expected {width} columns between "
                f"{'commas' if is_csv else 'tabs'}, but found {len(cells)}. With more than the "
                f"Korean and its translation, head those two ko and {language}"
            )
        yield cells[korean], cells[target]


def _tsv_rows(top: list[str], rest: Iterator[str]) -> Iterator[tuple[int, list[str]]]:
    """A spreadsheet quotes some cells or all. Else quotes on both sides belong to the sentences."""
    sample = [cell for line in top for cell in line.rstrip("\n").split("\t") if cell]
    all_quoted = len(sample) > 2 and all(map(_QUOTED.fullmatch, sample))
    for number, line in enumerate(chain(top, rest), 1):
        cells = line.rstrip("\n").split("\t")
        spoken = sum(cell.startswith(('"', "“", "「")) for cell in cells) > 1 and not all_quoted
        for i, cell in enumerate(cells):
            if _QUOTED.fullmatch(cell) and ('""' in cell or not spoken):
                cells[i] = cell[1:-1].replace('""', '"')
        yield number, cells


def _jsonl(path: Path, language: str) -> Iterator[Pair]:
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            try:
                record = json.loads(line)
            except ValueError as error:
                raise KojamoError(f"{path}, line {number}: not JSON ({error})") from error
            yield _from_record(record, language, f"{path}, line {number}")


def _from_record(record: Any, language: str, place: str) -> Pair:
    if isinstance(record, Mapping):
        record = record.get("translation", record)
    for keys in (("ko", language), ("source", "target")):
        if isinstance(record, Mapping) and all(key in record for key in keys):
            korean, target = ("" if record[key] is None else record[key] for key in keys)
            if isinstance(korean, str) and isinstance(target, str):
                if re.search("[\ud800-\udfff]", korean + target):
                    raise KojamoError(f"{place}: half of a surrogate pair")
                return korean, target
    raise KojamoError(f'{place}: expected text under "ko" and "{language}", or source and target')


def _aligned(korean: Path, target: Path) -> Iterator[Pair]:
    for number, (left, right) in enumerate(zip_longest(read_lines(korean), read_lines(target)), 1):
        if left is not None and right is not None:
            yield left, right
        elif (left or right).strip():
            short, long = (korean, target) if left is None else (target, korean)
            raise KojamoError(f"{long}, line {number}: {short} has ended, so they are misaligned")
