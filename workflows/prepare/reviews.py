"""Balanced sentiment sets from NSMC, and the reviews that vectors may be trained on."""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from itertools import chain

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.invisible import tidy
from workflows.prepare.folder import Outputs
from workflows.prepare.inputs import Inputs

SIZES = {"dev": 25_000, "test": 25_000, "train": 100_000}

Review = tuple[str, str, str]  # id, text, label


def outputs(inputs: Inputs) -> Outputs:
    tables = {f"eval/nsmc-{name}.tsv.xz": _table(inputs, name) for name in SIZES}
    return tables | {"text/reviews.txt.xz": _text(inputs)}


def _table(inputs: Inputs, name: str) -> Iterator[str]:
    yield "id\tdocument\tlabel"
    yield from map("\t".join, inputs.limited(_split(inputs)[name]))


def _text(inputs: Inputs) -> Iterator[str]:
    parts = _split(inputs)
    yield from (text for _, text, _ in inputs.limited(parts["train"] + parts["rest"]))


@cache
def _split(inputs: Inputs) -> dict[str, list[Review]]:
    """Reviews that differ only in spacing or punctuation count as one, so no two parts share it."""
    unique: dict[bytes, Review] = {}
    for name in ("ratings_train.txt", "ratings_test.txt"):
        for number, text, label in inputs.rows(name, 3):
            if letters := re.sub(r"\W", "", tidy(text)):
                lot = hashlib.sha256(letters.encode()).digest()
                unique.setdefault(lot, (number, tidy(text), label))
    shuffled = [unique[lot] for lot in sorted(unique)]
    negative, positive = ([r for r in shuffled if r[2] == label] for label in "01")
    if min(len(negative), len(positive)) < (needed := sum(SIZES.values()) // 2):
        raise KojamoError(f"{inputs.downloads} has under {needed:,} reviews of one of the labels")
    parts, start = {}, 0
    for name, size in SIZES.items():
        end = start + size // 2
        parts[name] = list(chain(*zip(negative[start:end], positive[start:end], strict=True)))
        start = end
    return parts | {"rest": negative[start:] + positive[start:]}
