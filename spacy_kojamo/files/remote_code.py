"""The one-line module through which `trust_remote_code=True` finds hf_kojamo's classes."""

from typing import Any

_SHIM = "kojamo_classes"
SHIM_FILE = f"{_SHIM}.py"
SHIM_SOURCE = "from hf_kojamo import *  # noqa: F403\n"


def auto_map(**classes: str) -> dict[str, Any]:
    names = {auto: f"{_SHIM}.{name}" for auto, name in classes.items()}
    return {auto: [None, name] if auto == "AutoTokenizer" else name for auto, name in names.items()}
