from random import Random

from hypothesis import given
from hypothesis import strategies as st

from spacy_kojamo.core.hangul import SYLLABLES, decompose, is_hangul
from spacy_kojamo.core.typos import mistype, mistype_word


def test_every_syllable_can_be_mistyped_in_exactly_one_jamo():
    random = Random(0)
    for word in map(chr, SYLLABLES):
        typo = mistype_word(word, random)
        assert is_hangul(typo) and len(typo) == 1
        assert sum(a != b for a, b in zip(decompose(word), decompose(typo), strict=True)) == 1


def test_typos_are_keys_nearby():
    random = Random(0)
    assert {mistype_word("개", random) for _ in range(200)} == set("대새깨애래갸게걔가기")


@given(st.text("가닭 a1\n"), st.floats(0, 1))
def test_only_hangul_changes(text, rate):
    typed = mistype(text, rate, Random(0))
    assert all(a == b or is_hangul(a + b) for a, b in zip(text, typed, strict=True))


def test_the_rate_is_a_share_of_words():
    assert 70 < 1000 - mistype("학교 " * 1000, 0.1, Random(0)).count("학교") < 130
