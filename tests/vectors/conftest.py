from random import Random

import pytest

from spacy_kojamo.files.vectors import load_vectors, save_vectors
from spacy_kojamo.vectors.training.settings import preset
from spacy_kojamo.vectors.training.train import train_vectors

TOPICS = [
    "사과 바나나 포도 수박 딸기 복숭아 참외 자두".split(),
    "기차 버스 택시 비행기 지하철 자전거 트럭 여객선".split(),
    "의사 간호사 병원 환자 수술 약국 감기 주사".split(),
]


@pytest.fixture(scope="session")
def topics():
    return TOPICS


@pytest.fixture(scope="session")
def corpus():
    """Each line keeps to one topic."""
    random = Random(0)
    return [
        " ".join(
            word + random.choice(["", "", "를", "에서"]) for word in random.choices(topic, k=8)
        )
        for topic in random.choices(TOPICS, k=1500)
    ]


@pytest.fixture(scope="session")
def own_model(corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("vectors")
    save_vectors(
        train_vectors(corpus, settings=preset("ch6+jm", dim=24, threads=1, sample=0)), folder
    )
    return folder


@pytest.fixture(scope="session")
def built_in():
    return load_vectors()
