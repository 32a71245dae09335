import gzip
import json
import unicodedata

import numpy as np
import pytest

from spacy_kojamo.files.vectors import load_vectors
from spacy_kojamo.vectors.training.settings import PRESETS, preset
from spacy_kojamo.vectors.training.train import train_vectors

QUICK = ["--preset", "jm", "--dim", 8, "--epochs", 1, "--threads", 1]


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_finds_the_topics(name, corpus, topics):
    table = train_vectors(corpus, settings=preset(name, dim=24, threads=2, sample=0))
    for topic, other in zip(topics, topics[1:] + topics[:1], strict=True):
        assert table.similarity(topic[0], topic[1]) > table.similarity(topic[0], other[1]) + 0.2
    if name == "sg":
        assert "바나나맛" not in table and not table["바나나맛"].any()
    else:
        assert table.similarity("바나나맛", "포도") > table.similarity("바나나맛", "택시")
    if name == "default":
        assert table.similarity("病院에서", "병원") == pytest.approx(1)


def test_one_thread_and_a_seed_repeat_exactly(corpus):
    first, again, other = (
        train_vectors(iter(corpus), settings=preset("ch4+jm", dim=10, threads=1, seed=seed)).data
        for seed in (1, 1, 2)
    )
    assert np.array_equal(first, again) and not np.array_equal(first, other)


def test_every_form_of_a_corpus_gives_the_same_model(kojamo, corpus, write, tmp_path):
    text = "\n".join(corpus)
    (tmp_path / "set").mkdir()
    write("set/train.jsonl", "".join(json.dumps({"text": line}) + "\n" for line in corpus))
    sources = [
        write("a.txt", text),
        write("b.txt", text.replace("\n", " \r\n"), "cp949"),
        write("c.txt", unicodedata.normalize("NFD", text), "utf-16"),
        write("d.txt.gz", gzip.compress(text.encode("utf-8-sig"))),
        f"hf:{tmp_path / 'set'}",
    ]
    models = set()
    for source in sources:
        kojamo("vectors", "train", source, tmp_path / "out", *QUICK)
        models.add((tmp_path / "out/model.safetensors").read_bytes())
    assert len(models) == 1


def test_a_corpus_on_one_line_loses_no_word(kojamo, corpus, write, tmp_path):
    text = " ".join(corpus * 50)
    kojamo("vectors", "train", write("a.txt", text), tmp_path / "out", *QUICK)
    assert sum(load_vectors(tmp_path / "out").index.counts) == len(text.split())


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("\n \n", [], "empty"),
        ("사과 배 감", [], "too small"),
        (None, ["--dim", 0], "dim must be"),
        (None, ["--rate", "nan"], "rate must be"),
        (None, ["--rate", 1, "--negatives", 100, "--window", 50, "--sample", 0], "diverged"),
    ],
)
def test_a_failed_run_leaves_the_old_model(kojamo, corpus, write, tmp_path, text, options, message):
    good, out = write("good.txt", "\n".join(corpus)), tmp_path / "out"
    kojamo("vectors", "train", good, out, *QUICK)
    before = {path: path.read_bytes() for path in out.iterdir()}
    bad = good if text is None else write("bad.txt", text)
    assert message in kojamo("vectors", "train", bad, out, *QUICK, *options, fails=True)
    assert {path: path.read_bytes() for path in out.iterdir()} == before


def test_settings_that_cannot_fit_are_refused(kojamo, corpus, write, tmp_path, monkeypatch):
    import psutil

    little = psutil.virtual_memory()._replace(available=1_000_000)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: little)
    command = ["vectors", "train", write("a.txt", "\n".join(corpus)), tmp_path / "out"]
    assert "GB of memory" in kojamo(*command, *QUICK, "--dim", 10_000, fails=True)
    assert "something else" in kojamo(*command[:3], tmp_path, fails=True)


def test_a_model_can_be_shrunk(kojamo, corpus, write, tmp_path):
    command = ["vectors", "train", write("a.txt", "\n".join(corpus)), *QUICK, "--dim", 3000]
    kojamo(*command[:3], tmp_path / "full", *command[3:])
    kojamo(*command[:3], tmp_path / "small", *command[3:], "--megabytes", 0.5)
    assert sum(path.stat().st_size for path in (tmp_path / "small").iterdir()) <= 500_000
    full, small = (load_vectors(tmp_path / name)["사과"] for name in ("full", "small"))
    assert np.abs(full - small).max() < np.abs(full).max() / 100


def test_the_grid_has_sixteen_cells(kojamo, corpus, write):
    ratings = write("r.csv", "사과,포도,9\n사과,택시,1\n의사,병원,8\n")
    command = ["vectors", "grid", write("a.txt", "\n".join(corpus)), "--similarity", ratings]
    rows = kojamo(*command, *QUICK[2:]).splitlines()[2:]
    assert len([float(cell) for row in rows for cell in row.split("|")[2:-1]]) == 16
