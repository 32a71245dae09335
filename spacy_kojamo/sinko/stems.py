"""The part of a derived word that carries its Hanja."""

import re

from spacy_kojamo.sinko import tags

_ENDING = re.compile("(?<=..)(?:하다|되다|시키다|당하다|스럽다|스레|롭다|로이|히)$")


def stem_of(word: str) -> str:
    """간단 for 간단하다 and 간단히. One syllable is no word alone, so 구하다 stays whole."""
    return _ENDING.sub("", word)


def lookup_form(form: str, tag: str) -> str:
    """The form under which the lexicon files a morpheme."""
    kind = tags.CLASSES.get(tag)
    if kind == tags.PREDICATE:
        return stem_of(form + "다")
    return stem_of(form) if kind == tags.ADVERB else form
