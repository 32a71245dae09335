"""The spaCy component `jamo_translator`."""

import json
import multiprocessing
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_kojamo.core.errors import NO_TRANSLATION_MODEL, KojamoError, needs_extra
from spacy_kojamo.core.settings import read_settings
from spacy_kojamo.tokenizer.tokenizer import ensure_working_tokenizer

if TYPE_CHECKING:
    from hf_kojamo import Translator

FORMAT = 1
_SETTINGS, _MODEL = "settings.json", "model"

Doc.set_extension("translation", default=None, force=True)


@Language.factory(
    "jamo_translator",
    assigns=["doc._.translation"],
    default_config={"model": None, "beams": 4, "device": None},
)
def make_jamo_translator(
    nlp: Language, name: str, model: str | None, beams: int, device: str | None
) -> "JamoTranslator":
    if not model:
        raise KojamoError(NO_TRANSLATION_MODEL)
    ensure_working_tokenizer(nlp)
    return JamoTranslator(model, beams, device)


class JamoTranslator:
    """Sets `doc._.translation`. The model is opened on first use, once in each process."""

    def __init__(self, model: str, beams: int = 4, device: str | None = None) -> None:
        self.model = str(Path(model).resolve()) if Path(model).is_dir() else model
        self.beams, self.device = beams, device
        self._translators: dict[int, Translator] = {}

    @property
    def translator(self) -> "Translator":
        # The engines' thread pools do not survive a fork, so a worker has its own, of one thread.
        if (process := os.getpid()) not in self._translators:
            with needs_extra("hf", "jamo_translator"):
                from hf_kojamo import Translator

            self._translators[process] = Translator.from_pretrained(
                self.model,
                device=self.device,
                beams=self.beams,
                threads=1 if multiprocessing.parent_process() else None,
            )
        return self._translators[process]

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            translations = self.translator.translate([doc.text for doc in batch])
            for doc, translation in zip(batch, translations, strict=True):
                doc._.translation = translation
            yield from batch

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """A model in a folder is copied, so the pipeline stands alone. A hub id stays an id."""
        copy, is_local = Path(path, _MODEL).resolve(), Path(self.model).is_dir()
        Path(path).mkdir(parents=True, exist_ok=True)
        if is_local and copy != Path(self.model):
            if not Path(self.model, "config.json").is_file() or copy.is_relative_to(self.model):
                raise KojamoError(f"{self.model} is not a model, or {path} is inside it")
            shutil.rmtree(copy, ignore_errors=True)
            shutil.copytree(self.model, copy, ignore=shutil.ignore_patterns(".*"))
        Path(path, _SETTINGS).write_text(json.dumps({"format": FORMAT, "own_model": is_local}))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "JamoTranslator":
        data = Path(path, _SETTINGS).read_bytes()
        if read_settings(data, FORMAT, "the saved jamo_translator")["own_model"]:
            self.model = str(Path(path, _MODEL).resolve())
            self._translators.clear()
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return JamoTranslator, (self.model, self.beams, self.device)
