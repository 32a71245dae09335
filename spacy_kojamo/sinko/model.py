"""The trained model, and its file: one .npz of plain arrays with a format version."""

import io
import json
import zipfile
import zlib
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from spacy_kojamo.core.errors import KojamoError, unreadable
from spacy_kojamo.core.packed import PackedLines
from spacy_kojamo.core.settings import check_format
from spacy_kojamo.sinko.characters import Characters
from spacy_kojamo.sinko.choice import Chooser, Network
from spacy_kojamo.sinko.context import WordVectors
from spacy_kojamo.sinko.lexicon import Lexicon
from spacy_kojamo.sinko.origin import Origin

FORMAT = 1
BUILT_IN = Path(__file__).parent.parent / "models" / "sinko.npz"

# Numbers are stored as bytes, in steps of this size.
_STEPS = {"frequency": 0.1, "support": 0.05, "difficulty": 1 / 252}
_VECTOR_LEVELS = 15  # 5 bits a number lose no accuracy, and the archive packs them
_SHAPE_STEP = 0.1
_PRIOR_SCALE = 60  # on the square root, which keeps 0.99 apart from 0.999


@dataclass
class Model:
    characters: Characters
    lexicon: Lexicon
    vectors: WordVectors
    origin: Origin
    chooser: Chooser
    meaning_network: Network  # chooses among the dictionary's meanings of one spelling

    def to_bytes(self) -> bytes:
        lexicon, chooser = self.lexicon, self.chooser
        used = np.append(0, lexicon.vector_rows[lexicon.vector_rows > 0])
        arrays: dict[str, Any] = {
            "format": np.array(FORMAT),
            "characters": _from_text(json.dumps(asdict(self.characters), ensure_ascii=False)),
            "forms": _from_text("\n".join(lexicon.forms)),
            "spellings": _from_text("\n".join(lexicon.spellings)),
            "sizes": lexicon.sizes,
            "listed": lexicon.listed,
            "tags": lexicon.tags,
            "prior": np.rint(np.sqrt(-lexicon.prior.clip(-16, 0)) * _PRIOR_SCALE).astype(np.uint8),
            "has_vector": lexicon.vector_rows > 0,
            "vector_keys": _from_text("\n".join(self.vectors.keys)),
            "roles": self.vectors.roles,
            "shape_weights": np.rint(self.origin.shape_weights / _SHAPE_STEP).astype(np.int8),
            "vector_weights": self.origin.vector_weights,
            "table": chooser.table,
            "hidden": chooser.network.hidden,
            "output": chooser.network.output,
            "meaning_hidden": self.meaning_network.hidden,
            "meaning_output": self.meaning_network.output,
            "vote": np.array(chooser.vote),
            **_quantise("vectors", self.vectors.vectors),
            **_quantise("sense_vectors", chooser.sense_vectors[used]),
        }
        for name, step in _STEPS.items():
            arrays[name] = np.rint(getattr(lexicon, name) / step).clip(0, 255).astype(np.uint8)
        file = io.BytesIO()
        np.savez_compressed(file, **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes, name: str) -> "Model":
        try:
            with np.lib.npyio.NpzFile(io.BytesIO(data), allow_pickle=False) as arrays:
                check_format(int(arrays["format"]), FORMAT, name)
                return cls._from_arrays(arrays)
        except KojamoError:
            raise
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError) as error:
            raise KojamoError(f"{name} is damaged or is not a sinko model") from error

    @classmethod
    def _from_arrays(cls, arrays: Any) -> "Model":
        has_vector = arrays["has_vector"]
        lexicon = Lexicon(
            forms=_to_text(arrays["forms"]).split("\n"),
            spellings=PackedLines(_to_text(arrays["spellings"])),
            sizes=arrays["sizes"],
            listed=arrays["listed"],
            tags=arrays["tags"],
            prior=-np.square(arrays["prior"] / np.float32(_PRIOR_SCALE)),
            vector_rows=has_vector.cumsum(dtype=np.int32) * has_vector,
            **{name: arrays[name] * np.float32(step) for name, step in _STEPS.items()},
        )
        keys = _to_text(arrays["vector_keys"]).split("\n")
        return cls(
            Characters(**json.loads(_to_text(arrays["characters"]))),
            lexicon,
            WordVectors(keys, _restore("vectors", arrays), arrays["roles"]),
            Origin(arrays["shape_weights"] * np.float32(_SHAPE_STEP), arrays["vector_weights"]),
            Chooser(
                arrays["table"],
                _restore("sense_vectors", arrays),
                Network(arrays["hidden"], arrays["output"]),
                float(arrays["vote"]),
            ),
            Network(arrays["meaning_hidden"], arrays["meaning_output"]),
        )


@cache
def built_in_model() -> Model:
    return load_model(BUILT_IN)


def load_model(path: str | Path | None = None) -> Model:
    if path is None:
        return built_in_model()
    try:
        return Model.from_bytes(Path(path).read_bytes(), str(path))
    except OSError as error:
        raise unreadable(f"the model {path}", error) from error


def _from_text(text: str) -> np.ndarray:
    # UTF-16 takes two bytes for a syllable or a Hanja, where UTF-8 takes three.
    return np.frombuffer(text.encode("utf-16-le"), np.uint8)


def _to_text(array: np.ndarray) -> str:
    return array.tobytes().decode("utf-16-le")


def _quantise(name: str, vectors: np.ndarray) -> dict[str, np.ndarray]:
    steps = np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-9) / _VECTOR_LEVELS
    return {name: np.rint(vectors / steps).astype(np.int8), f"{name}_steps": steps.astype("f2")}


def _restore(name: str, arrays: Any) -> np.ndarray:
    return arrays[name] * arrays[f"{name}_steps"].astype(np.float32)
