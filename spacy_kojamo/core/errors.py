"""The exceptions that kojamo raises for input it cannot use."""

from collections.abc import Iterator
from contextlib import contextmanager


class KojamoError(ValueError):
    """Bad text, file, setting or model. The message is one line and names the cause."""


class MissingFileError(KojamoError):
    """A file that a setting names is not there."""


def unreadable(name: str, error: Exception) -> KojamoError:
    kind = MissingFileError if isinstance(error, FileNotFoundError) else KojamoError
    return kind(f"cannot read {name}: {getattr(error, 'strerror', None) or error}")


@contextmanager
def needs_extra(extra: str, job: str) -> Iterator[None]:
    """Around imports that an optional extra provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise KojamoError(
            f'{job} needs the {extra} extra: pip install ".[{extra}]" in a clone of kojamo'
        ) from error
