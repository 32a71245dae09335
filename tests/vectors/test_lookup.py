"""The built-in vectors, and the commands that read a model."""

import json
import shutil
import unicodedata
from xml.etree import ElementTree

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

from spacy_kojamo.files.vectors import BUILT_IN, load_vectors, save_vectors


def test_the_size():
    assert sum(path.stat().st_size for path in BUILT_IN.glob("*.*")) <= 20_000_000


@pytest.mark.parametrize(
    ("word", "near", "far"),
    [
        ("맛있다", "맛잇다", "맛없다"),
        ("찌개", "찌게", "지게"),
        ("경제", "經濟", "경주"),
        ("먹다", "먹었습니다", "먹물"),
        ("춥다", "추워서", "추억"),
        ("학교", "학교에서는", "학설"),
        ("ㅋㅋ", "ㅋㅋㅋㅋㅋㅋㅋ", "ㅠㅠ"),
        ("커피", "커피가게", "가게부"),
    ],
)
def test_forms_of_a_word_are_near_it(built_in, word, near, far):
    assert built_in.similarity(word, near) > max(built_in.similarity(word, far), 0.6)


@given(st.text(st.sampled_from("가먹었다학교ㅋ經a1. \u200b\ud800") | st.characters(), max_size=60))
def test_any_string_has_a_finite_vector(built_in, word):
    assert built_in[word].shape == (built_in.dim,) and np.isfinite(built_in[word]).all()
    assert built_in[word].any() == (word in built_in)


@given(st.text("가먹었다학교에 닭", max_size=8))
def test_nfd_is_the_same_word(built_in, word):
    assert np.array_equal(built_in[unicodedata.normalize("NFD", word)], built_in[word])


def test_saving_again_changes_nothing(built_in, tmp_path):
    save_vectors(built_in, tmp_path)
    assert np.array_equal(load_vectors(tmp_path).data, built_in.data)


@pytest.mark.parametrize("name", ["config.json", "model.safetensors", "vocab.json"])
def test_a_damaged_model_is_named(kojamo, own_model, tmp_path, name):
    path = shutil.copytree(own_model, tmp_path / "model") / name
    command = ["vectors", "neighbours", "사과", "--model", path.parent]
    path.write_bytes(path.read_bytes()[:-40])
    assert "damaged" in kojamo(*command, fails=True)
    path.unlink()
    assert name in kojamo(*command, fails=True)


def test_a_later_format_is_refused(kojamo, own_model, tmp_path):
    path = shutil.copytree(own_model, tmp_path / "model") / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": 2}))
    assert "upgrade" in kojamo("vectors", "neighbours", "사과", "--model", path.parent, fails=True)


def test_neighbours(kojamo):
    words, none = kojamo("vectors", "neighbours", "고양이", "😀", "-n", 8).splitlines()
    assert "강아지" in words and words.count(",") == 7 and "no vector" in none


def test_the_picture_is_svg_with_its_labels_as_text(kojamo, tmp_path):
    kojamo("vectors", "plot", "김치", "<학교&", "-n", 3, "-o", tmp_path / "a.svg")
    labels = [node.text for node in ElementTree.parse(tmp_path / "a.svg").findall("{*}text")]
    assert labels[:2] == ["김치", "<학교&"] and len(labels) == 8


@pytest.mark.parametrize("name", ["a.txt", "a.vec.gz"])
def test_gensim_reads_the_export(kojamo, own_model, tmp_path, name):
    kojamo("vectors", "export", tmp_path / name, "--model", own_model)
    table, theirs = load_vectors(own_model), KeyedVectors.load_word2vec_format(tmp_path / name)
    assert theirs.index_to_key == table.words
    np.testing.assert_allclose(theirs.vectors, table.batch(table.words), rtol=1e-5)


def test_evaluate(kojamo, built_in, write):
    rows = [
        ("왕", "여왕", 8),
        ("왕", "감자", 1),
        ("😀", "왕", 1),
        ("의사", "병원", 7),
        ("비", "눈", 5),
    ]
    ratings = write(
        "r.csv", "a;b;score\r\n" + "".join(f"{a};{b};{r},0\r\n" for a, b, r in rows), "utf-8-sig"
    )
    analogies = write("a.txt", ": capitals\n파리 프랑스 베를린 독일\n: other\n왕 😀 왕 왕\n")
    command = ["vectors", "evaluate", "--similarity", ratings, "--analogies", analogies, "--json"]
    scores = json.loads(kojamo(*command))
    expected = spearmanr([built_in.similarity(a, b) for a, b, _ in rows], [r for *_, r in rows])
    assert scores["similarity"]["spearman"] == pytest.approx(expected.statistic)
    assert scores["similarity"]["without_vector"] == 1
    assert scores["capitals"]["top1"] == 1 and 0 < scores["capitals"]["distance"] < 0.5
    assert scores["other"] == {"distance": None, "top1": 0, "covered": 0}
    assert scores["typos"]["keyboard_top1"] > 0.6
    bad = write("bad.csv", "왕,여왕,8\n왕,감자\n")
    assert "line 2" in kojamo("vectors", "evaluate", "--similarity", bad, fails=True)
