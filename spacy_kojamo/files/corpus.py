"""The lines of a training corpus: files, folders of files, and data sets."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy_kojamo.core.errors import KojamoError, MissingFileError
from spacy_kojamo.files.datasets import read_dataset
from spacy_kojamo.files.text import STDIN, read_lines

DATASET = "hf:"


def read_corpus(sources: Sequence[str], column: str = "text") -> list[Iterator[str]]:
    """An iterator of lines, without their endings, for each file or `hf:NAME[:CONFIG[:SPLIT]]`.

    A missing file is reported now, not after the ones before it have been read.
    """
    parts = []
    for source in sources:
        path = Path(source)
        if source.startswith(DATASET):
            parts.append(_dataset_lines(source.removeprefix(DATASET), column))
        elif path.is_dir():
            files = sorted(
                p for p in path.rglob("[!.]*") if ".txt" in p.name.lower() and p.is_file()
            )
            if not files:
                raise MissingFileError(f"{path} has no .txt files")
            parts += map(_file_lines, files)
        elif path == STDIN or path.exists():
            parts.append(_file_lines(path))
        else:
            raise MissingFileError(f"cannot read {path}: No such file or directory")
    return parts


def _file_lines(path: Path) -> Iterator[str]:
    return (line.rstrip("\n") for line in read_lines(path, wrap=True))


def _dataset_lines(source: str, column: str) -> Iterator[str]:
    for row in read_dataset(source):
        if column not in row or not isinstance(row[column], str | None):
            raise KojamoError(f"{source} has no text column {column}: it has {', '.join(row)}")
        yield from (row[column] or "").splitlines()
