"""Word families: the common words that share a character."""

from collections import defaultdict

import numpy as np

from spacy_kojamo.sinko.lexicon import Lexicon

_RAREST_SHARE = np.log(0.02)


class Families:
    def __init__(self, lexicon: Lexicon) -> None:
        senses = np.flatnonzero(lexicon.listed[lexicon.owners] & (lexicon.prior > _RAREST_SHARE))
        # Easy words first: they are the ones that a reader can hang a new word on.
        frequency = lexicon.frequency[lexicon.owners[senses]] + lexicon.prior[senses]
        order = np.argsort(10 * lexicon.difficulty[senses] - frequency, kind="stable")
        self._words: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for sense in senses[order].tolist():
            form, spelling = lexicon.forms[lexicon.owners[sense]], lexicon.spellings[sense]
            if len(spelling) > 1:
                for char in set(spelling) - set(form):
                    self._words[char].append((form, spelling))

    def of(self, char: str, most: int) -> list[tuple[str, str]]:
        """(Hangul, Hanja) of words that are written with `char`."""
        return self._words.get(char, [])[:most]
