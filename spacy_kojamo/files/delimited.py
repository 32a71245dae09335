"""CSV with commas, semicolons or tabs, as spreadsheets in different countries save it."""

import csv
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy_kojamo.core.errors import KojamoError

_DELIMITERS = "\t;,"
_QUOTED = re.compile('"[^"]*"')


def delimited_rows(
    path: Path, lines: Iterable[str], sample: Iterable[str]
) -> Iterator[tuple[int, list[str]]]:
    """(line number, cells) of `lines`, with the delimiter that the lines in `sample` use."""
    bare = _QUOTED.sub("", "".join(sample)).splitlines()
    # Sentences hold commas, so a tab or semicolon wins where it is on as many lines.
    delimiter = max(_DELIMITERS, key=lambda mark: sum(mark in line for line in bare))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        yield from ((reader.line_num, cells) for cells in reader)
    except csv.Error as error:
        raise KojamoError(f"{path}, line {reader.line_num}: {error}") from error
