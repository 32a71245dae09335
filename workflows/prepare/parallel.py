"""Sentence pairs, the Korean first."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.invisible import tidy
from workflows.prepare.folder import Outputs
from workflows.prepare.inputs import Inputs

_BY_PEOPLE = ("validation", "test")  # PAWS-X's train split is machine-translated


def outputs(inputs: Inputs) -> Outputs:
    pawsx = partial(_pawsx, inputs)
    pairs = {
        "dev/jhe.ko-en.tsv": _jhe(inputs),
        "dev/tatoeba.ko-en.tsv": ((ko, en) for _, _, en, ko in inputs.rows("tatoeba.tsv", 4)),
        "dev/flores.ko-en.tsv": _flores(inputs, "eng_Latn"),
        "dev/flores.ko-zh.tsv": _flores(inputs, "zho_Hans"),
        "train/opus-100.ko-en.tsv.xz": inputs.records(inputs.opus, "ko", "en"),
        "train/pawsx.ko-en.tsv.xz": pawsx("en", _BY_PEOPLE),
        "train/pawsx.ko-zh.tsv.xz": pawsx("zh", _BY_PEOPLE),
        "train/pawsx-machine.ko-zh.tsv.xz": pawsx("zh", ["train"]),
    }
    return {f"parallel/{n}": _lines(p, clean=n.startswith("train")) for n, p in pairs.items()}


def _lines(pairs: Iterable[Sequence[str]], *, clean: bool) -> Iterator[str]:
    """A test set stays whole, so that its scores can be compared with published ones."""
    rows = ((tidy(korean), tidy(target)) for korean, target in pairs)
    for korean, target in dict.fromkeys(rows) if clean else rows:
        # PAWS-X has "NS" in place of a translation that is missing.
        if not clean or (re.search("[가-힣]", korean) and target not in ("", "NS")):
            yield f"{korean}\t{target}"


def _jhe(inputs: Inputs) -> Iterator[tuple[str, str]]:
    yield from _aligned("jhe", *(list(inputs.lines(f"jhe.{code}")) for code in ("ko", "en")))


def _flores(inputs: Inputs, target: str) -> Iterator[tuple[str, str]]:
    sides = (inputs.member("flores.tar.gz", f"{code}.dev") for code in ("kor_Hang", target))
    yield from _aligned("FLORES", *sides)


def _aligned(name: str, korean: list[str], target: list[str]) -> Iterator[tuple[str, str]]:
    if len(korean) != len(target):
        raise KojamoError(f"{name} has {len(korean)} Korean lines but {len(target)} translations")
    return zip(korean, target, strict=True)


def _pawsx(inputs: Inputs, language: str, splits: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each language is a config of its own, and rows match by their id."""
    for split in splits:
        korean, target = (
            inputs.records(f"{inputs.pawsx}:{code}:{split}", "id", "sentence1", "sentence2")
            for code in ("ko", language)
        )
        translations = {key: sentences for key, *sentences in target}
        for key, *sentences in korean:
            yield from zip(sentences, translations.get(key, ()), strict=False)
