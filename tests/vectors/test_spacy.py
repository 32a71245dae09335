import pickle
import shutil
import unicodedata

import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin
from spacy.training import Example
from spacy.util import fix_random_seed, registry

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.files.vectors import load_vectors

TEXTS = ["은을 먹은 사람은 찌게를 먹었다.", "學校에서 뷁뷁 ㅋㅋㅋ 😀"]


def make(**config):
    nlp = spacy.blank("ko")
    nlp.add_pipe("jamo_vectors", config=config)
    return nlp


def vectors(docs):
    return np.array([token.vector for doc in docs for token in doc])


@pytest.fixture(scope="module")
def nlp():
    return make()


def test_tokens_words_and_docs(nlp, built_in):
    doc = nlp("밥을 먹었다")
    assert np.array_equal(vectors([doc]), built_in.batch(["밥", "-을", "먹다", "-었", "-다"]))
    assert np.array_equal(vectors([nlp(unicodedata.normalize("NFD", doc.text))]), vectors([doc]))
    assert np.array_equal(nlp.vocab["맛잇다"].vector, built_in["맛잇다"])
    assert doc[0].has_vector and not nlp("😀")[0].has_vector
    assert doc.similarity(nlp("식사를 했다")) > doc.similarity(nlp("주가가 떨어졌다"))


def test_nearest_neighbours(nlp):
    keys, rows, scores = nlp.vocab.vectors.most_similar(nlp("고양이")[0].vector[None], n=4)
    words = [nlp.vocab.strings[key] for key in keys[0]]
    assert words == ["고양이", *(word for word, _ in nlp.vocab.vectors.neighbours("고양이", 3))]
    assert scores[0, 0] == pytest.approx(1) and nlp.vocab.vectors.data[rows].shape[:2] == (1, 4)


def test_processes_and_docbin(nlp):
    expected = vectors(map(nlp, TEXTS))
    assert np.array_equal(vectors(nlp.pipe(TEXTS, n_process=2, batch_size=1)), expected)
    stored = DocBin().from_bytes(DocBin(docs=map(nlp, TEXTS)).to_bytes())
    assert np.array_equal(vectors(stored.get_docs(nlp.vocab)), expected)


@pytest.mark.parametrize("own", [False, True])
def test_a_saved_pipeline_stands_alone(own, own_model, tmp_path):
    copy = shutil.copytree(own_model, tmp_path / "model")
    nlp = make(path=str(copy) if own else None)
    expected = vectors(map(nlp, TEXTS))
    if own:
        assert np.array_equal(nlp.vocab["사과"].vector, load_vectors(own_model)["사과"])
    nlp.to_disk(tmp_path / "nlp")
    shutil.rmtree(copy)
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for again in (spacy.load(tmp_path / "nlp"), from_bytes, pickle.loads(pickle.dumps(nlp))):
        assert np.array_equal(vectors(map(again, TEXTS)), expected)


def test_a_missing_model_is_named():
    with pytest.raises(KojamoError, match="nowhere"):
        make(path="nowhere")("학교")


def tagger(nlp, embed):
    encode = {"@architectures": "spacy.MaxoutWindowEncoder.v2", "width": 16, "depth": 1}
    encode |= {"window_size": 1, "maxout_pieces": 2}
    tok2vec = {"@architectures": "spacy.Tok2Vec.v2", "embed": embed, "encode": encode}
    nlp.add_pipe(
        "tagger", config={"model": {"@architectures": "spacy.Tagger.v2", "tok2vec": tok2vec}}
    )


@pytest.mark.parametrize("static", [False, True])
def test_the_embedding_layer_learns_and_is_saved(static, own_model, topics, tmp_path):
    fix_random_seed(0)
    nlp = spacy.blank("xx")
    nlp.add_pipe("jamo_vectors", config={"path": str(own_model)})
    embed = {"@architectures": "kojamo.JamoEmbed.v1", "width": 16, "include_static_vectors": static}
    tagger(nlp, embed)
    endings = {"에서": "PLACE", "했다": "VERB"}
    examples = [
        Example.from_dict(nlp.make_doc(word + ending), {"tags": [tag]})
        for word in [*topics[0], *topics[1]]
        for ending, tag in endings.items()
    ]
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(30):
        nlp.update(examples, sgd=optimizer)
    nlp.to_disk(tmp_path)
    # The toy vectors alone tell the training words apart, so with them the endings are not learnt.
    words = ["사과에서", "사과했다"] if static else ["도서관에서", "공부했다"]
    docs = spacy.load(tmp_path).pipe(["", *words])
    assert [[token.tag_ for token in doc] for doc in docs] == [[], ["PLACE"], ["VERB"]]


def test_the_layer_takes_empty_docs():
    layer = registry.architectures.get("kojamo.JamoEmbed.v1")(8).initialize()
    assert layer.predict([spacy.blank("xx")("")])[0].shape == (0, 8)


def test_vectors_that_a_component_depends_on_are_not_replaced():
    nlp = spacy.blank("xx")
    nlp.vocab.set_vector("학교", np.ones(4, "f"))
    embed = {"@architectures": "spacy.MultiHashEmbed.v2", "width": 16, "attrs": ["NORM"]}
    tagger(nlp, embed | {"rows": [10], "include_static_vectors": True})
    with pytest.raises(KojamoError, match="tagger was trained on"):
        nlp.add_pipe("jamo_vectors")
