"""Sentence pairs from TSV, JSONL, two aligned files or a `datasets` source."""

import csv
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.hangul import normalize
from spacy_kojamo.files.datasets import read_dataset
from spacy_kojamo.files.text import read_lines

Pair = tuple[str, str]

_HEADINGS = {"ko", "kor", "korean", "source", "src", "한국어", "원문"}
_QUOTED = re.compile(r'"(?:[^"]|"")*"')
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")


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


def tidy(text: str) -> str:
    """The form in which a model sees text, in training and in use."""
    return " ".join(normalize(_INVISIBLE.sub("", text)).split())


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
        pairs = _table(Path(source.path))
    return ((tidy(korean), tidy(target)) for korean, target in pairs)


def _table(path: Path) -> Iterator[Pair]:
    rows = _csv_rows(path) if ".csv" in Path(path.name.lower()).suffixes else _tsv_rows(path)
    first = True
    for number, cells in rows:
        if not "".join(cells).strip():
            continue
        if len(cells) < 2 or "".join(cells[2:]).strip():
            raise KojamoError(
                f"{path}, line {number}: expected 2 columns, the Korean and its translation, "
                f"but found {len(cells)}"
            )
        if not (first and tidy(cells[0]).lower() in _HEADINGS and _is_heading(cells[1])):
            yield cells[0], cells[1]
        first = False


def _is_heading(cell: str) -> bool:
    """Tells a header from the pair 한국어, Korean."""
    return tidy(cell).lower() not in ("korean", "the korean language", "韩语", "original")


def _csv_rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(read_lines(path), strict=True)
    try:
        yield from ((reader.line_num, cells) for cells in reader)
    except csv.Error as error:
        raise KojamoError(f"{path}, line {reader.line_num}: {error}") from error


def _tsv_rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(read_lines(path), 1):
        cells = line.rstrip("\n").split("\t")
        # A spreadsheet quotes some cells. Quotes around both sides belong to the sentences.
        quoted = [bool(_QUOTED.fullmatch(cell)) for cell in cells]
        spoken = all(cell.startswith(('"', "“", "「")) for cell in cells[:2])
        yield (
            number,
            [
                cell[1:-1].replace('""', '"')
                if is_quoted and ('""' in cell or not spoken)
                else cell
                for cell, is_quoted in zip(cells, quoted, strict=True)
            ],
        )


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
