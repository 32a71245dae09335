"""A vector model's folder. It is also a checkpoint that transformers opens."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from spacy_kojamo.core.errors import KojamoError, unreadable
from spacy_kojamo.core.ngrams import NGrams
from spacy_kojamo.core.readings import Forms
from spacy_kojamo.core.settings import read_settings
from spacy_kojamo.core.vector_index import VectorIndex
from spacy_kojamo.core.vector_table import VectorTable
from spacy_kojamo.files.output import check_model_folder, replacing_files
from spacy_kojamo.files.remote_code import SHIM_FILE, SHIM_SOURCE, auto_map

FORMAT = 1
MODEL_TYPE = "kojamo_vectors"
BUILT_IN = Path(__file__).parents[1] / "models" / "vectors"
CONFIG, WEIGHTS, VOCABULARY = "config.json", "model.safetensors", "vocab.json"
AUTO_MAP = auto_map(
    AutoConfig="JamoVectorsConfig",
    AutoModel="JamoVectorsModel",
    AutoModelForSequenceClassification="JamoVectorsForSequenceClassification",
)
_TOKENIZER = {
    "tokenizer_class": "JamoVectorsTokenizer",
    "auto_map": auto_map(AutoTokenizer="JamoVectorsTokenizer"),
}


def load_vectors(folder: str | Path | None = None) -> VectorTable:
    """The built-in vectors, or those in `folder`."""
    folder = BUILT_IN if folder is None else Path(folder)
    try:
        files = {name: (folder / name).read_bytes() for name in (CONFIG, WEIGHTS, VOCABULARY)}
    except OSError as error:
        raise unreadable(error.filename, error) from error
    return from_files(files, str(folder))


def save_vectors(table: VectorTable, folder: str | Path) -> None:
    check_model_folder(Path(folder), MODEL_TYPE)
    with replacing_files(Path(folder)) as partial:
        for name, data in to_files(table).items():
            (partial / name).write_bytes(data)


def to_files(table: VectorTable) -> dict[str, bytes]:
    rows, dim = table.data.shape
    about = {"quantized": False, **table.about}
    data, scales = np.ascontiguousarray(table.data), np.ones(rows, np.float32)
    if about["quantized"]:
        data, scales = quantize(data)
    config = {"model_type": MODEL_TYPE, "format": FORMAT, "rows": rows, "dim": dim, **about}
    return {
        CONFIG: json.dumps(config | {"auto_map": AUTO_MAP}, indent=2).encode(),
        WEIGHTS: save({"table": data, "scales": scales}, {"format": "pt"}),
        VOCABULARY: index_to_json(table.index),
        "tokenizer_config.json": json.dumps(_TOKENIZER, indent=2).encode(),
        SHIM_FILE: SHIM_SOURCE.encode(),
    }


def from_files(files: Mapping[str, bytes], name: str) -> VectorTable:
    if MODEL_TYPE.encode() not in files[CONFIG]:
        raise KojamoError(f"{name} is not a model of kojamo's word vectors, or is damaged")
    config = read_settings(files[CONFIG], FORMAT, name)
    index = index_from_json(files[VOCABULARY], name)
    with _damage(name):
        tensors = {key.removeprefix("vectors."): v for key, v in load(files[WEIGHTS]).items()}
        data = tensors["table"].astype(np.float32, copy=False)
        data *= tensors["scales"][:, None]
        last = max(len(index.words) - 1, max(index.ngram_rows.values(), default=0))
        if data.shape != (config["rows"], config["dim"]) or last >= len(data):
            raise ValueError("its files do not belong together")
        if not np.isfinite(data.sum()):
            raise ValueError("it holds values that are not numbers")
    return VectorTable(
        index, data, {k: config[k] for k in ("quantized", "training") if k in config}
    )


def quantize(data: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One byte a value, and a scale for each row. Doing it again changes nothing."""
    scales = (np.abs(data).max(1) / 127).astype(np.float16).astype(np.float32).clip(min=2.0**-14)
    return np.rint(data / scales[:, None]).clip(-127, 127).astype(np.int8), scales


def index_to_json(index: VectorIndex) -> bytes:
    content = {
        "format": FORMAT,
        "ngrams": asdict(index.ngrams),
        "words": index.words,
        "counts": index.counts,
        "ngram_rows": index.ngram_rows,
        "forms": index.forms and vars(index.forms),
    }
    return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()


def index_from_json(data: bytes, name: str) -> VectorIndex:
    content: dict[str, Any] = read_settings(data, FORMAT, name)
    with _damage(name):
        spec = content["ngrams"]
        spec |= {level: tuple(spec[level]) for level in ("syllables", "jamo") if spec[level]}
        forms = content["forms"] and Forms(**content["forms"])
        words, counts = content["words"], content["counts"]
        return VectorIndex(words, counts, NGrams(**spec), content["ngram_rows"], forms)


@contextmanager
def _damage(name: str) -> Iterator[None]:
    try:
        yield
    except (SafetensorError, KeyError, TypeError, ValueError, AttributeError, IndexError) as error:
        raise KojamoError(f"{name} is damaged: {error}") from error
