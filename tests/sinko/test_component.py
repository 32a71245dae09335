import json
import pickle
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_kojamo import KojamoError
from spacy_kojamo.sinko.model import BUILT_IN

TEXT = "증인이 법정에서 위증을 했고 회의가 시작됐다."


def python(script, *arguments):
    return subprocess.run(
        [sys.executable, script, *arguments],
        check=True,
        capture_output=True,
        text=True,
        timeout=180,
    ).stdout


def test_it_works_after_a_whitespace_tokenizer(nlp):
    other = spacy.blank("ko", config={"nlp": {"tokenizer": {"@tokenizers": "spacy.Tokenizer.v1"}}})
    tokenizer = other.tokenizer
    other.add_pipe("sinko_detector")
    doc = other(TEXT)
    assert other.tokenizer is tokenizer
    assert doc._.sinko == nlp(TEXT)._.sinko
    assert (doc.spans["sinko"][0].text, doc._.sinko[0].text) == ("증인이", "증인")


def test_words_survive_docbin(nlp):
    doc = nlp(TEXT)
    [copy] = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.blank("xx").vocab)
    assert copy._.sinko == doc._.sinko
    assert copy._.sinko[0].characters[0].meaning == "증거"
    assert [span.label_ for span in copy.spans["sinko"]] == [word.hanja for word in doc._.sinko]


def test_merged_docs_do_not_pretend_to_have_no_words(nlp):
    merged = Doc.from_docs([nlp(TEXT), nlp(TEXT)], exclude=["user_data"])
    with pytest.raises(KojamoError, match="again"):
        merged._.sinko  # noqa: B018
    assert len(nlp(merged)._.sinko) == 2 * len(nlp(TEXT)._.sinko)


def test_displacy_shows_the_hanja(nlp):
    assert "僞證" in spacy.displacy.render(nlp(TEXT), style="span", options={"spans_key": "sinko"})


def test_a_saved_pipeline_needs_none_of_its_files(make_nlp, write, tmp_path):
    files = {
        "known_words": write("known.txt", "위증\n"),
        "user_lexicon": write("mine.csv", "회의,懷疑\n"),
        "model": write("model.npz", BUILT_IN.read_bytes()),
    }
    nlp = make_nlp(reader_level=2, **{name: str(path) for name, path in files.items()})
    expected = nlp(TEXT)._.sinko
    nlp.to_disk(tmp_path / "saved")
    pickled = pickle.dumps(nlp)
    for path in files.values():
        path.unlink()
    assert spacy.load(tmp_path / "saved")(TEXT)._.sinko == expected
    assert pickle.loads(pickled)(TEXT)._.sinko == expected
    assert "懷疑" in [word.hanja for word in expected]


def test_a_pipeline_from_a_later_release_is_refused(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    (tmp_path / "sinko_detector/settings.json").write_text('{"format": 2}')
    with pytest.raises(KojamoError, match="upgrade kojamo"):
        spacy.load(tmp_path)


def test_spacy_package_makes_a_loadable_pipeline(make_nlp, tmp_path):
    make_nlp(known_words=["위증"]).to_disk(tmp_path / "saved")
    (tmp_path / "out").mkdir()
    spacy.cli.package(tmp_path / "saved", tmp_path / "out", create_sdist=False)
    [meta] = (tmp_path / "out").glob("*/meta.json")
    assert any(need.startswith("kojamo") for need in json.loads(meta.read_text())["requirements"])
    [config] = (tmp_path / "out").glob("*/*/*/config.cfg")
    assert not spacy.load(config.parent)("위증")._.sinko[0].hard


def test_processes_give_the_same_result(write):
    script = """
import multiprocessing, spacy

def view(docs):
    return [([(t.text, t._.morphemes) for t in doc], doc._.sinko) for doc in docs]

if __name__ == "__main__":
    nlp = spacy.blank("ko")
    nlp.add_pipe("sinko_detector")
    nlp.tokenizer.add_user_word("사과나무학교")
    texts = ["사과나무학교에서 회의를 했다.", "증인이 위증을 했다."] * 3
    expected = view(nlp.pipe(texts))
    for method in {"fork", "spawn"} & set(multiprocessing.get_all_start_methods()):
        multiprocessing.set_start_method(method, force=True)
        assert view(nlp.pipe(texts, n_process=2, batch_size=2)) == expected, method
    print(expected[0][0][0][0])
"""
    assert python(write("run.py", script)).strip() == "사과나무학교"


def test_other_languages_load_nothing_heavy(write):
    script = """
import sys, spacy
spacy.blank("en")
print([name for name in ("kiwipiepy", "numba", "spacy_kojamo.sinko.model") if name in sys.modules])
"""
    assert python(write("run.py", script)).strip() == "[]"


def test_the_scorer_reports_the_figures(nlp):
    reference = nlp.make_doc("의사가 학생을 보고 새 구두를 신었다")
    labels = [(0, 2, "醫師"), (4, 6, "學牲"), (13, 15, "NATIVE")]
    reference.spans["sinko"] = [reference.char_span(*label) for label in labels]
    scores = nlp.evaluate([Example(nlp.make_doc(reference.text), reference)])
    assert {name: value for name, value in scores.items() if name.startswith("sinko")} == {
        "sinko_characters": 0.75,
        "sinko_homographs": 1.0,
        "sinko_detection": 1.0,
        "sinko_sentences": 1.0,
        "sinko_native": 1.0,
    }


def test_a_doc_made_by_hand_is_read_too(nlp):
    assert nlp(Doc(nlp.vocab, words=["위증을", "했다"]))._.sinko[0].hanja == "僞證"


@pytest.mark.parametrize("level", [-1, 8])
def test_a_bad_level_is_refused(make_nlp, level):
    with pytest.raises(KojamoError, match="from 0 to 7"):
        make_nlp(reader_level=level)


@pytest.mark.parametrize("setting", ["model", "known_words", "user_lexicon"])
def test_a_missing_file_is_named(make_nlp, setting):
    with pytest.raises(KojamoError, match="nowhere"):
        make_nlp(**{setting: "nowhere"})(TEXT)


def test_a_damaged_model_is_refused(make_nlp, write):
    whole = BUILT_IN.read_bytes()
    middle = len(whole) // 2
    for data in (b"", b"text", whole[:middle], whole[:middle] + b"x" * 64 + whole[middle + 64 :]):
        with pytest.raises(KojamoError, match="damaged"):
            make_nlp(model=str(write("model.npz", data)))


def test_the_built_in_model_is_small():
    assert BUILT_IN.stat().st_size <= 20_000_000
