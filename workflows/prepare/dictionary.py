"""The dictionary's entry files, and English for its senses."""

import io
import tarfile
from collections.abc import Iterator
from functools import cache
from pathlib import PurePosixPath

from spacy_kojamo.core.invisible import tidy
from spacy_kojamo.sinko.definitions.archive import fetch_entry_files
from spacy_kojamo.sinko.definitions.glossary import read_glossary
from spacy_kojamo.sinko.definitions.krdict import Entry, parse_entries
from workflows.prepare.folder import Outputs
from workflows.prepare.inputs import Inputs


def outputs(inputs: Inputs) -> Outputs:
    return {
        "lexicon/krdict-entries.tar.xz": _archive(inputs),
        "lexicon/krdict-english.tsv.xz": _english(inputs),
    }


@cache
def entries(inputs: Inputs) -> list[Entry]:
    return list(inputs.limited(e for data in _files(inputs).values() for e in parse_entries(data)))


def _files(inputs: Inputs) -> dict[str, bytes]:
    return dict(sorted(fetch_entry_files(str(inputs.downloads / "krdict.tar.gz")).items()))


def _archive(inputs: Inputs) -> Iterator[bytes]:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, data in _files(inputs).items():
            member = tarfile.TarInfo(f"entries/{PurePosixPath(name).name}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    yield buffer.getvalue()


def _english(inputs: Inputs) -> Iterator[str]:
    """From our glossary: the entry files lack the dictionary's own English."""
    glossary = read_glossary()
    yield "headword\tdefinition\tenglish"
    for entry in entries(inputs):
        form, (spelling, *_) = entry.stem()
        if gloss := glossary.get((form, spelling)):
            for meaning in entry.meanings:
                yield f"{entry.headword}\t{tidy(meaning.definition)}\t{gloss.english}"
