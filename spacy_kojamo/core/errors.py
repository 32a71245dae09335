"""The exceptions that kojamo raises for input it cannot use."""


class KojamoError(ValueError):
    """Bad text, file, setting or model. The message is one line and names the cause."""


class MissingFileError(KojamoError):
    """A file that a setting names is not there."""


def unreadable(name: str, error: Exception) -> KojamoError:
    kind = MissingFileError if isinstance(error, FileNotFoundError) else KojamoError
    return kind(f"cannot read {name}: {getattr(error, 'strerror', None) or error}")
