"""Version 1 of each stored format, written out, so that no change can break it unnoticed."""

import json
import sqlite3
from contextlib import closing

import numpy as np
import spacy
import srsly
from spacy.tokens import SpanGroup

from spacy_kojamo.sinko.context import hash_key, table_slots
from spacy_kojamo.sinko.hashing import hash_string, hash_strings
from spacy_kojamo.sinko.tags import context_key


def test_saved_settings():
    nlp = spacy.blank("ko")
    component = nlp.add_pipe("sinko_detector")
    settings = {
        "format": 1,
        "own_model": False,
        "known": ["위증", "豐饒"],
        "lexicon": {"코자모": ["코字母", 6, "이 도구", None]},
    }
    component.from_bytes(srsly.msgpack_dumps({"settings.json": json.dumps(settings).encode()}))
    nlp.tokenizer.from_bytes(b'{"format": 1, "user_words": {}}')
    words = nlp("코자모와 위증과 풍요")._.sinko
    expected = [("코字母", True), ("僞證", False), ("豊饒", False)]
    assert [(word.hanja, word.hard) for word in words] == expected


def test_saved_words(nlp):
    doc = nlp.make_doc("표")
    row = ["표", 0, 1, "표", "표", "票", "model", False, 0.9, [["票", 0.9]]]
    row += [[["票", "표", "표", "ticket"]], 0.1, 1, False, "뜻", "ticket", "source", "딱지"]
    attrs = {"format": 1, "reader_level": 4, "words": [row]}
    doc.spans["sinko"] = SpanGroup(doc, attrs=attrs, spans=[doc[:]])
    [word] = doc._.sinko
    assert (word.hanja, word.confidence, word.level, word.easier) == ("票", 0.9, 1, "딱지")
    assert (word.definition, word.definition_source) == ("뜻", "source")


def test_the_hashes_that_find_a_models_weights():
    senses = hash_strings(["醫師", ""])
    assert senses.tolist() == [hash_string("醫師"), hash_string("")] == [3637434703, 161917513]
    key = hash_key(context_key("먹", "VV"))
    assert table_slots(senses[:1], np.array([[key]], np.uint32)).tolist() == [[31005043]]


def test_a_dictionary_that_another_model_indexed(make_nlp, tmp_path, monkeypatch):
    monkeypatch.setenv("KOJAMO_CACHE", str(tmp_path))
    with closing(sqlite3.connect(tmp_path / "krdict.sqlite3")) as file:
        file.executescript(
            """PRAGMA user_version = 1;
            CREATE TABLE meanings
                (form, spelling, headword, part_of_speech, number, definition, contexts);
            INSERT INTO meanings VALUES ('풍년', '豐年', '풍년', '명사', 1, '잘된 해', x'');"""
        )
    [word] = make_nlp()("풍년")._.sinko
    assert (word.hanja, word.definition) == ("豊年", "잘된 해")
