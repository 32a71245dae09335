"""Write the files that a data folder lacks, each whole or not at all."""

import lzma
from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.files.output import replacing

# Lines or bytes by path. They come from generators, so a file that exists costs nothing.
Outputs = Mapping[str, Iterable[str | bytes]]


def fill(folder: Path, outputs: Outputs, *, may_be_empty: bool) -> None:
    for name, content in outputs.items():
        path = folder / name
        if path.exists() or path.is_symlink():
            print(f"kept {path}")
            continue
        blocks = (f"{part}\n".encode() if isinstance(part, str) else part for part in content)
        if (first := next(blocks, None)) is not None:
            _write(path, chain([first], blocks))
            print(f"wrote {path}", flush=True)
        elif may_be_empty:
            print(f"left out {path}: there is nothing for it within the limit")
        else:
            raise KojamoError(f"cannot write {path}: its source has nothing for it")


def _write(path: Path, blocks: Iterable[bytes]) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise KojamoError(f"cannot write {path}: {error.strerror}") from error
    with (
        replacing(path) as partial,
        lzma.open(partial, "wb", preset=1) if path.suffix == ".xz" else partial.open("wb") as file,
    ):
        file.writelines(blocks)
