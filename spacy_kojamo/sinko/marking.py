"""Put the words whose Hanja is given, by the author or the user, in place of the model's units."""

from bisect import bisect_right
from collections.abc import Mapping
from typing import NamedTuple

from spacy_kojamo.sinko.units import Segmenter, Unit
from spacy_kojamo.sinko.word import Source
from spacy_kojamo.sinko.written import Written

_LONGEST_USER_WORD = 8  # units


class Given(NamedTuple):
    spelling: str
    source: Source
    glossed: bool = False


def place_written(
    sentences: list[list[Unit]],
    words: list[Written],
    repeats: list[tuple[int, int]],
    segmenter: Segmenter,
    given: dict[int, Given],
) -> list[list[Unit]]:
    """Swap in the words of `HanjaReader` and drop the glosses. Fills `given`, by start."""
    taken = sorted([*((word.start, word.end) for word in words), *repeats])
    starts = [start for start, _ in taken]
    placed: list[list[Unit]] = []
    for sentence in sentences:
        placed.append([])
        for piece, start, end in sentence:
            end = max(end, start + 1)
            before = bisect_right(starts, start) - 1
            if before >= 0 and taken[before][1] > start:
                continue
            cut = min(starts[before + 1], end) if before + 1 < len(starts) else end
            if cut == end:
                placed[-1].append((piece, start, end))
            elif len(piece.form) == end - start:
                # Only the end of a compound is glossed: 한국은행(銀行).
                placed[-1] += segmenter([(piece.form[: cut - start], "NNG", start, cut)])
    openings = [sentence[0][1] for sentence in sentences]
    for word in words:
        sentence = placed[max(bisect_right(openings, word.start) - 1, 0)]
        sentence.append((segmenter.settled(word.reading), word.start, word.end))
        given[word.start] = Given(word.spelling, word.source, word.glossed)
    return [sorted(sentence, key=lambda unit: unit[1]) for sentence in placed]


def place_user_words(
    sentence: list[Unit],
    text: str,
    spellings: Mapping[str, str],
    segmenter: Segmenter,
    given: dict[int, Given],
) -> list[Unit]:
    """Swap in the user's words, the longest first. Fills `given`, by start."""
    placed: list[Unit] = []
    i = 0
    while i < len(sentence):
        piece, start, end = sentence[i]
        matches = [(piece.form, end, i + 1)] if piece.form in spellings else []
        for j in range(i + 1, min(i + _LONGEST_USER_WORD, len(sentence))):
            if sentence[j][1] > sentence[j - 1][2] or sentence[j][1] in given:
                break
            if (form := text[start : sentence[j][2]]) in spellings:
                matches.append((form, sentence[j][2], j + 1))
        if matches and start not in given:
            form, end, i = matches[-1]
            placed.append((segmenter.settled(form), start, end))
            given[start] = Given(spellings[form], "user")
        else:
            placed.append(sentence[i])
            i += 1
    return placed
