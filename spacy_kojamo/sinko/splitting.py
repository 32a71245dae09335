"""Cut an unspaced run, of Hangul or of Hanja, into its likeliest words."""

from collections.abc import Callable

_LONGEST_WORD = 8
_WORD_COST = 21.0  # log of a billion, the base of the lexicon's frequencies
_LONE_CHARACTER_COST = 19.0


def split_run(size: int, frequency: Callable[[int, int], float | None]) -> list[tuple[int, int]]:
    """(start, end) of each word. Neighbouring characters that make no word stay together.

    `frequency` gives the log frequency of the word at (start, end), or None if there is none.
    """
    best: list[tuple[float, int]] = [(0.0, 0)]
    for end in range(1, size + 1):
        options = [(best[end - 1][0] + _LONE_CHARACTER_COST, end - 1)]
        for start in range(max(end - _LONGEST_WORD, 0), end - 1):
            if (known := frequency(start, end)) is not None:
                options.append((best[start][0] + _WORD_COST - max(known, 0), start))
        best.append(min(options))
    cuts: list[tuple[int, int]] = []
    end, loose = size, False
    while end:
        start = best[end][1]
        if end - start == 1 and loose and cuts[-1][1] - start <= _LONGEST_WORD:
            cuts[-1] = (start, cuts[-1][1])
        else:
            cuts.append((start, end))
        end, loose = start, end - start == 1
    return cuts[::-1]
