"""Let a checkpoint load with `trust_remote_code=True` without copying our source into it."""

from pathlib import Path
from typing import Any

from spacy_kojamo.files.remote_code import SHIM_FILE, SHIM_SOURCE


class Portable:
    """For configs, models and tokenizers. It goes first among the bases."""

    @classmethod
    def register_for_auto_class(cls, auto_class: Any = None) -> None:
        """Left as it is, this would make the next save copy our source files."""

    def save_pretrained(self, save_directory: Any, *args: Any, **kwargs: Any) -> Any:
        Path(save_directory).mkdir(parents=True, exist_ok=True)
        Path(save_directory, SHIM_FILE).write_text(SHIM_SOURCE)
        return super().save_pretrained(save_directory, *args, **kwargs)  # type: ignore[misc]
