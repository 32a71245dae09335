import json

import pytest

MIXED = """\
우리 공방은 옻칠 의사(衣笥)를 만든다.
장롱 옆에 옻칠 의사(衣笥)를 놓고 옷을 넣었다.
할머니의 비단옷은 낡은 의사(衣笥)에 들어 있다.

靑雲學堂에서 雲篆을 배운다.
"""


def hanja(nlp, text):
    return "".join(word.hanja or "" for word in nlp(text)._.sinko)


def test_a_model_learns_from_the_users_text(kojamo, write, tmp_path, nlp, make_nlp):
    kojamo("sinko", "train", write("mine.txt", MIXED, "utf-16"), "-o", tmp_path / "mine.npz")
    own = make_nlp(model=str(tmp_path / "mine.npz"))
    for text, learnt in [
        ("옻칠 의사에 옷을 넣었다.", "衣笥"),
        ("운전을 배운다. 운전(雲篆)", "雲篆"),
    ]:
        assert learnt in hanja(own, text)
    assert "衣笥" not in hanja(nlp, "옻칠 의사에 옷을 넣었다.")
    assert hanja(own, "청운학당에 간다.") == "靑雲學堂"
    assert hanja(own, "병원에서 의사가 환자를 치료했다.") == "病院醫師患者治療"


def test_evaluate_gives_the_figures(kojamo, write):
    rows = [
        {"text": "의사가 학생을 본다", "spans": [[0, 2, "醫師"], [4, 6, "學牲"]], "complete": True},
        {"text": "학교에 간다", "spans": [], "complete": True},
        {"text": "새 구두를 신었다", "spans": [], "not_sino": [[2, 4]]},
    ]
    path = write("gold.jsonl", "".join(json.dumps(row) + "\n" for row in rows))
    [figures] = json.loads(kojamo("sinko", "evaluate", path, "--json")).values()
    assert 0.3 < figures.pop("calibration") < 0.7  # sure of two words, right on one
    assert figures == pytest.approx(
        {"characters": 3 / 4, "homographs": 1, "detection": 8 / 10, "sentences": 2 / 3, "native": 1}
    )


def test_the_built_in_model_is_accurate_on_held_out_text(kojamo, root):
    path = root / "assets/eval/present-day.txt"
    [figures] = json.loads(kojamo("sinko", "evaluate", path, "--complete", "--json")).values()
    assert figures["characters"] > 0.96 and figures["homographs"] > 0.9
    assert figures["detection"] > 0.98 and figures["calibration"] < 0.03


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train", "-o", "out.npz"], "give text"),
        (["train", "plain.txt", "-o", "out.npz"], "plain.txt has no Hanja"),
        (["train", "plain.txt", "-o", "plain.txt"], "also an input"),
        (["train", "--data", ".", "-o", "out.npz"], "lacks lexicon/"),
        (["evaluate", "plain.txt"], "plain.txt has no Hanja"),
        (["evaluate", "bad.jsonl"], "bad.jsonl, line 2"),
    ],
)
def test_bad_input_gets_one_line(kojamo, write, tmp_path, monkeypatch, arguments, message):
    write("plain.txt", "한글만 있다.")
    write("bad.jsonl", '{"text": "학교", "spans": []}\n{"text": "학교", "spans": [[0, 5, "學校"]]}')
    monkeypatch.chdir(tmp_path)
    assert message in kojamo("sinko", *arguments, fails=True)
    assert not (tmp_path / "out.npz").exists()
