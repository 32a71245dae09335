"""The exceptions that kojamo raises for input it cannot use."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

NO_TRANSLATION_MODEL = (
    "choose a translation model, since none is good enough to be the default: "
    "Helsinki-NLP/opus-mt-ko-en from the hub for real use, a folder written by `kojamo mt train` "
    "or `kojamo mt export`, or assets/models/ko-en-small in a clone for a weak offline sample"
)
_SURROGATE = re.compile("[\ud800-\udfff]")


class KojamoError(ValueError):
    """Bad text, file, setting or model. The message is one line and names the cause."""


class MissingFileError(KojamoError):
    """A file that a setting names is not there."""


def unreadable(name: str, error: Exception) -> KojamoError:
    kind = MissingFileError if isinstance(error, FileNotFoundError) else KojamoError
    return kind(f"cannot read {name}: {getattr(error, 'strerror', None) or error}")


def check_encodable(text: str) -> str:
    if surrogate := _SURROGATE.search(text):
        raise KojamoError(
            f"the text has a lone surrogate (U+{ord(surrogate[0]):04X}) at position "
            f"{surrogate.start()}: it was cut inside a character or decoded wrongly"
        )
    return text


@contextmanager
def needs_extra(extra: str, job: str) -> Iterator[None]:
    """Around imports that an optional extra provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise KojamoError(
            f'{job} needs the {extra} extra: pip install ".[{extra}]" in a clone of kojamo'
        ) from error
