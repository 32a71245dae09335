"""Saved settings: JSON with a format version."""

import json
from typing import Any

from spacy_kojamo.core.errors import KojamoError


def read_settings(data: bytes, expected_format: int, name: str) -> dict[str, Any]:
    try:
        settings = json.loads(data)
        version = settings["format"]
    except (ValueError, KeyError, TypeError) as error:
        raise KojamoError(f"{name} is damaged") from error
    check_format(version, expected_format, name)
    return settings


def check_format(version: object, expected: int, name: str) -> None:
    if version != expected:
        raise KojamoError(f"{name} has format {version}, not {expected}: upgrade kojamo to read it")
