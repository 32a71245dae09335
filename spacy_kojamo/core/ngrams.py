"""The n-grams of a word, at the level of its syllables and of its jamo."""

from dataclasses import dataclass
from itertools import accumulate

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.hangul import decompose

# No word is this long. Of a longer string, such as an address, only the start has n-grams.
LONGEST_WORD = 40

Lengths = tuple[int, int]  # shortest and longest


@dataclass(frozen=True)
class NGrams:
    """Every n-gram is a string of jamo, three to a syllable, so the two levels share one table."""

    syllables: Lengths | None = None
    jamo: Lengths | None = None
    # As in fastText, "<" and ">" count as characters of a syllable n-gram.
    bracketed: bool = False

    def __post_init__(self) -> None:
        for lengths in filter(None, (self.syllables, self.jamo)):
            if not 1 <= lengths[0] <= lengths[1] <= 3 * LONGEST_WORD:
                raise KojamoError(f"n-grams cannot be {lengths[0]} to {lengths[1]} long")

    def __call__(self, word: str) -> list[str]:
        """Each once, shortest first. The whole word is not among them: it has its own row."""
        word = word[:LONGEST_WORD]
        jamo = f"<{decompose(word, pad=True)}>"
        found: list[str] = []
        if self.syllables:
            inner = accumulate((len(decompose(c, pad=True)) for c in word), initial=1)
            cuts = [0, *inner, len(jamo)] if self.bracketed else list(inner)
            for n in range(self.syllables[0], min(self.syllables[1] + 1, len(cuts))):
                found += [jamo[cuts[i] : cuts[i + n]] for i in range(len(cuts) - n)]
        if self.jamo:
            for n in range(self.jamo[0], self.jamo[1] + 1):
                found += [jamo[i : i + n] for i in range(len(jamo) - n + 1)]
        distinct = dict.fromkeys(found)
        distinct.pop(jamo, None)
        return list(distinct)
