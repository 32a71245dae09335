"""Score a model on gold files."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.files.text import read_lines
from spacy_kojamo.sinko.detector import Detector
from spacy_kojamo.sinko.gold import Answer, GoldRow, by_position, score
from spacy_kojamo.sinko.model import Model
from spacy_kojamo.sinko.profile import Profile
from spacy_kojamo.sinko.training.gold_files import read_gold
from spacy_kojamo.sinko.word import Word
from spacy_kojamo.sinko.written import HanjaReader

_FIGURES = ("characters", "homographs", "detection", "sentences", "native", "calibration")


class Evaluation:
    def __init__(self, model: Model, homographs: Path | None, variants: Path | None) -> None:
        self._detector = Detector(model, Profile())
        self._reader = HanjaReader(model.lexicon, model.characters)
        self._homographs = set(_words(homographs)) if homographs else model.lexicon.homographs
        self._variants = model.characters.variants
        if variants:
            self._variants = {pair[0]: pair[-1] for pair in _words(variants)}

    def __call__(self, path: Path, *, complete: bool) -> dict[str, float]:
        """Each row is read alone, without the help of its document."""
        rows = self.read(path, complete=complete)
        found = list(self._detector.find(row.text for row in rows))
        answers = ([(w.start_char, w.hanja) for w in words if w.hanja] for words in found)
        return self.score(rows, answers) | self._calibration(rows, found)

    def read(self, path: Path, *, complete: bool) -> list[GoldRow]:
        rows = read_gold(path, self._reader, complete=complete)
        if not any(row.spans or row.not_sino for row in rows):
            raise KojamoError(f"{path} has no Hanja to compare with")
        return rows

    def score(self, rows: list[GoldRow], answers: Iterable[Answer]) -> dict[str, float]:
        return score(zip(rows, answers, strict=True), self._homographs, self._variants)

    def _calibration(self, rows: list[GoldRow], found: list[list[Word]]) -> dict[str, float]:
        """Expected calibration error over ten bins, on the words whose Hanja the rows give."""
        outcomes = []
        for row, words in zip(rows, found, strict=True):
            gold = by_position(((start, hanja) for start, _, hanja in row.spans), self._variants)
            for word in words:
                chosen = by_position([(word.start_char, word.hanja or "")], self._variants)
                if chosen and chosen.keys() <= gold.keys():
                    outcomes.append((word.confidence, chosen.items() <= gold.items()))
        if not outcomes:
            return {}
        confidence, right = np.array(outcomes).T
        gaps = np.bincount((confidence * 10).astype(int).clip(max=9), confidence - right)
        return {"calibration": float(np.abs(gaps).sum() / len(outcomes))}


def as_table(figures: Mapping[str, Mapping[str, float]]) -> str:
    width = max(map(len, figures))
    lines = [" " * width + "".join(f"{name:>13}" for name in _FIGURES)]
    for name, row in figures.items():
        cells = (f"{row[figure]:13.3f}" if figure in row else f"{'-':>13}" for figure in _FIGURES)
        lines.append(name.ljust(width) + "".join(cells))
    return "\n".join(lines)


def _words(path: Path) -> list[str]:
    return "".join(read_lines(path)).split()
