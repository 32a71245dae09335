import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_kojamo.core.hanja import has_hanja
from spacy_kojamo.reader import to_mixed


def found(doc):
    return [(word.text, word.hanja) for word in doc._.sinko]


def hanja_of(doc, text):
    return [word.hanja for word in doc._.sinko if word.text == text]


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("사과를 먹고 친구에게 사과를 했다", "사과", ["沙果", "謝過"]),
        ("아픈 아이를 의사가 치료했다.", "의사", ["醫師"]),
        ("그는 회사를 떠날 의사가 전혀 없다.", "의사", ["意思"]),
        ("의원들이 의사진행 발언을 신청했다.", "의사", ["議事"]),
        ("정전으로 온 동네에 전기가 끊겼다.", "전기", ["電氣"]),
        ("도서관에서 위인의 전기를 빌려 읽었다.", "전기", ["傳記"]),
        ("새 구두를 신었다", "구두", []),
        ("구두로 약속했다", "구두", ["口頭"]),
        ("공부", "공부", ["工夫"]),
        ("학\u200b교에", "학\u200b교", ["學校"]),
    ],
)
def test_the_hanja_follows_the_context(nlp, text, word, expected):
    assert hanja_of(nlp(text), word) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("회의가 시작됐어요", [("회의", "會議"), ("시작", "始作")]),
        ("열심히 일했다", [("열심", "熱心")]),
        ("바람이 심해서 못 갔다", [("심", "甚")]),
        ("역사적인 날", [("역사적", "歷史的")]),
        ("증인선서를 했다", [("증인", "證人"), ("선서", "宣誓")]),
        ("야당의원들이 왔다", [("야당", "野黨"), ("의원", "議員")]),
        ("우리 마을 사람들은 컴퓨터로 이미지를 만든다", []),
        ("커피는 5000원이고 배는 3조원이다", [("조", "兆")]),
        ("오바마는 파리에서 커피를 마셨다", []),
    ],
)
def test_which_words_are_found(nlp, text, expected):
    assert found(nlp(text)) == expected


@pytest.mark.parametrize(
    ("text", "spelled"),
    [
        ("버스표", "버스票"),
        ("스키복", "스키服"),
        ("프랑스식", "프랑스式"),
        ("디지털화", "디지털化"),
        ("찻잔", "찻盞"),
        ("라인업", "라인업"),
    ],
)
def test_only_the_sino_korean_part_of_a_mixed_word_is_spelled(nlp, text, spelled):
    letters = list(text)
    for word in nlp(text)._.sinko:
        letters[word.start_char : word.end_char] = word.hanja
    assert "".join(letters) == spelled


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("김민수 씨가 왔다.", "김민수"),
        ("이순신은 바다를 지켰다.", "이순신"),
        ("어제 박 교수를 만났다.", "박"),
        ("경찰은 전씨를 불렀다.", "전"),
        ("최지원 기자가 물었다.", "최지원"),
        ("나는 민준이에게 책을 주었다.", "민준"),
    ],
)
def test_a_persons_name_gets_no_hanja(nlp, text, name):
    [word] = [word for word in nlp(text)._.sinko if word.text == name]
    assert (word.hanja, word.source, word.hard) == (None, "name", False)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("요즘 판타지 소설을 읽는다.", "판타지"),
        ("배우 산토로가 주연을 맡았다.", "산토로"),
        ("기차가 지치부 철도를 달린다.", "지치부"),
        ("산시 성 뤼량 시에 도착했다.", "뤼량"),
        ("후보는 민병웅, 최수영 등이다.", "민병웅"),
        ("동료인 김형준과 같은 회사다.", "김형준"),
    ],
)
def test_no_hanja_is_found_inside_a_name_or_loanword(nlp, text, name):
    inside = range(text.index(name), text.index(name) + len(name))
    assert [w.hanja for w in nlp(text)._.sinko if w.hanja and w.start_char in inside] == []


