"""kojamo for spaCy. Importing this package loads nothing heavy."""

from spacy_kojamo.core.errors import KojamoError

__all__ = ["KojamoError"]
