"""Rows of a word list, as people type one or save one from a spreadsheet."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from spacy_kojamo.files.delimited import delimited_rows
from spacy_kojamo.files.text import read_lines
from spacy_kojamo.tokenizer.cleaning import clean

_HEADER_WITHIN = 10  # rows; a title or a note may stand above it


def read_rows(
    path: Path, columns: Mapping[str, Sequence[str]], *, every_cell: str | None = None
) -> Iterator[tuple[int, dict[str, str]]]:
    """(line number, row by column). `columns` gives the headings that each column may have.

    Without a header, cells are taken in the order of `columns`, or each as a row of its own under
    the column `every_cell`.
    """
    rows = list(read_cells(path))
    names = {heading: column for column, headings in columns.items() for heading in headings}
    order: list[str | None] = list(columns)
    for i, (_, cells) in enumerate(rows[:_HEADER_WITHIN]):
        headings = [names.get(cell.lower()) for cell in cells]
        # 단어 is a word too: in a plain list, it is one more word and no header.
        in_plain_list = every_cell and (sum(map(bool, cells)) == 1 or i + 1 == len(rows))
        if order[0] in headings and not in_plain_list:
            order, rows, every_cell = headings, rows[i + 1 :], None
            break
    for number, cells in rows:
        if every_cell:
            yield from ((number, {every_cell: cell}) for cell in cells if cell)
        elif row := {name: cell for name, cell in zip(order, cells, strict=False) if name and cell}:
            yield number, row


def read_cells(path: Path) -> Iterator[tuple[int, list[str]]]:
    """(line number, cells) of each row that is neither blank nor a comment."""
    lines = [clean(line).text for line in read_lines(path)]
    for number, row in delimited_rows(path, lines, lines):
        cells = [" ".join(cell.split()) for cell in row]
        if any(cells) and not re.match("#(?: |$)|sep=", cells[0]):
            yield number, cells
