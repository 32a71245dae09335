"""The two ways to run a model: transformers' `generate`, and CTranslate2."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

import torch
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from spacy_kojamo.core.errors import needs_extra
from spacy_kojamo.core.settings import read_settings

CTRANSLATE2_SETTINGS = "kojamo.json"
CTRANSLATE2_FORMAT = 1


class Search(NamedTuple):
    beams: int
    limit: int  # the most pieces in a translation
    no_repeat: int = 0  # no run of this many pieces comes twice
    reward: float = 1.0  # the length penalty


class Engine(Protocol):
    target_language: str
    max_length: int  # pieces, on either side
    longest_source: int  # pieces; the model has not seen longer sentences

    def __call__(self, sources: Sequence[list[int]], search: Search) -> list[list[int]]:
        """Each translation's ids, without the end mark."""


class Transformers:
    def __init__(self, model: PreTrainedModel) -> None:
        self.model = model.eval()
        self.target_language = getattr(model.config, "target_language", "en")
        self.max_length = model.config.max_position_embeddings
        trained_on = getattr(model.config, "longest_source", 200)
        self.longest_source = min(trained_on, self.max_length // 2)

    @torch.inference_mode()
    def __call__(self, sources: Sequence[list[int]], search: Search) -> list[list[int]]:
        beams, limit, no_repeat, reward = search
        pad, end = self.model.config.pad_token_id, self.model.config.eos_token_id
        rows = [torch.tensor(ids) for ids in sources]
        ids = torch.nn.utils.rnn.pad_sequence(rows, True, pad).to(self.model.device)
        searches_on = reward > 1 and beams > 1
        output = self.model.generate(
            input_ids=ids,
            attention_mask=(ids != pad).long(),
            num_beams=beams,
            max_length=limit + 2,  # with the start and end marks
            no_repeat_ngram_size=no_repeat,
            **({"length_penalty": reward, "early_stopping": "never"} if searches_on else {}),
            do_sample=False,
        )
        return [
            row[1 : row.index(end, 1)] if end in row[1:] else row[1:] for row in output.tolist()
        ]


class CTranslate2:
    def __init__(self, folder: Path, tokenizer: PreTrainedTokenizerBase, device: str) -> None:
        with needs_extra("ctranslate2", "running a CTranslate2 model"):
            import ctranslate2

        path = folder / CTRANSLATE2_SETTINGS
        settings = read_settings(path.read_bytes(), CTRANSLATE2_FORMAT, str(path))
        self.target_language = settings["target_language"]
        self.max_length, self.longest_source = settings["max_length"], settings["longest_source"]
        kind, _, index = device.partition(":")
        self._translator = ctranslate2.Translator(
            str(folder), kind, device_index=int(index or 0), intra_threads=torch.get_num_threads()
        )
        self._tokenizer = tokenizer

    def __call__(self, sources: Sequence[list[int]], search: Search) -> list[list[int]]:
        results = self._translator.translate_batch(
            [self._tokenizer.convert_ids_to_tokens(ids) for ids in sources],
            beam_size=search.beams,
            max_input_length=0,
            max_decoding_length=search.limit,
            no_repeat_ngram_size=search.no_repeat,
            length_penalty=search.reward,
            # With 1 it stops at the first few endings, and favours shorter output than `generate`.
            patience=2 * search.reward**2,
            suppress_sequences=[[self._tokenizer.pad_token]],
        )
        return [self._tokenizer.convert_tokens_to_ids(result.hypotheses[0]) for result in results]


def ctranslate2_settings(model: PreTrainedModel) -> str:
    engine = Transformers(model)
    names = ("target_language", "max_length", "longest_source")
    return json.dumps({"format": CTRANSLATE2_FORMAT} | {n: getattr(engine, n) for n in names})
