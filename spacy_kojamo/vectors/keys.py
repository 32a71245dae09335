"""What a morpheme is called in a model of morphemes: as a dictionary would list it."""

from spacy_kojamo.core.readings import plain_word
from spacy_kojamo.tokenizer.tags import dictionary_form, plain_tag

_CONTENT = frozenset("NNG NNP NNB NR NP XR MM MAG MAJ IC SL VV VA VX VCN".split())
_PREDICATES = frozenset(("VV", "VA", "VX", "VCN"))


def is_predicate(tag: str) -> bool:
    return plain_tag(tag) in _PREDICATES


def is_grammar(tag: str) -> bool:
    return tag.startswith(("J", "E", "XS", "VCP"))


def morpheme_key(form: str, tag: str) -> str:
    return lemma_key(dictionary_form(form, tag), tag)


def lemma_key(lemma: str, tag: str) -> str:
    """먹다 for the stem 먹, and -은 for the particle, which is not the noun 은. Else empty."""
    word = plain_word("".join(lemma.split()))
    if is_grammar(tag):
        return "-" + word
    is_laughter = tag == "SW" and "ㄱ" <= word[:1] <= "ㅣ"
    return word if plain_tag(tag) in _CONTENT or is_laughter else ""
