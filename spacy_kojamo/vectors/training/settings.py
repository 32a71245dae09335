"""What a training run is told."""

import os
from dataclasses import dataclass, field, replace
from typing import Any

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.ngrams import NGrams


@dataclass(frozen=True)
class Settings:
    """The defaults are the paper's. docs/vectors.md explains each setting."""

    ngrams: NGrams = NGrams(syllables=(1, 6), jamo=(3, 5))  # noqa: RUF009
    morphemes: bool = False  # train on Kiwi's morphemes, not on what lies between spaces
    hanja: bool = False  # add the n-grams of each word's Hanja; needs morphemes
    add_contexts: bool = False  # add each word's output vector to its own, as GloVe does
    whiten: bool = False  # centre the vectors at the end, and even out their variance
    dim: int = 300
    window: int = 5
    negatives: int = 5
    sharing: int = 2  # pairs of a window that share their negatives; more is faster and noisier
    epochs: int = 5
    rate: float = 0.025
    min_count: int = 10
    sample: float = 1e-4  # words commoner than this share are often skipped; 0 keeps all
    threads: int = field(default_factory=lambda: min(os.cpu_count() or 1, 16))
    seed: int = 0

    def __post_init__(self) -> None:
        for name, most in _LIMITS.items():
            if not 1 <= getattr(self, name) <= most:
                raise KojamoError(f"{name} must be from 1 to {most:,}, not {getattr(self, name)}")
        if not (0 < self.rate <= 1 and 0 <= self.sample <= 1):
            raise KojamoError("rate must be above 0 and at most 1, and sample from 0 to 1")
        if self.seed < 0:
            raise KojamoError("the seed cannot be negative")


_LIMITS = {
    "dim": 10_000,
    "window": 100,
    "negatives": 100,
    "sharing": 100,
    "epochs": 10_000,
    "min_count": 10**9,
    "threads": 256,
}

PRESETS = {
    "default": Settings(
        NGrams(syllables=(1, 3), jamo=(4, 5)),
        morphemes=True,
        hanja=True,
        add_contexts=True,
        whiten=True,
        dim=160,
        window=8,
        sharing=4,
        rate=0.05,
        min_count=5,
    ),
    "sg": Settings(NGrams()),
    "ch": Settings(NGrams(syllables=(2, 4), bracketed=True)),
    "jm": Settings(NGrams(jamo=(3, 6))),
    "ch4+jm": Settings(NGrams(syllables=(1, 4), jamo=(3, 5))),
    "ch6+jm": Settings(NGrams(syllables=(1, 6), jamo=(3, 5))),
}


def preset(name: str, **changes: Any) -> Settings:
    if name not in PRESETS:
        raise KojamoError(f"the presets are {', '.join(PRESETS)}; there is no {name}")
    return replace(PRESETS[name], **changes)
