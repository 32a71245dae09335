"""Version 1 of the stored vectors, written out, so that no change can break it unnoticed."""

import json

import numpy as np
from safetensors.numpy import save_file

from spacy_kojamo.files.vectors import load_vectors


def test_a_model_folder(tmp_path):
    config = {"model_type": "kojamo_vectors", "format": 1, "rows": 3, "dim": 2, "quantized": True}
    vocabulary = {
        "format": 1,
        "ngrams": {"syllables": [1, 1], "jamo": None, "bracketed": False},
        "words": ["먹다", "경제"],
        "counts": [900, 1],
        "ngram_rows": {"\u1100\u1161\ufdd0": 2},
        "forms": {
            "spellings": {"經濟": 1},
            "stems": {"먹": [0, 900]},
            "endings": {"었다": [0, 0.5]},
        },
    }
    (tmp_path / "config.json").write_text(json.dumps(config))
    (tmp_path / "vocab.json").write_text(json.dumps(vocabulary))
    tensors = {"table": np.int8([[1, 2], [3, 4], [5, 6]]), "scales": np.float32([1, 2, 3])}
    save_file(tensors, tmp_path / "model.safetensors")
    vectors = load_vectors(tmp_path).batch(["먹었다", "經濟", "가"])
    assert vectors.tolist() == [[1, 2], [6, 8], [15, 18]]
