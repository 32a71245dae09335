import unicodedata

import pytest

from spacy_kojamo import KojamoError

TEXT = "증인의 위증과 낭독이 소란을 불렀다."


def hard(doc):
    return {word.text for word in doc._.sinko if word.hard}


def test_the_readers_level_decides_what_is_hard(make_nlp):
    assert hard(make_nlp(reader_level=0)("학교에서 위증을 했다")) == {"학교", "위증"}
    assert hard(make_nlp(reader_level=7)("학교에서 위증을 했다")) == set()


@pytest.mark.parametrize("known", ["위증", "僞證", "위증(僞證)", "위증하다", " 위증 "])
def test_a_known_word_is_not_hard(nlp, make_nlp, known):
    assert (
        hard(make_nlp(known_words=[known])(TEXT)) == hard(nlp(TEXT)) - {"위증"} != hard(nlp(TEXT))
    )


def test_a_known_word_with_hanja_covers_one_homograph(make_nlp):
    nlp = make_nlp(reader_level=0, known_words=["사과(沙果)"])
    words = nlp("사과를 먹고 친구에게 사과를 했다")._.sinko
    assert [word.hard for word in words if word.text == "사과"] == [False, True]


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("위증\n낭독\n", "utf-8"),
        ("위증\r\n\r\n낭독", "utf-8-sig"),
        ("단어\r\n위증,,\r\n낭독,,\r\n", "cp949"),
        ("위증, 단어, 낭독", "utf-16"),
        ("word,note\n위증,소란\n낭독,\n", "utf-8"),
        ('내 단어장;;\n번호;단어;뜻\n1;위증;소란\n2;"낭독";읽기, 소리\n', "utf-8"),
        (unicodedata.normalize("NFD", "위증\t\n낭독\t\n"), "utf-8"),
    ],
)
def test_known_words_come_from_files_as_people_save_them(nlp, make_nlp, write, content, encoding):
    own = make_nlp(known_words=str(write("known.csv", content, encoding)))
    assert hard(own(TEXT)) == hard(nlp(TEXT)) - {"위증", "낭독"}


def test_the_users_lexicon_wins(make_nlp):
    lexicon = {
        "사과": {"hanja": "詐誇", "level": 6, "definition": "속여 자랑함"},
        "김민수": "金敏秀",
        "청운학당": "靑雲學堂",
        "학교": None,
        "구하다": "購",
    }
    words = make_nlp(user_lexicon=lexicon)("김민수 씨는 청운학당과 학교에서 사과를 구했다.")._.sinko
    own = [word for word in words if word.source == "user"]
    assert [word.hanja for word in own] == ["金敏秀", "靑雲學堂", "詐誇", "購"]
    assert (own[2].level, own[2].definition, own[2].definition_source) == (
        6,
        "속여 자랑함",
        "user lexicon",
    )
    assert "학교" not in [word.text for word in words]


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("회의\t懷疑\t6\t의심함, 또는 그 마음\n", "utf-8"),
        (
            'word,hanja,level,definition\r\n회의,懷疑,6.0,"의심함, 또는 그 마음"\r\n,,,\r\n',
            "utf-8-sig",
        ),
        ("낱말 목록\n\n뜻;한자;단어;등급\n의심함, 또는 그 마음;懷疑;회의;6급\n", "cp949"),
        ("회의(懷疑)\t\t6\t의심함, 또는 그 마음", "utf-16"),
    ],
)
def test_a_lexicon_comes_from_files_as_people_save_them(make_nlp, write, content, encoding):
    [word] = make_nlp(user_lexicon=str(write("mine.csv", content, encoding)))(
        "회의를 열었다"
    )._.sinko
    assert (word.hanja, word.level, word.definition) == ("懷疑", 6, "의심함, 또는 그 마음")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("학교,學校\n공부,學習\n", "line 2: 學習 does not read as 공부"),
        ("word,chinese\n학교,學校\n", "line 2: 학교 has no Hanja"),
        ("My list\n학교,學校\n", "line 1: expected a word in Hangul"),
        ("학교,學校,9\n", "line 1: the level"),
        ("의사,醫師\n의사,意思\n", "line 2: 의사 is already given as 醫師"),
        ('학교,"學校\n', "line 1"),
    ],
)
def test_a_bad_lexicon_is_refused_by_line(make_nlp, write, content, message):
    with pytest.raises(KojamoError, match=message):
        make_nlp(user_lexicon=str(write("mine.csv", content)))