@pytest.mark.parametrize(
    ("text", "spelled"),
    [
        ("제3조제2항제1호를 본다", "第3條第2項第1號를 본다"),
        ("다음 각 호의 사항", "다음 各 號의 事項"),
        ("각 회의를 열었다", "各 會議를 열었다"),
        ("따뜻한 호의 덕분이다", "따뜻한 好意 德分이다"),
        ("사과 열두 개를 샀다", "沙果 열두 個를 샀다"),
        ("미국 정보통은 말했다", "美國 情報通은 말했다"),
        ("첫 번째는 6자 회담이다", "첫 番째는 6者 會談이다"),
    ],
)
def test_numbers_counters_and_legal_wording(nlp, text, spelled):
    assert to_mixed(nlp(text)) == spelled
    assert "항제" not in [word.text for word in nlp(text)._.sinko]


@pytest.mark.parametrize(
    ("text", "hanja", "highest"),
    [
        ("30분 동안 기다렸다.", "分", 1),
        ("학생 세 명이 왔다.", "名", 1),
        ("다음 주에 만나요.", "週", 1),
        ("시험 성적이 올랐다.", "成績", 2),
        ("각 나라의 말", "各", 3),
        ("그는 영국인이다.", "英國人", 3),
    ],
)
def test_everyday_words_are_easy(nlp, text, hanja, highest):
    assert {word.hanja: word.level for word in nlp(text)._.sinko}[hanja] <= highest


@pytest.mark.parametrize(
    ("text", "spelled"),
    [
        ("이 책\n의 값", "이 冊\n의 값"),
        ("학생들\r\n을 보았다", "學生들\r\n을 보았다"),
        ("갑과\n을의 계약", "甲과\n乙의 契約"),
    ],
)
def test_a_particle_that_a_wrapped_line_strands_is_no_noun(nlp, text, spelled):
    assert to_mixed(nlp(text)) == spelled


def test_places_are_not_people(nlp):
    assert found(nlp("한라산과 강원도와 조선")) == [
        ("한라산", "漢拏山"),
        ("강원도", "江原道"),
        ("조선", "朝鮮"),
    ]


@pytest.mark.parametrize(
    ("hanja", "reading"),
    [
        *zip(
            "音樂 省略 容易 金氏 比率 不足".split(),
            "음악 생략 용이 김씨 비율 부족".split(),
            strict=True,
        ),
        *[("修學旅行", "수학여행"), ("新女性", "신여성"), ("男女", "남녀"), ("教育", "교육")],
        *[
            ("\uf9c4宮", "용궁"),
            ("\uf90a庫", "금고"),
            ("李承晩", "이승만"),
            ("2024年", "년"),
            ("金 氏", "김씨"),
            ("金 時勢", "금시세"),
        ],
    ],
)
def test_hanja_in_the_text_is_read(nlp, hanja, reading):
    doc = nlp(hanja)
    assert doc.text == hanja
    assert "".join(word.reading for word in doc._.sinko) == reading
    assert "".join(c.reading for word in doc._.sinko for c in word.characters) == reading
    assert {word.source for word in doc._.sinko} == {"text"}


@pytest.mark.parametrize(
    "text", ["안중근 의사(義士)", "의사 (義士)가", "의사[義士]", "‘의사’(義士)", "의사(義士, 열사)"]
)
def test_the_authors_gloss_is_kept(nlp, text):
    [word] = [word for word in nlp(text)._.sinko if word.hanja == "義士"]
    assert (word.text, word.source, word.confidence) == ("의사", "gloss", 1)


def test_brackets_that_are_no_gloss_are_left_apart(nlp):
    assert found(nlp("학교(大學)")) == [("학교", "學校"), ("大學", "大學")]
    assert found(nlp("僞證(위증)")) == [("僞證", "僞證")]


