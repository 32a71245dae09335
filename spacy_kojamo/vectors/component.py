"""The spaCy component `jamo_vectors`."""

from collections.abc import Iterable
from contextlib import suppress

from spacy.attrs import NORM
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from spacy_kojamo.core.errors import KojamoError, MissingFileError
from spacy_kojamo.tokenizer.tokenizer import ensure_working_tokenizer
from spacy_kojamo.vectors.keys import is_grammar, is_predicate, lemma_key
from spacy_kojamo.vectors.spacy_vectors import NAME, JamoVectors


@Language.factory("jamo_vectors", assigns=["token.norm"], default_config={"path": None})
def make_jamo_vectors(nlp: Language, name: str, path: str | None) -> "TokenKeys":
    ensure_working_tokenizer(nlp)
    current = nlp.vocab.vectors
    # The config of a saved pipeline has already made these vectors.
    if not isinstance(current, JamoVectors) or (path and path != current.path):
        _check_unused(nlp)
        vectors = JamoVectors(path)
        # A saved pipeline may name a folder that is gone, so that is reported on first use.
        with suppress(MissingFileError):
            vectors.table  # noqa: B018
        nlp.vocab.vectors = vectors
        nlp.config["nlp"]["vectors"] = {"@vectors": NAME, "path": path}
    return TokenKeys()


def _check_unused(nlp: Language) -> None:
    for name, component in nlp.components:
        layers: Iterable[Model] = getattr(getattr(component, "model", None), "walk", list)()
        if nlp.vocab.vectors.size and any(layer.name == "static_vectors" for layer in layers):
            raise KojamoError(
                f"{name} was trained on this pipeline's own vectors and would fail with others: "
                'add jamo_vectors to spacy.blank("ko"), or to a pipeline without vectors'
            )


class TokenKeys:
    """Tells the stem 먹 from the noun 먹, and the particle 은 from silver, through `token.norm`."""

    def __call__(self, doc: Doc) -> Doc:
        if doc.vocab.vectors.attr == NORM:
            known = doc.vocab.vectors.table.index.word_rows
            for token in doc:
                if is_grammar(tag := token.tag_) or is_predicate(tag):
                    key = lemma_key(token.lemma_, tag)
                    token.norm_ = key if key in known else token.norm_
        return doc
