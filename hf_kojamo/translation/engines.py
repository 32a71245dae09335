"""The two ways to run a model: transformers' `generate`, and CTranslate2."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import torch
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from spacy_kojamo.core.errors import needs_extra
from spacy_kojamo.core.settings import read_settings

CTRANSLATE2_SETTINGS = "kojamo.json"
CTRANSLATE2_FORMAT = 1


class Engine(Protocol):
    target_language: str
    max_length: int  # pieces, on either side
    longest_source: int  # pieces; the model has not seen longer sentences

    def __call__(
        self,
        sources: Sequence[list[int]],
        beams: int,
        limit: int,
        no_repeat: int = 0,
        reward: float = 1.0,
    ) -> list[list[int]]:
        """Each translation's ids, at most `limit`, without the end mark.

        With `no_repeat`, no run of that many pieces comes twice. `reward` is the length penalty.
        """


class Transformers:
    def __init__(self, model: PreTrainedModel) -> None:
        self.model = model.eval()
        self.target_language = getattr(model.config, "target_language", "en")
        self.max_length = model.config.max_position_embeddings
        trained_on = getattr(model.config, "longest_source", 200)
        self.longest_source = min(trained_on, self.max_length // 2)

    @torch.inference_mode()
    def __call__(
        self,
        sources: Sequence[list[int]],
        beams: int,
        limit: int,
        no_repeat: int = 0,
        reward: float = 1.0,
    ) -> list[list[int]]:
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

    def __call__(
        self,
        sources: Sequence[list[int]],
        beams: int,
        limit: int,
        no_repeat: int = 0,
        reward: float = 1.0,
    ) -> list[list[int]]:
        results = self._translator.translate_batch(
            [self._tokenizer.convert_ids_to_tokens(ids) for ids in sources],
            beam_size=beams,
            max_input_length=0,
            max_decoding_length=limit,
            no_repeat_ngram_size=no_repeat,
            length_penalty=reward,
            patience=reward**2,
            suppress_sequences=[[self._tokenizer.pad_token]],
        )
        return [self._tokenizer.convert_tokens_to_ids(result.hypotheses[0]) for result in results]


def ctranslate2_settings(model: PreTrainedModel) -> str:
    engine = Transformers(model)
    names = ("target_language", "max_length", "longest_source")
    return json.dumps({"format": CTRANSLATE2_FORMAT} | {n: getattr(engine, n) for n in names})
