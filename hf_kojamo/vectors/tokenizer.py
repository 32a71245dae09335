"""Words between spaces, as the rows of the vector table that each one is the mean of."""

from functools import cached_property
from pathlib import Path
from typing import Any

from transformers import PreTrainedTokenizer

from hf_kojamo.portable import Portable
from spacy_kojamo.files.vectors import VOCABULARY, index_from_json, index_to_json

# A row's id is its number plus FIRST_ROW. WORD opens each word.
PAD, WORD, FIRST_ROW = 0, 1, 2
_MARKS = ["<pad>", "<word>"]


class JamoVectorsTokenizer(Portable, PreTrainedTokenizer):
    """A known word is one id after its mark; an unseen word is the ids of its parts."""

    vocab_files_names = {"vocab_file": VOCABULARY}  # noqa: RUF012
    model_input_names = ["input_ids", "attention_mask"]  # noqa: RUF012

    def __init__(self, vocab_file: str, **kwargs: Any) -> None:
        self.index = index_from_json(Path(vocab_file).read_bytes(), vocab_file)
        settings = {"pad_token": _MARKS[PAD], "special_tokens_pattern": "none"}
        super().__init__(**kwargs | settings | {"split_special_tokens": True})

    @property
    def vocab_size(self) -> int:
        return len(self._names)

    def get_vocab(self) -> dict[str, int]:
        return dict(self._ids)

    def convert_tokens_to_string(self, tokens: list[str]) -> str:
        """Only known words come back as they were."""
        return " ".join(token.strip() for token in tokens if token != _MARKS[WORD])

    def save_vocabulary(
        self, save_directory: str, filename_prefix: str | None = None
    ) -> tuple[str]:
        path = Path(save_directory, f"{filename_prefix}-" * bool(filename_prefix) + VOCABULARY)
        path.write_bytes(index_to_json(self.index))
        return (str(path),)

    def _tokenize(self, text: str, **_: Any) -> list[str]:
        tokens = []
        for word in text.split():
            tokens += [_MARKS[WORD], *(self._names[FIRST_ROW + r] for r in self.index.rows(word))]
        return tokens

    def _convert_token_to_id(self, token: str) -> int:
        return self._ids.get(token, PAD)

    def _convert_id_to_token(self, index: int) -> str:
        return self._names[index]

    @cached_property
    def _names(self) -> list[str]:
        """A word has a space before it, so that it can never be taken for a mark or an n-gram."""
        ngrams = {row: ngram for ngram, row in self.index.ngram_rows.items()}
        words = [f" {word}" for word in self.index.words]
        return [*_MARKS, *words, *(f"##{ngrams[row]}" for row in sorted(ngrams))]

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {name: i for i, name in enumerate(self._names)}
