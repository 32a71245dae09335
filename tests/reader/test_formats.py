import csv
import html
import io
import json
import re

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_kojamo import KojamoError
from spacy_kojamo.reader import to_anki, to_csv, to_html, to_jsonl, to_mixed, to_text


def definition(nlp, word):
    return nlp(word)._.sinko[0].definition


def test_text_glosses_hard_words_only(nlp):
    doc = nlp("학교에서 위증을 했다.\r\n")
    assert to_text(doc) == f"학교에서 위증(僞證, {definition(nlp, '위증')})을 했다.\r\n"
    assert to_text(doc, english=True) == "학교에서 위증(僞證, perjury)을 했다.\r\n"
    assert (
        re.sub(r"\x1b\[\d+m", "", to_text(doc, colour=True))
        == to_text(doc)
        != to_text(doc, colour=True)
    )


def test_a_word_without_a_definition_shows_its_characters(make_nlp):
    doc = make_nlp(user_lexicon={"청운학당": "靑雲學堂"})("청운학당")
    assert doc._.sinko[0].definition is None
    assert to_text(doc) == "청운학당(靑雲學堂, 푸를 청·구름 운·배울 학·집 당)"


def test_the_authors_gloss_is_not_printed_twice(nlp):
    meaning = definition(nlp, "위증")
    assert to_text(nlp("위증(僞證)과 학교(學校)")) == f"위증(僞證, {meaning})과 학교(學校)"
    assert to_text(nlp("僞證(위증)과 學校")) == f"僞證(위증, {meaning})과 學校(학교)"
    assert to_mixed(nlp("위증(僞證)과 學校(학교)"), brackets=True) == "위증(僞證)과 學校(학교)"
    assert to_html(nlp("위증(僞證)")).count("<rt>") == 0


def test_mixed_script(nlp):
    doc = nlp("국민은 김민수 씨의 위증에 대해 말했다.")
    assert to_mixed(doc) == "國民은 김민수 氏의 僞證에 對해 말했다."
    assert (
        to_mixed(doc, brackets=True, hard_only=True)
        == "국민은 김민수 씨의 위증(僞證)에 대해 말했다."
    )


@pytest.mark.parametrize("convert", [to_text, to_mixed, to_csv, to_anki, to_html])
def test_every_output_marks_an_uncertain_choice(make_nlp, convert):
    doc = make_nlp(reader_level=0)("정상")
    assert f"{doc._.sinko[0].hanja}?" in convert(doc)
    assert json.loads(to_jsonl(doc))["words"][0]["uncertain"] is True


def test_jsonl_offsets_are_within_each_line(nlp):
    rows = [json.loads(line) for line in to_jsonl(nlp("😀 학교\r\n\n그 위증\u2028을")).splitlines()]
    assert [row["line"] for row in rows] == [1, 3]
    cut = [row["text"][w["start_char"] : w["end_char"]] for row in rows for w in row["words"]]
    assert cut == ["학교", "위증"]
    assert rows[1]["words"][0]["characters"][0]["meaning"] == "거짓"


def test_csv_lists_each_hard_word_once_with_its_sentence(nlp):
    table = to_csv([nlp('비가 온다. 그는 "위증, 아니다"라고 했다. 끝.'), nlp("또 위증이다.")])
    assert table.startswith("\ufeffword,hanja,")
    [row] = csv.DictReader(io.StringIO(table[1:]))
    assert (row["hanja"], row["count"]) == ("僞證", "2")
    assert row["sentence"] == '그는 "위증, 아니다"라고 했다.'
    assert "model-written" in row["definition_source"]


@pytest.mark.parametrize("start", ["=1+1", "+1", "-1", "@SUM(A1)", " \t=1"])
def test_csv_cells_are_never_formulas(nlp, start):
    [row] = csv.DictReader(io.StringIO(to_csv(nlp(f"{start} 위증을 했다"))))
    assert row["sentence"] == f"'{start.strip()} 위증을 했다"


@given(st.lists(st.sampled_from(["<b>", "&amp;", '"', "\t", "[sound:a]", "{{c1::a}}", "#", " "])))
def test_anki_cards_keep_the_text_as_text(nlp, pieces):
    text = f"a{''.join(pieces)} 위증을 했다"
    *header, card = to_anki(nlp(text)).splitlines()
    front, back, tags = card.split("\t")
    assert all(line.startswith("#") for line in header) and not re.search(r'[\[{"]', front)
    shown = html.unescape(re.sub("<.*?>", "", front.split("<br>")[-1]))
    assert shown == " ".join(text.split())
    assert "僞證" in back and "kojamo" in tags


def test_several_docs_stay_on_their_own_lines(nlp):
    assert to_mixed(nlp.pipe(["학교", "국민\n", "공부"])) == "學校\n國民\n工夫"


def test_a_notebook_gets_a_frame(nlp):
    page = to_html(nlp("위증"))
    assert html.unescape(re.search('srcdoc="(.*)"', page._repr_html_(), re.DOTALL)[1]) == page


@pytest.mark.parametrize("wrong", ["위증", ["위증"], spacy.blank("xx")("위증")], ids=range(3))
def test_anything_but_a_detected_doc_is_refused(wrong):
    with pytest.raises(KojamoError, match="sinko_detector"):
        to_text(wrong)
