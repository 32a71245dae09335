"""A two-dimensional picture of words, as SVG, so that the viewer's fonts draw the Korean."""

import re
from collections.abc import Sequence
from xml.sax.saxutils import escape

import numpy as np

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.vector_table import VectorTable, unit

MAX_WORDS = 500
_WIDTH, _HEIGHT, _MARGIN, _FONT = 1000, 720, 50, 15
_COLOURS = ("#0b5cad", "#b3400a", "#1a7037", "#8a2a9b", "#7a5c00", "#0a6e78", "#b01d54", "#444")
_FONTS = "'Noto Sans CJK KR', 'Apple SD Gothic Neo', 'Malgun Gothic', sans-serif"
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def plot(table: VectorTable, words: Sequence[str], neighbours: int = 5) -> str:
    """Each word in bold, with its neighbours in its colour, on the two principal components."""
    groups = {word: i for i, word in enumerate(words)}
    if not 1 <= len(groups) * (neighbours + 1) <= MAX_WORDS:
        raise KojamoError(f"a picture takes 1 to {MAX_WORDS} words, neighbours included")
    for word, group in list(groups.items()):
        if word not in table:
            raise KojamoError(f"the model has no vector for {word}")
        for other, _ in table.neighbours(word, neighbours):
            groups.setdefault(other, group)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'font-family="{_FONTS}" font-size="{_FONT}" xml:lang="ko">',
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    taken: list[tuple[float, float, float]] = []
    for (word, group), (x, y) in zip(groups.items(), _project(table.batch(groups)), strict=True):
        left, baseline = _free_place(x, y, _FONT * len(word), taken)
        colour, weight = _COLOURS[group % len(_COLOURS)], "bold" if word in words else "normal"
        parts += [
            f'<path d="M{x:.0f} {y:.0f}L{left:.0f} {baseline - 5:.0f}" stroke="#ccc"/>',
            f'<circle cx="{x:.0f}" cy="{y:.0f}" r="3" fill="{colour}"/>',
            f'<text x="{left:.0f}" y="{baseline:.0f}" fill="{colour}" font-weight="{weight}">'
            f"{escape(_NOT_XML.sub('', word))}</text>",
        ]
    return "\n".join([*parts, "</svg>\n"])


def _project(vectors: np.ndarray) -> np.ndarray:
    centred = unit(vectors) - unit(vectors).mean(0)
    points = centred @ np.linalg.svd(centred, full_matrices=False)[2][:2].T
    points = np.pad(points, ((0, 0), (0, 2 - points.shape[1])))
    points = (points - points.min(0)) / np.ptp(points, axis=0).clip(min=1e-3)
    return _MARGIN + points * (_WIDTH - 4 * _MARGIN, _HEIGHT - 2 * _MARGIN)


def _free_place(
    x: float, y: float, width: float, taken: list[tuple[float, float, float]]
) -> tuple[float, float]:
    """The nearest line above or below the point where the label covers no other."""
    left = x + 7
    lines = sorted(range(_FONT, _HEIGHT, 3), key=lambda line: abs(line - y - 5))
    near = [line for a, b, line in taken if a < left + width and left < b]
    baseline = next((b for b in lines if all(abs(b - line) > _FONT for line in near)), y)
    taken.append((left, left + width + 4, baseline))
    return left, baseline
