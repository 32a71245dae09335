import json
import shutil
import unicodedata

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from hf_kojamo import Translator
from hf_kojamo.metrics import paired_bootstrap, score
from hf_kojamo.translation.sentences import split_sentences, split_to_fit
from spacy_kojamo.core.errors import KojamoError

SENTENCES = ["비가 온다.", "우산을 샀다.", "집에 갔다."]


@pytest.fixture(scope="module")
def translator(small_model):
    return Translator.from_pretrained(small_model)


@pytest.mark.parametrize(
    "sentences",
    [
        SENTENCES,
        ["3.5% 올랐다!", "정말?", '"그래."', "그가 웃었다"],
        ["1. 첫째 항목은 2024. 3. 1. 시행한다.", "J. K. 롤링이 썼다."],
        ['"간다." 라고 말했다.', "끝"],
    ],
)
def test_sentences(sentences):
    assert split_sentences("  ".join(sentences) + " ") == sentences


@given(st.text('가다. ?"1a,고'), st.integers(1, 9))
def test_splitting_loses_nothing(line, size):
    sentences = split_sentences(line)
    parts = [part for s in sentences for part in split_to_fit(s, lambda text: len(text) <= size)]
    assert "".join(parts).replace(" ", "") == line.replace(" ", "")
    assert all(0 < len(part) <= size for part in parts)


def test_every_sentence_and_line_comes_out_in_order(translator):
    rain, umbrella, home = translator.translate(SENTENCES)
    assert "rain" in rain.lower() and "umbrella" in umbrella and "home" in home
    texts = [
        " ".join(SENTENCES),
        "",
        "  집에 갔다.\r\n\n3.14 😀\n비가 온다.\n",
        "비가 온다.우산을 샀다.",
    ]
    assert translator.translate(texts) == [
        f"{rain} {umbrella} {home}",
        "",
        f"  {home}\r\n\n3.14 😀\n{rain}\n",
        f"{rain} {umbrella}",
    ]
    assert translator.translate([unicodedata.normalize("NFD", "비가 온\u200b다.")]) == [rain]


class Echo:
    """An engine that gives its input back, or the same piece for ever on meeting `poison`."""

    target_language, max_length, longest_source = "en", 512, 20

    def __init__(self, poison=None):
        self.poison = poison

    def __call__(self, sources, search):
        assert max(map(len, sources)) <= self.longest_source
        return [[300] * search.limit if self.poison in ids else ids[:-1] for ids in sources]


def test_a_sentence_of_any_length_is_translated_whole(tokenizer):
    for text in (" ".join(f"사과 {i}개와" for i in range(300)), "사과나무" * 500):
        [output] = Translator(Echo(), tokenizer).translate([text])
        assert output.replace(" ", "") == text.replace(" ", "")


def test_what_the_source_repeats_may_be_repeated(tokenizer):
    class Stutter(Echo):
        def __call__(self, sources, search):
            return [ids[:-1] * (1 if search.no_repeat else 2) for ids in sources]

    texts = ["오늘은 비가 많이 온다", "100,000원"]
    assert Translator(Stutter(), tokenizer).translate(texts) == [texts[0], f"{texts[1]} {texts[1]}"]


def test_a_translation_that_stops_early_is_tried_again(tokenizer):
    class Terse(Echo):
        def __call__(self, sources, search):
            return [ids[:-1] if search.reward > 1 else ids[:1] for ids in sources]

    assert Translator(Terse(), tokenizer).translate(["오늘은 비가 온다"]) == ["오늘은 비가 온다"]


def test_an_output_that_never_ends_is_reported(tokenizer, caplog):
    translator = Translator(Echo(tokenizer("집").input_ids[-2]), tokenizer)
    assert translator.translate(["우리 집"]) == ["우리 집"]
    assert "could not translate this, so it is copied: 집" in caplog.text


def test_bad_input(translator):
    with pytest.raises(KojamoError, match="list of texts"):
        translator.translate("비가 온다.")
    with pytest.raises(KojamoError, match="position 2"):
        translator.translate(["학교\ud800에"])


