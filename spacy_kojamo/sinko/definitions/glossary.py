"""The built-in glossary of common hard words."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

SOURCE = "kojamo glossary (model-written)"


class Gloss(NamedTuple):
    definition: str
    english: str
    easier: str  # "" where there is no plainer word


@cache
def read_glossary() -> dict[tuple[str, str], Gloss]:
    """By word and Hanja."""
    lines = (files(__package__) / "glossary.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines[1:])
    return {(word, hanja): Gloss(*gloss) for word, hanja, *gloss in rows}
