"""Score a model on pairs, on clean and on mistyped input, and compare it with another."""

from itertools import islice
from random import Random
from typing import Any

from hf_kojamo.metrics import paired_bootstrap, score
from hf_kojamo.translation.pairs import Source, read_pairs
from hf_kojamo.translation.translator import Translator
from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.typos import mistype


def evaluate(
    translator: Translator,
    source: Source,
    *,
    typo_rate: float = 0.0,
    baseline: Translator | None = None,
    language: str | None = None,
    limit: int | None = None,
) -> dict[str, Any]:
    """Every model gets the same typos. Rows with an empty side are left out, and counted."""
    if not 0 <= typo_rate <= 1:
        raise KojamoError(f"the share of mistyped words must be from 0 to 1, not {typo_rate}")
    if limit is not None and limit < 1:
        raise KojamoError(f"the limit must be at least 1, not {limit}")
    language = language or translator.engine.target_language
    rows = list(islice(read_pairs(source, language), limit))
    if not (pairs := [pair for pair in rows if all(pair)]):
        raise KojamoError(f"{source} has no pairs")
    random = Random(0)
    korean = [mistype(text, typo_rate, random) for text, _ in pairs]
    references = [target for _, target in pairs]
    output = translator.translate(korean)
    scores: dict[str, Any] = {"pairs": len(pairs), "dropped": len(rows) - len(pairs)}
    scores |= score(output, references, language)
    if baseline:
        other = baseline.translate(korean)
        p_values = paired_bootstrap(other, output, references, language)
        theirs = score(other, references, language)
        for name, p_value in p_values.items():
            scores |= {f"baseline_{name}": theirs[name], f"{name}_p": p_value}
    return scores
