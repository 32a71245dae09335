"""Text whose Hanja is known, and the measures that compare the detector with it."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

from spacy_kojamo.core.hanja import has_hanja


@dataclass(frozen=True, slots=True)
class GoldRow:
    doc: str
    text: str
    spans: Sequence[tuple[int, int, str]]  # (start, end, Hanja); a span may hold several words
    complete: bool  # whether unmarked text is known not to be Sino-Korean
    not_sino: Sequence[tuple[int, int]] = ()


Answer = Iterable[tuple[int, str]]  # (start, spelling) of each word found


def by_position(words: Answer, variants: Mapping[str, str]) -> dict[int, str]:
    return {
        position: variants.get(char, char)
        for start, spelling in words
        for position, char in enumerate(spelling, start)
        if has_hanja(char)
    }


def score(
    pairs: Iterable[tuple[GoldRow, Answer]], homographs: Container[str], variants: Mapping[str, str]
) -> dict[str, float]:
    """The figures of docs/results.md. One that the rows cannot measure is left out."""
    right: Counter[str] = Counter()
    asked: Counter[str] = Counter()

    def count(name: str, hits: int, chances: int = 1) -> None:
        right[name] += hits
        asked[name] += chances

    for row, answer in pairs:
        found = by_position(answer, variants)
        gold = by_position(((start, hanja) for start, _, hanja in row.spans), variants)
        wrong = {i for i in found.keys() | gold.keys() if found.get(i) != gold.get(i)}
        count("characters", len(gold.keys() - wrong), len(gold))
        for start, end, _ in row.spans:
            if row.text[start:end] in homographs:
                count("homographs", wrong.isdisjoint(range(start, end)))
        for start, end in row.not_sino:
            count("native", found.keys().isdisjoint(range(start, end)))
        if row.complete:
            count("detection", 2 * len(found.keys() & gold.keys()), len(found) + len(gold))
            # The paper's measure: one wrongly marked or missed character fails the sentence.
            exact = bool(gold) and found.keys() == gold.keys()
            mistakes = bool(found.keys() - gold.keys()) + bool(gold.keys() - found.keys())
            count("sentences", 2 * exact, 2 * exact + mistakes)
    return {name: right[name] / chances for name, chances in asked.items() if chances}
