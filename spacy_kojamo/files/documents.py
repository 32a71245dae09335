"""The lines of whatever a user hands to `kojamo annotate`: text, Word or 한글 files."""

import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy_kojamo.core.errors import KojamoError, needs_extra, unreadable
from spacy_kojamo.files.text import check_length, read_lines

MAX_DOCUMENT_BYTES = 200_000_000  # of XML, unpacked; a 1,000-page book has about 20 MB


def read_document(path: Path) -> Iterator[str]:
    read = {".docx": _word_lines, ".hwpx": _hwpx_lines}.get(path.suffix.lower())
    if read is None:
        yield from read_lines(path)
        return
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(i.file_size for i in archive.infolist() if i.filename.endswith(".xml"))
        if size > MAX_DOCUMENT_BYTES:
            raise KojamoError(f"{path} holds more than {MAX_DOCUMENT_BYTES // 10**6} MB of text")
        with needs_extra("documents", f"reading {path}"):
            paragraphs = list(read(path))
    except KojamoError:
        raise
    except OSError as error:
        raise unreadable(str(path), error) from error
    except Exception as error:  # each library has its own ways to say that a file is broken
        raise KojamoError(f"{path} is damaged, encrypted or not a {path.suffix} file") from error
    lines = (line for paragraph in paragraphs for line in paragraph.split("\n"))
    for number, line in enumerate(lines, 1):
        check_length(line, str(path), number)
        yield line + "\n"


def _word_lines(path: Path) -> Iterator[str]:
    import docx

    yield from _word_paragraphs(docx.Document(str(path)).element.body)


def _word_paragraphs(body: Any) -> Iterator[str]:
    """Every paragraph in reading order, also in tables and text boxes, with changes accepted."""
    from docx.oxml.ns import qn

    # Word stores each text box twice, the second time as a fallback for old versions.
    unseen = (
        "not(ancestor::*[local-name()='Fallback' or local-name()='moveFrom' or local-name()='rt'])"
    )
    for paragraph in body.xpath(f".//w:p[{unseen}]"):
        runs = paragraph.xpath(f".//w:r[{unseen}]")
        yield "".join(run.text for run in runs if next(run.iterancestors(qn("w:p"))) is paragraph)


def _hwpx_lines(path: Path) -> Iterator[str]:
    from hwpx import TextExtractor

    with TextExtractor(path) as extractor:
        for paragraph in extractor.iter_document_paragraphs(include_nested=True):
            yield paragraph.text()