def test_a_gloss_holds_for_the_rest_of_its_document(nlp):
    assert hanja_of(nlp("그 전기를 보았다."), "전기") != ["轉機"]
    assert hanja_of(nlp("전기(轉機)가 왔다. 그 전기를 보았다."), "전기") == ["轉機", "轉機"]


def test_characters_are_explained(nlp):
    [word] = nlp("위증")._.sinko
    assert [str(character) for character in word.characters] == ["僞: 거짓 위", "證: 증거 증"]


def test_a_word_without_context_is_uncertain(nlp):
    doc = nlp("정상")
    [word] = doc._.sinko
    assert word.uncertain and {"正常", "頂上"} <= {a.hanja for a in word.alternatives}
    assert doc.spans["sinko"][0].label_ == word.hanja + "?"
    assert not nlp("마침내 산 정상에 올랐다.")._.sinko[-1].uncertain


def test_levels_follow_the_homonym(nlp):
    docs = nlp.pipe(["사과를 먹었다.", "친구에게 사과를 했다.", "구두로 약속했다."])
    levels = {word.hanja: word.level for doc in docs for word in doc._.sinko}
    assert (levels["沙果"], levels["謝過"], levels["口頭"]) == (1, 3, 5)


def test_hard_words_are_told_from_easy_ones(nlp):
    doc = nlp("학교 선생님은 증인의 위증과 낭독 중의 소란을 한국 학생에게 설명했다.")
    hard = {word.text for word in doc._.sinko if word.hard}
    assert hard >= {"위증", "낭독", "소란"}
    assert hard.isdisjoint({"학교", "선생님", "한국", "학생", "설명"})


def test_nfd_gives_the_same_words_at_its_own_offsets(nlp):
    text = "증인이 법정에서 위증을 했다."
    words = nlp(unicodedata.normalize("NFD", text))._.sinko
    assert [(unicodedata.normalize("NFC", w.text), w.hanja) for w in words] == found(nlp(text))


fragments = st.one_of(
    st.sampled_from("의사 사과를 시작됐다 대해 문젠 김 씨 민수 적 들 하다 버스표".split()),
    st.sampled_from("國民 金 (義士) (국민) ( ) 1 \u200b 々 \uf9e1 𠀀".split()),
    st.sampled_from([" ", "\n", ". ", unicodedata.normalize("NFD", "위증")]),
    st.text(st.characters(min_codepoint=0xAC00, max_codepoint=0xD7A3), max_size=3),
    st.text(max_size=2),
)
any_text = st.lists(fragments, max_size=12).map("".join)


@settings(max_examples=500)
@given(any_text)
def test_words_are_well_formed_for_any_text(nlp, text):
    doc, done = nlp(text), 0
    assert len(doc.spans["sinko"]) == len(doc._.sinko)
    for word, span in zip(doc._.sinko, doc.spans["sinko"], strict=True):
        assert done <= word.start_char < word.end_char
        assert text[word.start_char : word.end_char] == word.text
        assert span.start_char <= word.start_char and word.end_char <= span.end_char
        assert 0 <= word.difficulty <= 1 and word.hard == (word.level > 4)
        if word.hanja:
            shares = [probability for _, probability in word.alternatives]
            assert has_hanja(word.hanja) and len(word.hanja) == len(word.reading)
            assert word.alternatives[0] == (word.hanja, word.confidence)
            assert shares == sorted(shares, reverse=True) and 0 < sum(shares) <= 1 + 1e-9
        done = word.end_char


@given(st.lists(any_text, max_size=4))
def test_texts_in_a_batch_do_not_affect_each_other(nlp, texts):
    assert [found(doc) for doc in nlp.pipe(texts)] == [found(nlp(text)) for text in texts]


@pytest.mark.parametrize("text", ["", " \n", "No Korean here.", "123 😀"])
def test_text_without_korean_has_no_words(nlp, text):
    assert nlp(text)._.sinko == []


def test_a_long_text_without_spaces_loses_nothing(nlp):
    assert len(nlp("증인선서" * 3000)._.sinko) >= 5990
