import unicodedata

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from transformers import AutoTokenizer

from hf_kojamo.tokenization.training import train_tokenizer
from spacy_kojamo.core.hangul import SYLLABLES, normalize

MODES = pytest.mark.parametrize("mode", ["syllable", "jamo"])
TEXT = st.text(
    st.sampled_from("가나닭힣 ㅋ經\uf9e1😀é\u0301▁a1.\n\t") | st.characters(codec="utf-8")
)


def round_trip(tokenizer, text):
    return tokenizer.decode(tokenizer(text).input_ids, skip_special_tokens=True)


@MODES
@given(text=TEXT)
@example(text="증언은 계속됐다")
@example(text="좋아ㅋㅋ 經濟 😀 é \uf9e1씨  ㄱㅏ 가\u0301")
@example(text=" </s> <pad> <unk> <0x41> ")
def test_any_text_comes_back(tokenizers, mode, text):
    assert round_trip(tokenizers[mode], text) == normalize(text)


@MODES
def test_offsets_point_into_the_original(tokenizers, mode):
    text = "오늘 經濟😀 갃은 좋아ㅋㅋ"
    encoded = tokenizers[mode](text, return_offsets_mapping=True, add_special_tokens=False)
    assert {i for a, b in encoded.offset_mapping for i in range(a, b)} == set(range(len(text)))
    for piece, (start, end) in zip(encoded.tokens(), encoded.offset_mapping, strict=True):
        if not piece.startswith("<0x"):
            assert piece.strip() in unicodedata.normalize("NFD", text[start:end])


@MODES
def test_no_syllable_dissolves_into_bytes(tokenizers, mode):
    pieces = tokenizers[mode].tokenize(" ".join(map(chr, SYLLABLES)))
    assert not any(piece.startswith("<") for piece in pieces)


@MODES
def test_nfd_gets_the_same_ids(tokenizers, mode):
    text = "학교에 갔다"
    assert tokenizers[mode](unicodedata.normalize("NFD", text)) == tokenizers[mode](text)


def test_only_the_jamo_mode_has_pieces_that_end_inside_a_known_syllable(tokenizers, pairs):
    def broken(mode):
        pieces = tokenizers[mode].tokenize(" ".join(korean for korean, _ in pairs))
        return sum(any("\u1100" <= c <= "\u1175" for c in normalize(piece)) for piece in pieces)

    assert broken("syllable") == 0 < broken("jamo")


def test_a_target_stays_inside_the_decoders_vocabulary(tokenizer):
    encoded = tokenizer("김치", text_target="It is 김치.")
    assert max(encoded["labels"]) < tokenizer.target_vocab_size <= max(encoded["input_ids"])
    assert tokenizer.decode(encoded["labels"], skip_special_tokens=True) == "It is 김치."
    assert tokenizer("김치").input_ids == encoded["input_ids"]


def test_morphemes_keep_particles_apart():
    texts = ["학교에서 공부를", "학교에서 운동을"] * 5
    for morphemes, expected in ((False, ["학교에서"]), (True, ["학교", "에서"])):
        tokenizer = train_tokenizer(texts, morphemes=morphemes)
        assert [normalize(piece).strip() for piece in tokenizer.tokenize("학교에서")] == expected


@MODES
def test_saving_keeps_everything(tokenizers, mode, tmp_path):
    tokenizers[mode](text_target="switches the model")
    tokenizers[mode].save_pretrained(tmp_path)
    loaded, text = AutoTokenizer.from_pretrained(tmp_path), "오늘은 비가 온다 </s> 😀"
    assert loaded(text) == tokenizers[mode](text)
    assert round_trip(loaded, text) == text
