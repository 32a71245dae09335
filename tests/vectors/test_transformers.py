import json
from random import Random

import numpy as np
import pytest
import spacy
import torch
from transformers import (
    AutoModel,
    AutoModelForSequenceClassification,
    AutoTokenizer,
    Trainer,
    TrainingArguments,
)

import hf_kojamo
from spacy_kojamo.files.vectors import load_vectors

TEXTS = ["사과 맛잇다 😀 먹었다 經濟 <pad> 바나나맛우유", "", "ㅋㅋㅋ"]


@pytest.mark.parametrize("own", [False, True])
def test_the_same_vectors_as_spacy(own, own_model, tmp_path):
    folder = own_model if own else hf_kojamo.BUILT_IN_VECTORS
    nlp = spacy.blank("ko")
    nlp.add_pipe("jamo_vectors", config={"path": str(folder)})
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder)
    output = model(**tokenizer(TEXTS, padding=True, return_tensors="pt"))
    assert output.word_mask.sum(1).tolist() == [7, 0, 1]
    expected = np.array([nlp.vocab[word].vector for word in " ".join(TEXTS).split()])
    np.testing.assert_allclose(output.last_hidden_state[output.word_mask], expected, atol=1e-5)
    np.testing.assert_allclose(output.pooler_output[0], expected[:7].mean(0), atol=1e-5)
    for part in (model, tokenizer):
        part.save_pretrained(tmp_path)
    assert np.array_equal(load_vectors(tmp_path).data, nlp.vocab.vectors.table.data)


def test_remote_code_needs_no_import(own_model, python):
    code = """
from transformers import AutoModel, AutoTokenizer
tokenizer = AutoTokenizer.from_pretrained(".", trust_remote_code=True)
model = AutoModel.from_pretrained(".", trust_remote_code=True)
print(model(**tokenizer("사괴", return_tensors="pt")).pooler_output[0].tolist())"""
    vector = json.loads(python("-c", code, cwd=own_model))
    np.testing.assert_allclose(vector, load_vectors(own_model)["사괴"], atol=1e-5)


@pytest.fixture
def reviews(topics):
    random = Random(0)
    return [(" ".join(random.choices(topics[i % 2], k=1 + i % 5)), i % 2) for i in range(640)]


def test_the_classifier_trains_through_trainer(own_model, reviews, tmp_path):
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(own_model)
    model = AutoModelForSequenceClassification.from_pretrained(own_model)
    assert (model.lstm.hidden_size, model.lstm.num_layers, model.dropout.p) == (300, 1, 0.5)
    rows = [{**tokenizer(text), "label": label} for text, label in reviews]
    settings = {"max_steps": 20, "learning_rate": 0.01, "weight_decay": 0.1, "use_cpu": True}
    trainer = Trainer(
        model,
        TrainingArguments(tmp_path, **settings),
        train_dataset=rows,
        processing_class=tokenizer,
    )
    trainer.train()
    trainer.save_model(tmp_path / "done")
    loaded = AutoModelForSequenceClassification.from_pretrained(tmp_path / "done")
    together = loaded(
        **tokenizer(["포도", "택시 기차 버스"], padding=True, return_tensors="pt")
    ).logits
    assert together.argmax(1).tolist() == [0, 1]
    torch.testing.assert_close(
        loaded(**tokenizer("포도", return_tensors="pt")).logits, together[:1]
    )
    assert np.array_equal(load_vectors(tmp_path / "done").data, load_vectors(own_model).data)


def test_the_sentiment_command(kojamo, own_model, reviews, write):
    path = write("r.tsv", "id\tdocument\tlabel\n" + "".join(f"1\t{t}!\t{y}\n" for t, y in reviews))
    command = ["vectors", "evaluate", "--model", own_model, "--json", "--sentiment", path, path]
    scores = json.loads(kojamo(*command, path))["sentiment"]
    assert list(scores) == ["accuracy", "precision", "recall", "f1"] and min(scores.values()) > 0.9
    assert "line 2" in kojamo(*command, write("bad.tsv", "좋다\t1\n싫다\t별로\n"), fails=True)
