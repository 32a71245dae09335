"""Rows of a Hugging Face data set, from the hub or a local folder."""

from collections.abc import Iterator
from typing import Any

from spacy_kojamo.core.errors import KojamoError, needs_extra


def read_dataset(source: str) -> Iterator[dict[str, Any]]:
    """`source` is NAME[:CONFIG[:SPLIT]]. Rows are streamed; the default split is train."""
    with needs_extra("hf", "reading a data set"):
        from datasets import load_dataset

    name, config, split = [*source.split(":", 2), "", ""][:3]
    try:
        yield from load_dataset(name, config or None, split=split or "train", streaming=True)
    except Exception as error:  # the hub, the network and each file format have their own
        reason = str(error).strip().partition("\n")[0]
        raise KojamoError(f"cannot read the data set {source}: {reason}") from error
