import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_kojamo.core.hangul import (
    EMPTY_CODA,
    ESCAPE,
    SYLLABLES,
    compose,
    decompose,
    letters,
    normalize,
)

ALL_SYLLABLES = "".join(map(chr, SYLLABLES))
awkward_text = st.text(
    st.one_of(
        st.sampled_from(f"가각힣ㄱㅏㅋe\n\u1100\u1161\u11a8{EMPTY_CODA}{ESCAPE}"),
        st.characters(min_codepoint=0x1100, max_codepoint=0x11FF),
        st.characters(),
    )
)


@given(awkward_text, st.booleans())
def test_any_text_survives_a_round_trip(text, pad):
    assert compose(decompose(text, pad=pad)) == text


@pytest.mark.parametrize("pad", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "좋아ㅋㅋ",
        "經濟 😀 é",
        "\uf9e1씨",
        "ㄱㅏ",
        "\u1112\u119e\u11ab글",
        "가\u11a8",
        "가e",
        ALL_SYLLABLES,
    ],
    ids=range(8),
)
def test_hard_cases_survive_a_round_trip(text, pad):
    assert compose(decompose(text, pad=pad)) == text


def test_padding_gives_three_jamo_a_syllable():
    assert len(decompose(ALL_SYLLABLES, pad=True)) == 3 * 11172
    assert decompose("해", pad=True) == "\u1112\u1162" + EMPTY_CODA


def test_the_empty_coda_is_not_a_letter_of_any_text():
    assert decompose("가e", pad=True) != decompose("가", pad=True) + EMPTY_CODA
    assert unicodedata.category(EMPTY_CODA) == "Cn"


def test_letters_give_the_form_of_the_papers():
    assert letters("먹었다", empty_coda="e") == "ㅁㅓㄱㅇㅓㅆㄷㅏe"
    assert letters("닭ㅋ a") == "ㄷㅏㄺㅋ a"
    assert letters(unicodedata.normalize("NFD", "닭")) == "ㄷㅏㄺ"


def test_normalize_composes_hangul_and_nothing_else():
    assert normalize(unicodedata.normalize("NFD", ALL_SYLLABLES)) == ALL_SYLLABLES
    assert normalize("\uf9e1 e\u0301") == "\uf9e1 e\u0301"
