"""SacreBLEU and chrF as an `evaluate` metric that needs no hub, and a test between two systems."""

from collections.abc import Sequence
from typing import Any

import datasets
import evaluate
from sacrebleu.metrics import BLEU, CHRF
from sacrebleu.significance import PairedTest


def _metrics(language: str) -> dict[str, Any]:
    return {"bleu": BLEU(tokenize="zh" if language.startswith("zh") else "13a"), "chrf": CHRF()}


class TranslationScores(evaluate.Metric):
    """`compute(predictions=..., references=..., language="en")`, with one reference each."""

    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("string")
        return evaluate.MetricInfo(
            description="SacreBLEU and chrF, with their signatures",
            citation="",
            features=datasets.Features({"predictions": text, "references": text}),
        )

    def _compute(
        self, predictions: list[str], references: list[str], language: str = "en"
    ) -> dict[str, Any]:
        scores = {}
        for name, metric in _metrics(language).items():
            scores[name] = metric.corpus_score(list(predictions), [list(references)]).score
            scores[f"{name}_signature"] = str(metric.get_signature())
        return scores


def score(predictions: Sequence[str], references: Sequence[str], language: str) -> dict[str, Any]:
    metric = TranslationScores(keep_in_memory=True)
    return metric.compute(predictions=predictions, references=references, language=language)


def paired_bootstrap(
    baseline: Sequence[str], system: Sequence[str], references: Sequence[str], language: str
) -> dict[str, float]:
    """Per metric, the p-value of the difference, from 1,000 resamples of the sentences."""
    systems = [("baseline", list(baseline)), ("system", list(system))]
    metrics = _metrics(language)
    _, results = PairedTest(systems, metrics, [list(references)], "bs", n_samples=1000)()
    columns = list(results.values())[1:]
    # SacreBLEU counts strictly larger differences, so it would call equal outputs different.
    return {
        name: 1.0 if first.score == second.score else second.p_value
        for name, (first, second) in zip(metrics, columns, strict=True)
    }
