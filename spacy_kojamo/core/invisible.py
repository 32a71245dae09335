"""Characters that come along with pasted text and that no reader sees."""

import re

from spacy_kojamo.core.hangul import normalize

INVISIBLE = "\u00ad\u200b\u200c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff"
# The non-joiner stays, since it is part of the spelling in Persian and other target languages.
_NOISE = re.compile(f"(?!\u200c)[{INVISIBLE}]")


def tidy(text: str) -> str:
    """One line of composed Hangul with single spaces, as models see it in training and in use."""
    return " ".join(normalize(_NOISE.sub("", text)).split())