def test_exports_translate_alike(translator, small_model, kojamo, tmp_path, python):
    kojamo("mt", "export", small_model, tmp_path, "--quantization", "float32")
    expected = translator.translate(SENTENCES)
    assert Translator.from_pretrained(tmp_path / "ctranslate2").translate(SENTENCES) == expected
    code = f"""
import json, sys
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
tokenizer = AutoTokenizer.from_pretrained("marian")
model = AutoModelForSeq2SeqLM.from_pretrained("marian")
ids = model.generate(**tokenizer({SENTENCES}, padding=True, return_tensors="pt"))
print(json.dumps(tokenizer.batch_decode(ids, skip_special_tokens=True)))
assert "hf_kojamo" not in sys.modules"""
    assert json.loads(python("-c", code, cwd=tmp_path)) == expected
    kojamo("mt", "export", small_model, tmp_path)
    assert "rain" in Translator.from_pretrained(tmp_path / "ctranslate2").translate(SENTENCES)[0]


def test_the_command_keeps_lines(translator, small_model, kojamo, write, tmp_path):
    path = write("a.txt", "비가 온다.\r\n\r\n집에 갔다.", "cp949")
    expected = translator.translate(["비가 온다.\n\n집에 갔다.\n"])[0]
    assert kojamo("translate", "--model", small_model, path) == expected
    kojamo("translate", "--model", small_model, path, "-o", tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text() == expected
    assert "also an input" in kojamo(
        "translate", "--model", small_model, path, "-o", path, fails=True
    )


def test_a_missing_or_damaged_model_gets_one_line(kojamo, small_model, tmp_path):
    assert "opus-mt-ko-en" in kojamo("translate", fails=True)
    assert "not a folder" in kojamo("translate", "--model", tmp_path / "none", fails=True)
    assert "no config.json" in kojamo("translate", "--model", tmp_path, fails=True)
    copy = shutil.copytree(small_model, tmp_path / "copy")
    (copy / "model.safetensors").write_bytes(b"damaged")
    assert "cannot open the model" in kojamo("translate", "--model", copy, fails=True)


def test_the_component_saves_its_model(translator, small_model, tmp_path):
    copy = shutil.copytree(small_model, tmp_path / "copy")
    nlp = spacy.blank("ko")
    with pytest.raises(KojamoError, match="choose a translation model"):
        nlp.add_pipe("jamo_translator")
    nlp.add_pipe("jamo_translator", config={"model": str(copy)})
    expected = translator.translate(SENTENCES)
    assert nlp(SENTENCES[0])._.translation == expected[0]
    assert [d._.translation for d in nlp.pipe(SENTENCES, n_process=2, batch_size=1)] == expected
    nlp.to_disk(tmp_path / "nlp")
    shutil.rmtree(copy)
    assert [doc._.translation for doc in spacy.load(tmp_path / "nlp").pipe(SENTENCES)] == expected


def test_scores_and_their_signatures(pairs):
    references = [english for _, english in pairs[:50]]
    scores = score(references, references, "en")
    assert round(scores["bleu"]) == scores["chrf"] == 100 and "tok:13a" in scores["bleu_signature"]
    chinese = score(["今天下雨了吗"], ["今天下雨了"], "zh")
    assert chinese["bleu"] > 70 and "tok:zh" in chinese["bleu_signature"]
    assert paired_bootstrap(references[::-1], references, references, "en")["bleu"] < 0.01
    assert paired_bootstrap(references, references, references, "en") == {"bleu": 1, "chrf": 1}


@pytest.mark.parametrize("text", ["우산을 샀다.", "집에 갔다.", "밥을 먹었다."])
def test_the_sample_reads_a_short_sentence_as_a_sentence(translator, text):
    assert translator.translate([text])[0].startswith("I ")


def test_evaluate(kojamo, small_model, pairs, write):
    path = write("a.tsv", "".join(f"{k}\t{e}\n" for k, e in pairs[:12]) + "빈 줄\t\n")
    command = ["mt", "evaluate", small_model, path, "--json", "--beams", 1]
    clean = json.loads(kojamo(*command, "--baseline", small_model))[str(path)]
    assert (clean["pairs"], clean["dropped"], clean["bleu_p"]) == (12, 1, 1)
    assert json.loads(kojamo(*command, "--typos", 0.8))[str(path)]["chrf"] < clean["chrf"]
    assert json.loads(kojamo(*command, "--limit", 3))[str(path)]["pairs"] == 3
