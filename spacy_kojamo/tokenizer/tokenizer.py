"""`kojamo.Tokenizer.v1`: morpheme tokens from Kiwi, with `doc.text` always equal to the input."""

import json
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from spacy.attrs import LEMMA, POS, SENT_START, TAG
from spacy.language import Language
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.settings import read_settings
from spacy_kojamo.tokenizer.analyser import Analyser
from spacy_kojamo.tokenizer.cleaning import clean
from spacy_kojamo.tokenizer.extensions import store_analysis
from spacy_kojamo.tokenizer.tags import UNIVERSAL, dictionary_form, plain_tag
from spacy_kojamo.tokenizer.tokens import cut_tokens

NAME = "kojamo.Tokenizer.v1"
FORMAT = 1
UserWords = list[str] | dict[str, str] | None


@registry.tokenizers(NAME)
def create_tokenizer(user_words: UserWords = None) -> Callable[[Language], "Tokenizer"]:
    """`user_words` stay whole: a list of proper nouns, or each word with its Sejong tag."""
    return partial(_for_pipeline, user_words)


def _for_pipeline(user_words: UserWords, nlp: Language) -> "Tokenizer":
    return Tokenizer(nlp.vocab, user_words)


class Tokenizer:
    def __init__(self, vocab: Vocab, user_words: UserWords = None) -> None:
        self.vocab = vocab
        self._set_user_words(user_words)

    def __call__(self, text: str) -> Doc:
        analysis = self._analyse(text)
        words, spaces, heads, sentence_starts = cut_tokens(text, analysis)
        doc = Doc(self.vocab, words=words, spaces=spaces)
        if words:
            add = self.vocab.strings.add
            values: list[int] = []
            for word, head in zip(words, heads, strict=True):
                form, tag = head[:2] if head else (word, "_SP" if word.isspace() else "SW")
                plain, pos, ending = _describe(tag)
                values += (add(plain), pos, add(form + ending), _NO)
            array = np.array(values, np.uint64).reshape(-1, 4)
            array[[0, *sentence_starts], -1] = 1
            doc.from_array([TAG, POS, LEMMA, SENT_START], array)  # type: ignore[arg-type]
        store_analysis(doc, text, analysis)
        return doc

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        return map(self, texts)

    def score(self, examples: Iterable[Example]) -> dict[str, Any]:
        return Scorer.score_tokenization(examples)

    def add_user_word(self, word: str, tag: str = "NNP") -> None:
        self._set_user_words({**self.user_words, word: tag})

    def to_bytes(self, **_: Any) -> bytes:
        return json.dumps({"format": FORMAT, "user_words": self.user_words}).encode()

    def from_bytes(self, data: bytes, **_: Any) -> "Tokenizer":
        self._set_user_words(read_settings(data, FORMAT, "the saved tokenizer")["user_words"])
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, **_: Any) -> "Tokenizer":
        return self.from_bytes(Path(path).read_bytes())

    def _set_user_words(self, words: UserWords) -> None:
        if isinstance(words, str):
            raise KojamoError("user_words must be a list of words, or each word with its tag")
        tagged = words if isinstance(words, Mapping) else dict.fromkeys(words or (), "NNP")
        for word, tag in tagged.items():
            if not word.strip() or plain_tag(tag) not in UNIVERSAL:
                raise KojamoError(f"bad user word {word!r} with tag {tag!r}: use a tag such as NNG")
        self.user_words = {clean(word).text.strip(): tag for word, tag in tagged.items()}
        self._analyse = Analyser(self.user_words)


_NO = 2**64 - 1  # spaCy's -1


@cache
def _describe(tag: str) -> tuple[str, int, str]:
    """The plain tag, the universal part of speech, and what makes a form its dictionary form."""
    plain = plain_tag(tag)
    pos = "SPACE" if tag == "_SP" else UNIVERSAL.get(plain, "X")
    return plain, int(POS_IDS[pos]), dictionary_form("", tag)


def ensure_working_tokenizer(nlp: Language) -> None:
    """Replace spaCy's stock Korean tokenizer if the system lacks the mecab that it needs."""
    from spacy.lang.ko import KoreanTokenizer

    if type(nlp.tokenizer) is not KoreanTokenizer:
        return
    # The mecab binding logs its failure, which is no news to the user.
    binding = logging.getLogger("natto")
    level = binding.level
    binding.setLevel(logging.CRITICAL)
    try:
        nlp.tokenizer("가")
    except ImportError:
        nlp.tokenizer = Tokenizer(nlp.vocab)
        nlp.config["nlp"]["tokenizer"] = {"@tokenizers": NAME}
    finally:
        binding.setLevel(level)
