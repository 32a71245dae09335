"""`kojamo download`: build the dictionary file from its source."""

import multiprocessing
import os
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

from tqdm import tqdm

from spacy_kojamo.core.hanja import has_hanja
from spacy_kojamo.files.output import replacing
from spacy_kojamo.sinko.characters import Characters
from spacy_kojamo.sinko.definitions import archive
from spacy_kojamo.sinko.definitions.contexts import ExampleReader
from spacy_kojamo.sinko.definitions.dictionary import Meaning, dictionary_path, write_dictionary
from spacy_kojamo.sinko.definitions.krdict import Entry, parse_entries
from spacy_kojamo.sinko.model import built_in_model

_MOST_PROCESSES = 4  # each holds a Kiwi
_ABANDONED_AFTER = 3600  # seconds


def install_dictionary(source: str | None = None, *, processes: int | None = None) -> Path:
    """Install from `source`, a path or an address, or from the pinned address.

    The file appears only when it is complete, so whatever was installed before stays whole.
    """
    files = archive.fetch_entry_files(source or archive.URL)
    path = dictionary_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    for leftover in path.parent.glob(f".{path.name}.*.partial"):
        if leftover.stat().st_mtime < time.time() - _ABANDONED_AFTER:
            leftover.unlink(missing_ok=True)
    documents = [files[name] for name in sorted(files)]
    processes = processes or min(os.cpu_count() or 1, _MOST_PROCESSES, len(documents))
    parts = tqdm(
        _convert_all(documents, processes), "indexing", len(documents), leave=False, mininterval=1
    )
    meanings = [meaning for part in parts for meaning in part]
    with replacing(path) as partial:
        write_dictionary(partial, meanings)
    return path


def to_meanings(
    entries: Iterable[Entry], characters: Characters, read: ExampleReader
) -> list[Meaning]:
    """`entries` must hold all homonyms of a word or none, as each source file does."""
    rows = []
    for entry in entries:
        if entry.is_word:
            form, spellings = entry.stem()
            standard = (characters.standard(s) if has_hanja(s) else "" for s in spellings)
            for spelling in dict.fromkeys(standard):
                for number, (definition, examples) in enumerate(entry.meanings, 1):
                    fields = (form, spelling, entry.headword, entry.part_of_speech, number)
                    rows.append((Meaning(*fields, definition, b""), examples))
    rivals = Counter((meaning.form, meaning.spelling, meaning.ending) for meaning, _ in rows)
    return [
        meaning._replace(contexts=read(meaning.form, meaning.definition, examples))
        if meaning.spelling and rivals[meaning.form, meaning.spelling, meaning.ending] > 1
        else meaning
        for meaning, examples in rows
    ]


@cache
def _reader() -> ExampleReader:
    model = built_in_model()
    return ExampleReader(model.lexicon, model.vectors, model.origin)


def _convert(document: bytes) -> list[Meaning]:
    return to_meanings(parse_entries(document), built_in_model().characters, _reader())


def _convert_all(documents: list[bytes], processes: int) -> Iterator[list[Meaning]]:
    if processes == 1:
        yield from map(_convert, documents)
        return
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"))
    try:
        yield from pool.map(_convert, documents)
    finally:
        pool.shutdown(cancel_futures=True)
