"""Read the downloads and the data sets."""

import tarfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from spacy_kojamo.core.errors import KojamoError, unreadable
from spacy_kojamo.files.datasets import read_dataset
from spacy_kojamo.files.text import read_lines

T = TypeVar("T")


@dataclass(frozen=True)
class Inputs:
    downloads: Path
    wikipedia: str
    opus: str
    pawsx: str
    limit: int | None

    def limited(self, records: Iterable[T]) -> Iterator[T]:
        return islice(records, self.limit)

    def lines(self, name: str) -> Iterator[str]:
        return (line.rstrip("\n") for line in read_lines(self.downloads / name))

    def rows(self, name: str, columns: int) -> Iterator[list[str]]:
        for number, line in enumerate(self.lines(name), 1):
            if len(cells := line.split("\t")) == columns:
                yield cells
            elif line:
                place = f"{self.downloads / name}, line {number}"
                raise KojamoError(f"{place}: expected {columns} columns, but found {len(cells)}")

    def member(self, name: str, wanted: str) -> list[str]:
        """The lines of a file in a tar archive, in whichever folder it is."""
        path = self.downloads / name
        try:
            with tarfile.open(path) as archive:
                for item in archive:
                    if PurePosixPath(item.name).name == wanted and (f := archive.extractfile(item)):
                        return f.read().decode().removesuffix("\n").split("\n")
        except (OSError, EOFError, UnicodeDecodeError, tarfile.TarError, zlib.error) as error:
            raise unreadable(str(path), error) from error
        raise KojamoError(f"{path} does not hold {wanted}")

    def records(self, source: str, *columns: str) -> Iterator[list[Any]]:
        for row in self.limited(read_dataset(source)):
            row = row.get("translation", row)
            if not row.keys() >= set(columns):
                raise KojamoError(f"{source} needs {', '.join(columns)}: it has {', '.join(row)}")
            yield ["" if row[column] is None else row[column] for column in columns]
