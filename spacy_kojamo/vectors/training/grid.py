"""The paper's Table 4: word similarity for each choice of n-gram lengths."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from spacy_kojamo.core.ngrams import LONGEST_WORD, NGrams
from spacy_kojamo.core.vector_table import VectorTable
from spacy_kojamo.vectors.training.settings import Settings
from spacy_kojamo.vectors.training.train import train_vectors

_JAMO = ((2, 4), (3, 4), (3, 5), (3, 6))
_SYLLABLES = {"4": 4, "5": 5, "6": 6, "all": LONGEST_WORD}


def grid(
    corpus: Callable[[], Iterable[str]], settings: Settings, score: Callable[[VectorTable], float]
) -> Iterator[str]:
    """The lines of a Markdown table, each as soon as its four models have been trained."""
    yield f"| Jamo | {' | '.join(f'Syllables 1 to {name}' for name in _SYLLABLES)} |"
    yield "|---" * (len(_SYLLABLES) + 1) + "|"
    for jamo in _JAMO:
        cells = (replace(settings, ngrams=NGrams((1, n), jamo)) for n in _SYLLABLES.values())
        scores = [f"{score(train_vectors(corpus(), settings=cell)):.3f}" for cell in cells]
        yield f"| {jamo[0]} to {jamo[1]} | {' | '.join(scores)} |"
