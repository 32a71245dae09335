"""The sets under hanja/, each split into train and dev."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, replace
from functools import cache, partial

from spacy_kojamo.core.hanja import has_hanja
from spacy_kojamo.sinko.definitions.krdict import Entry
from spacy_kojamo.sinko.gold import GoldRow
from spacy_kojamo.sinko.model import built_in_model
from spacy_kojamo.sinko.training.gold_files import example_rows
from workflows.prepare.dictionary import entries
from workflows.prepare.folder import Outputs
from workflows.prepare.inputs import Inputs
from workflows.prepare.marked import speech_rows, wikipedia_rows


def outputs(inputs: Inputs) -> Outputs:
    files = {"hanja/homographs.txt": _homographs(), "hanja/variants.txt": _variants()}
    # One document in `every` goes to dev.
    for name, read, every in (
        ("speeches-full", partial(speech_rows, inputs, full=True), 3),
        ("speeches-gloss", partial(speech_rows, inputs, full=False), 10),
        ("krdict", partial(_sino_examples, inputs), 50),
        ("krdict-native", partial(_native_examples, inputs), 7),
        ("wiki-gloss", partial(wikipedia_rows, inputs), 50),
    ):
        rows = cache(read)
        for part in ("train", "dev"):
            files[f"hanja/{part}/{name}.jsonl.xz"] = _part(name, rows, every, dev=part == "dev")
    return files


def _part(name: str, rows: Callable[[], list[GoldRow]], every: int, dev: bool) -> Iterator[str]:
    numbers: dict[str, int] = {}
    for row in rows():
        # The dictionary's "document" is all examples of an entry, and training needs some.
        document = row.text if name.startswith("krdict") else row.doc
        if (numbers.setdefault(document, len(numbers)) % every == 1) == dev:
            yield json.dumps(asdict(row), ensure_ascii=False)


def _sino_examples(inputs: Inputs) -> list[GoldRow]:
    return [row for row in _examples(entries(inputs)) if row.spans]


def _native_examples(inputs: Inputs) -> list[GoldRow]:
    """Of words that look like a Sino-Korean one."""
    stems = (entry.stem() for entry in entries(inputs))
    sino = {form for form, spellings in stems if has_hanja(spellings[0])}
    alike = (entry for entry in entries(inputs) if entry.form in sino)
    return [row for row in _examples(alike) if row.not_sino]


def _examples(words: Iterable[Entry]) -> Iterator[GoldRow]:
    """benchmarks/meaning_accuracy.py reads the headword from `doc`."""
    for entry in words:
        for row in example_rows([entry]):
            yield replace(row, doc=f"krdict:{entry.homonym}:{entry.headword}")


def _homographs() -> Iterator[str]:
    yield from sorted(built_in_model().lexicon.homographs)


def _variants() -> Iterator[str]:
    yield from map("".join, sorted(built_in_model().characters.variants.items()))
