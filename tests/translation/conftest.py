import pytest
import torch

from hf_kojamo.tokenization.training import train_tokenizer
from hf_kojamo.translation.building import new_model
from hf_kojamo.translation.training.settings import load_settings


@pytest.fixture(scope="session")
def tokenizers(pairs):
    texts = [text for pair in pairs for text in pair]
    sizes = {"korean_pieces": 900, "other_pieces": 700}
    return {mode: train_tokenizer(texts, mode=mode, **sizes) for mode in ("syllable", "jamo")}


@pytest.fixture(scope="session")
def tokenizer(tokenizers):
    return tokenizers["syllable"]


@pytest.fixture(scope="session")
def make_model(tokenizer):
    def make(**changes):
        torch.manual_seed(0)
        return new_model(tokenizer, **load_settings("tiny", changes).architecture()).eval()

    return make
