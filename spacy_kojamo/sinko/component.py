"""The spaCy component `sinko_detector`."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch

from spacy_kojamo.core.errors import MissingFileError, unreadable
from spacy_kojamo.core.settings import read_settings
from spacy_kojamo.sinko.documents import set_words
from spacy_kojamo.tokenizer.extensions import analysis_of
from spacy_kojamo.tokenizer.tokenizer import ensure_working_tokenizer

# spaCy imports this module for every pipeline in any language, so the rest is imported on use.
if TYPE_CHECKING:
    from spacy_kojamo.sinko.detector import Detector

FORMAT = 1
_SETTINGS, _MODEL = "settings.json", "model.npz"
# Enough to share the cost of numpy calls. With more, the garbage collector costs more than that.
_DOCS_AT_ONCE = 32


@Language.factory(
    "sinko_detector",
    assigns=["doc.spans", "doc._.sinko"],
    default_config={"reader_level": 4, "known_words": None, "user_lexicon": None, "model": None},
    default_score_weights={
        "sinko_characters": 1.0,
        "sinko_homographs": 0.0,
        "sinko_detection": 0.0,
        "sinko_sentences": None,
        "sinko_native": None,
    },
)
def make_sinko_detector(
    nlp: Language,
    name: str,
    reader_level: int,
    known_words: list[str] | str | None,
    user_lexicon: dict[str, Any] | str | None,
    model: str | None,
) -> "SinkoDetector":
    ensure_working_tokenizer(nlp)
    component = SinkoDetector(name, reader_level, known_words, user_lexicon, model)
    # A saved pipeline names files that may be gone, and brings its own copies. So a missing file
    # is reported on first use; any other fault is reported now.
    with suppress(MissingFileError):
        component.detector  # noqa: B018
    return component


class SinkoDetector:
    """Sets `doc._.sinko` and `doc.spans["sinko"]`. docs/detector.md describes the settings."""

    def __init__(
        self,
        name: str = "sinko_detector",
        reader_level: int = 4,
        known_words: Iterable[str] | str | Path | None = None,
        user_lexicon: dict[str, Any] | str | Path | None = None,
        model: str | Path | None = None,
    ) -> None:
        self.name = name
        self._settings = (reader_level, known_words, user_lexicon, model)

    @cached_property
    def detector(self) -> "Detector":
        from spacy_kojamo.sinko.detector import Detector

        return Detector.load(*self._settings)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        for batch in minibatch(docs, min(batch_size, _DOCS_AT_ONCE)):
            found = self.detector(map(analysis_of, batch))
            for doc, words in zip(batch, found, strict=True):
                set_words(doc, words, self.detector.profile.reader_level)
            yield from batch

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, float]:
        from spacy_kojamo.sinko.scorer import score_examples

        return score_examples(examples, self.detector.model)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self._files())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "SinkoDetector":
        return self._restore(srsly.msgpack_loads(data).__getitem__)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        files = self._files()
        Path(path).mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            (Path(path) / name).write_bytes(data)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "SinkoDetector":
        try:
            return self._restore(lambda name: (Path(path) / name).read_bytes())
        except OSError as error:
            raise unreadable(error.filename, error) from error

    def __reduce__(self) -> tuple[Any, ...]:
        level = self.detector.profile.reader_level
        return _unpickle, (self.name, level, self.to_bytes())

    def _files(self) -> dict[str, bytes]:
        from spacy_kojamo.sinko.model import built_in_model

        model, profile = self.detector.model, self.detector.profile
        own_model = model is not built_in_model()
        settings = {"format": FORMAT, "own_model": own_model, **profile.to_json()}
        files = {_SETTINGS: json.dumps(settings, ensure_ascii=False).encode()}
        return files | {_MODEL: model.to_bytes()} if own_model else files

    def _restore(self, read: Callable[[str], bytes]) -> "SinkoDetector":
        from spacy_kojamo.sinko.definitions.dictionary import Dictionary
        from spacy_kojamo.sinko.detector import Detector
        from spacy_kojamo.sinko.model import Model, built_in_model
        from spacy_kojamo.sinko.profile import Profile

        settings = read_settings(read(_SETTINGS), FORMAT, f"the saved {self.name}")
        model = (
            Model.from_bytes(read(_MODEL), _MODEL) if settings["own_model"] else built_in_model()
        )
        profile = Profile.from_json(self._settings[0], settings, model.characters)
        self.detector = Detector(model, profile, Dictionary.installed())
        return self


def _unpickle(name: str, reader_level: int, data: bytes) -> SinkoDetector:
    return SinkoDetector(name, reader_level).from_bytes(data)
