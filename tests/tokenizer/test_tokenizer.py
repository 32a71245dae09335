import pickle
import unicodedata

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_kojamo import KojamoError


def blank(**settings):
    tokenizer = {"@tokenizers": "kojamo.Tokenizer.v1", **settings}
    return spacy.blank("ko", config={"nlp": {"tokenizer": tokenizer}})


@pytest.fixture(scope="module")
def tokenize():
    return blank()


def texts(doc):
    return [token.text for token in doc]


pieces = st.one_of(
    st.sampled_from(
        [
            *[
                "학교에",
                "갔다",
                "했다.",
                "그건",
                "사과다",
                "봬요",
                "國民",
                "ㅋㅋ",
                "3.5",
                "a@b.kr",
                "👩‍💻",
            ],
            *[
                " ",
                "  ",
                "\n",
                "\r\n",
                "\t",
                "\xa0",
                "\u3000",
                "\u200b",
                "\ufeff",
                "\x00",
                "(",
                ")",
            ],
            unicodedata.normalize("NFD", "먹었다"),
        ]
    ),
    st.text(max_size=4),
    st.text(st.characters(min_codepoint=0xAC00, max_codepoint=0xD7A3), max_size=4),
)


@settings(max_examples=400)
@given(st.lists(pieces, max_size=12).map("".join))
def test_the_text_is_kept_whole(tokenize, text):
    doc = tokenize(text)
    assert doc.text == text
    assert all(token.text and token.tag_ and token.pos_ and token.lemma_ for token in doc)
    assert "".join(sentence.text_with_ws for sentence in doc.sents) == text


@pytest.mark.parametrize(
    "text",
    ["", " ", "학교\x00에 간다", "학교" + " " * 70000 + "간다", "사과나무" * 5000, "a" * 70000],
    ids=range(6),
)
def test_extreme_text_is_kept_whole(tokenize, text):
    assert tokenize(text).text == text


def test_whitespace_keeps_offsets(tokenize):
    doc = tokenize("  학교에\t\t간다\r\n\n끝 ")
    assert doc.char_span(2, 4).text == "학교"
    assert [token.text for token in doc if not token.is_space] == ["학교", "에", "간다", "끝"]


def test_particles_are_tokens(tokenize):
    doc = tokenize("서울에서 부산까지 갔다")
    assert texts(doc)[:4] == ["서울", "에서", "부산", "까지"]
    assert [(t.tag_, t.pos_) for t in doc[:2]] == [("NNP", "PROPN"), ("JKB", "ADP")]


@pytest.mark.parametrize(
    ("text", "lemma"), [("학교에 갔다", "가다"), ("추워서", "춥다"), ("들었다", "듣다")]
)
def test_lemmas_are_dictionary_forms(tokenize, text, lemma):
    assert lemma in [token.lemma_ for token in tokenize("소식을 " * (text == "들었다") + text)]


def test_overlapping_and_empty_morphemes_are_merged(tokenize):
    doc = tokenize("그건 사과다. 난 했다")
    assert texts(doc) == ["그건", "사과", "다", ".", "난", "했", "다"]
    assert doc[2]._.morphemes == [("이", "VCP"), ("다", "EF")]
    assert [morpheme.form for morpheme in doc[5]._.morphemes] == ["하", "었"]
    assert doc[5]._.jamo == "ㅎㅐㅆ"


def test_sentences_end_at_stops_and_lines(tokenize):
    doc = tokenize("오늘의 날씨\n비가 온다. 우산을 샀다.")
    assert [s.text.strip() for s in doc.sents] == ["오늘의 날씨", "비가 온다.", "우산을 샀다."]


def test_nfd_is_analysed_like_nfc(tokenize):
    composed, decomposed = (
        tokenize(unicodedata.normalize(f, "학교에 갔다")) for f in ("NFC", "NFD")
    )
    assert [(t.lemma_, t.tag_, t._.jamo, t._.morphemes) for t in decomposed] == [
        (t.lemma_, t.tag_, t._.jamo, t._.morphemes) for t in composed
    ]
    assert [unicodedata.normalize("NFC", text) for text in texts(decomposed)] == texts(composed)


@pytest.mark.parametrize("text", ["학\u200b교에", "\ufeff학교에", "학교\u200b에", "학교에\u00ad"])
def test_invisible_characters_make_no_token(tokenize, text):
    assert [token.lemma_ for token in tokenize(text)] == ["학교", "에"]


def test_a_lone_surrogate_is_named_by_position(tokenize):
    with pytest.raises(KojamoError, match="position 2"):
        tokenize("학교\ud800에")


def test_user_words_survive_saving(tmp_path, tokenize):
    text = "사과나무학교에 간다"
    assert texts(tokenize(text))[0] != "사과나무학교"
    nlp = blank()
    nlp.tokenizer.add_user_word("사과나무학교")
    nlp.to_disk(tmp_path)
    copies = [
        spacy.load(tmp_path),
        pickle.loads(pickle.dumps(nlp)),
        blank().from_bytes(nlp.to_bytes()),
    ]
    for copy in [*copies, blank(user_words=["사과나무학교"])]:
        assert texts(copy(text))[:2] == ["사과나무학교", "에"]


def test_a_bad_user_word_is_refused():
    with pytest.raises(KojamoError, match="NOUN"):
        blank(user_words={"코자모": "NOUN"})


@pytest.mark.parametrize("store_user_data", [False, True])
def test_morphemes_survive_docbin(tokenize, store_user_data):
    doc = tokenize("학교에 갔다")
    data = DocBin(docs=[doc], store_user_data=store_user_data).to_bytes()
    [copy] = DocBin(store_user_data=store_user_data).from_bytes(data).get_docs(tokenize.vocab)
    assert [token._.morphemes for token in copy] == [token._.morphemes for token in doc]


def test_a_part_of_a_doc_has_its_own_morphemes(tokenize):
    part = tokenize("비가 온다. 집에 갔다.")[4:].as_doc(copy_user_data=True)
    assert part[0]._.morphemes == [("집", "NNG")]
