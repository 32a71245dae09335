"""Translate text of any length, line for line."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import torch
from transformers import PreTrainedTokenizerBase

from hf_kojamo.translation.building import BEAMS
from hf_kojamo.translation.engines import (
    CTRANSLATE2_SETTINGS,
    CTranslate2,
    Engine,
    Search,
    Transformers,
)
from hf_kojamo.translation.loading import load_model, load_tokenizer, opening
from hf_kojamo.translation.sentences import halves, split_sentences, split_to_fit
from spacy_kojamo.core.errors import NO_TRANSLATION_MODEL, KojamoError, check_encodable
from spacy_kojamo.core.invisible import tidy

log = logging.getLogger(__name__)

_LINE = re.compile(r"([^\S\r\n]*)([^\r\n]*)([\r\n]*)")
_KOREAN = re.compile("[가-힣\u3400-\u9fff\uf900-\ufaff]")
_BATCH_PIECES = 1024
_REPEAT = 4  # pieces


class Translator:
    def __init__(
        self, engine: Engine, tokenizer: PreTrainedTokenizerBase, beams: int = BEAMS
    ) -> None:
        if not 1 <= beams <= 64:
            raise KojamoError(f"the number of beams must be from 1 to 64, not {beams}")
        self.engine, self.tokenizer, self.beams = engine, tokenizer, beams

    @classmethod
    def from_pretrained(
        cls,
        model: str | Path,
        *,
        device: str | None = None,
        beams: int = BEAMS,
        threads: int | None = None,
    ) -> "Translator":
        """A folder or hub id: a kojamo model, a stock Marian one, or a CTranslate2 export.

        The default device is a GPU if there is one. `threads` sets torch's, for the whole process.
        """
        if not model:
            raise KojamoError(NO_TRANSLATION_MODEL)
        if threads:
            torch.set_num_threads(threads)
        device = device or ("cuda" if torch.cuda.is_available() else "cpu")
        engine: Engine
        with opening(model):
            if Path(model, CTRANSLATE2_SETTINGS).is_file():
                tokenizer = load_tokenizer(Path(model, "tokenizer"))
                engine = CTranslate2(Path(model), tokenizer, device)
            else:
                engine = Transformers(load_model(model).to(device))
                tokenizer = load_tokenizer(model)
        return cls(engine, tokenizer, beams)

    def translate(self, texts: Iterable[str]) -> list[str]:
        """One translation for each text, with the text's line breaks and indentation.

        A sentence without Korean, such as a number or an address, is copied.
        """
        if isinstance(texts, str):
            raise KojamoError("translate takes a list of texts: translate([text])")
        documents = [
            [(m[1], split_sentences(tidy(m[2])), m[3]) for m in _LINE.finditer(check_encodable(t))]
            for t in texts
        ]
        done = self._sentences({s for lines in documents for line in lines for s in line[1]})
        return [
            "".join(indent + self._join(done[s] for s in part) + end for indent, part, end in lines)
            for lines in documents
        ]

    def _sentences(self, sentences: set[str]) -> dict[str, str]:
        parts = {s: list(split_to_fit(s, self._fits)) for s in sentences if _KOREAN.search(s)}
        done = self._parts({part for split in parts.values() for part in split})
        return {s: self._join(done[p] for p in parts[s]) if s in parts else s for s in sentences}

    def _parts(self, parts: set[str], may_retry: bool = True) -> dict[str, str]:
        done = {part: part for part in parts if not _KOREAN.search(part)}
        failed: dict[str, tuple[str, ...]] = {}
        for texts, sources in self._batches(parts - done.keys()):
            limit = min(4 * len(sources[-1]) + 16, self.engine.max_length - 2)
            for text, ids in zip(texts, self._generate(texts, sources, limit), strict=True):
                done[text] = tidy(self.tokenizer.decode(ids, skip_special_tokens=True))
                if not done[text] or len(ids) >= limit:
                    failed[text] = halves(text) if may_retry and " " in text else ()
        if failed:
            # The output was empty or never ended. Shorter parts usually work.
            again = self._parts({half for pair in failed.values() for half in pair}, False)
            for text, pair in failed.items():
                done[text] = self._join(again[half] for half in pair) or text
                if not pair:
                    log.warning("the model could not translate this, so it is copied: %s", text)
        return done

    def _generate(self, texts: list[str], sources: list[list[int]], limit: int) -> list[list[int]]:
        """A second try forbids repeats or favours length. As a rule, either would spoil good
        translations: 1,000,000,000 repeats itself too.
        """
        outputs = self.engine(sources, Search(self.beams, limit))

        def try_again(is_bad: Callable[[int], bool], no_repeat: int, reward: float) -> None:
            if bad := list(filter(is_bad, range(len(texts)))):
                search = Search(self.beams, limit, no_repeat, reward)
                again = self.engine([sources[i] for i in bad], search)
                for i, ids in zip(bad, again, strict=True):
                    outputs[i] = ids

        try_again(lambda i: 2 * len(outputs[i]) < len(sources[i]), 0, 2.0)
        try_again(lambda i: len(outputs[i]) >= limit or _loops(outputs[i], texts[i]), _REPEAT, 1.0)
        return outputs

    def _batches(self, texts: set[str]) -> Iterator[tuple[list[str], list[list[int]]]]:
        """Shortest first, so that a batch needs little padding."""
        encoded = sorted(((self._encode(t), t) for t in texts), key=lambda x: (len(x[0]), x[1]))
        start = 0
        for end in range(1, len(encoded) + 1):
            if end == len(encoded) or (end + 1 - start) * len(encoded[end][0]) > _BATCH_PIECES:
                yield [t for _, t in encoded[start:end]], [ids for ids, _ in encoded[start:end]]
                start = end

    def _encode(self, text: str) -> list[int]:
        return self.tokenizer(text, verbose=False).input_ids

    def _fits(self, text: str) -> bool:
        longest = self.engine.longest_source
        return len(text) < 16 * longest and len(self._encode(text)) <= longest

    def _join(self, parts: Iterable[str]) -> str:
        return ("" if self.engine.target_language.startswith("zh") else " ").join(parts)


def _loops(ids: list[int], text: str) -> bool:
    """Whether a translation repeats itself, though its source has no number and does not."""
    runs = [tuple(ids[i : i + _REPEAT]) for i in range(len(ids) - _REPEAT + 1)]
    starts = [word[:2] for word in text.split() if len(word) > 1]
    may_repeat = len(set(starts)) < len(starts) or re.search(r"\d", text)
    return len(set(runs)) < len(runs) and not may_repeat
