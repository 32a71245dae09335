"""One BPE vocabulary for both languages, with the Korean pieces last.

The decoder knows only the pieces before them, which keeps its softmax small. Korean pieces are
stored as conjoining jamo, so NFD text gets the same ids and no syllable falls back to bytes.
"""

import json
import re
from functools import cached_property
from typing import Any

from tokenizers import Tokenizer
from transformers import TokenizersBackend

from hf_kojamo.portable import Portable
from spacy_kojamo.core.hangul import normalize

JAMO = "\u1100-\u1112\u1161-\u1175\u11a8-\u11c2"
_KOREAN = re.compile(f"[{JAMO}]")


class JamoTokenizer(Portable, TokenizersBackend):
    # No __init__: with one, transformers rebuilds the backend and loses the normaliser.
    model_input_names = ["input_ids", "attention_mask"]  # noqa: RUF012

    @cached_property
    def target_vocab_size(self) -> int:
        return min(i for piece, i in self.get_vocab().items() if _KOREAN.search(piece))

    def _decode(self, *args: Any, **kwargs: Any) -> str:
        return normalize(super()._decode(*args, **kwargs))

    def convert_tokens_to_string(self, tokens: list[str]) -> str:
        return normalize(super().convert_tokens_to_string(tokens))

    def _switch_to_input_mode(self) -> None:
        if "_models" in self.__dict__:
            self._tokenizer.model = self._models[0]

    def _switch_to_target_mode(self) -> None:
        self._tokenizer.model = self._models[1]

    @cached_property
    def _models(self) -> tuple[Any, Any]:
        """The whole BPE model, and one that spells any Korean in a target as bytes."""
        whole = json.loads(self._tokenizer.to_str())
        model, size = whole["model"], self.target_vocab_size
        model["vocab"] = {piece: i for piece, i in model["vocab"].items() if i < size}
        model["merges"] = [pair for pair in model["merges"] if "".join(pair) in model["vocab"]]
        return self._tokenizer.model, Tokenizer.from_str(json.dumps(whole)).model
