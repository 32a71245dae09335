"""Annotate batches of rows, as `datasets.map` and Ray Data's `map_batches` hand them over."""

import json
import os
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.reader.jsonl import word_fields
from spacy_kojamo.sinko.detector import Detector


class Annotator:
    """Adds the column `sinko` to a batch: each text's words as JSON, as in `annotate`'s JSONL.

    It holds only settings, so it is cheap to send to workers, and each loads the model once.
    `settings` are those of `sinko_detector`. JSON keeps the column's type the same in every batch,
    also one with no words or no definitions.
    """

    def __init__(self, column: str = "text", **settings: Any) -> None:
        self.column, self.settings = column, json.dumps(settings, sort_keys=True, default=_plain)

    def __call__(self, batch: Mapping[str, Any]) -> dict[str, Any]:
        if self.column not in batch:
            raise KojamoError(f"there is no column {self.column}: there are {', '.join(batch)}")
        texts = batch[self.column]
        if isinstance(texts, str):
            raise KojamoError("Annotator takes batches: use map(..., batched=True) or map_batches")
        if not all(text is None or isinstance(text, str) for text in texts):
            raise KojamoError(f"the column {self.column} does not hold text")
        found = _detector(self.settings).find(text or "" for text in texts)
        rows = [json.dumps([*map(word_fields, words)], ensure_ascii=False) for words in found]
        return {**batch, "sinko": rows}


def _plain(value: Any) -> Any:
    return os.fspath(value) if isinstance(value, os.PathLike) else sorted(value)


@lru_cache(maxsize=4)
def _detector(settings: str) -> Detector:
    return Detector.load(**json.loads(settings))
