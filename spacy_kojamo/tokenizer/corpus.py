"""Many analysed lines, held as arrays and cached on disk so that a second run skips Kiwi."""

import hashlib
import multiprocessing
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from spacy_kojamo.tokenizer.analyser import Analyser, Morph

SHARD_LINES = 5000


@dataclass
class Corpus:
    types: list[tuple[str, str]]  # (form, tag)
    ids: np.ndarray  # per morpheme, an index into types
    starts: np.ndarray
    ends: np.ndarray
    bounds: np.ndarray  # line i has the morphemes bounds[i]:bounds[i + 1]

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @cached_property
    def sentence_starts(self) -> np.ndarray:
        """Per morpheme, whether it begins a line or follows a full stop."""
        is_stop = np.array([tag == "SF" for _, tag in self.types], bool)
        starts = np.concatenate(([True], is_stop[self.ids]))
        starts[self.bounds] = True
        return starts[:-1]

    def sentences(self, line: int) -> list[list[Morph]]:
        part = slice(self.bounds[line], self.bounds[line + 1])
        columns = (
            c[part].tolist() for c in (self.ids, self.starts, self.ends, self.sentence_starts)
        )
        sentences: list[list[Morph]] = []
        for i, start, end, is_first in zip(*columns, strict=True):
            if is_first:
                sentences.append([])
            sentences[-1].append((*self.types[i], start, end))
        return sentences

    def select(self, kept: Sequence[bool] | np.ndarray) -> "Corpus":
        """The lines that are marked."""
        lengths = np.diff(self.bounds)
        chosen = np.repeat(kept, lengths)
        bounds = np.append(0, lengths[np.asarray(kept, bool)].cumsum())
        return Corpus(self.types, self.ids[chosen], self.starts[chosen], self.ends[chosen], bounds)

    def type_counts(self) -> Iterator[tuple[tuple[str, str], int]]:
        counts = np.bincount(self.ids, minlength=len(self.types))
        return zip(self.types, counts.tolist(), strict=True)


def analyse_lines(lines: Sequence[str], cache: Path, processes: int = 1) -> Corpus:
    """Offsets are those of the lines as given, so clean them first."""
    cache.mkdir(parents=True, exist_ok=True)
    shards = [lines[i : i + SHARD_LINES] for i in range(0, len(lines), SHARD_LINES)]
    paths = [cache / f"{hashlib.sha256(chr(0).join(s).encode()).hexdigest()}.npz" for s in shards]
    jobs = [(shard, path) for shard, path in zip(shards, paths, strict=True) if not path.exists()]
    if processes > 1 and len(jobs) > 1:
        # Unlike a Pool, this fails at once if a worker dies, and does not wait for ever.
        pool = ProcessPoolExecutor(min(processes, len(jobs)), multiprocessing.get_context("spawn"))
        try:
            list(pool.map(_analyse_shard, *zip(*jobs, strict=True)))
        finally:
            pool.shutdown(cancel_futures=True)
    else:
        for job in jobs:
            _analyse_shard(*job)
    return _join(paths)


def _analyse_shard(lines: Sequence[str], path: Path) -> None:
    analyse = Analyser()
    types: dict[str, int] = {}
    rows, lengths = [], []
    for line in lines:
        morphs = analyse(line).morphs
        rows += [(types.setdefault(f"{f}\t{t}", len(types)), s, e) for f, t, s, e in morphs]
        lengths.append(len(morphs))
    partial = path.with_suffix(".partial.npz")
    names = np.frombuffer("\n".join(types).encode(), np.uint8)
    np.savez(partial, types=names, rows=np.array(rows, np.int32).reshape(-1, 3), lengths=lengths)
    partial.replace(path)


def _join(paths: list[Path]) -> Corpus:
    types: dict[str, int] = {}
    rows, lengths = [np.zeros((0, 3), np.int32)], [np.zeros(1, np.int64)]
    for path in paths:
        with np.load(path) as shard:
            names = filter(None, shard["types"].tobytes().decode().split("\n"))
            renumber = np.array([types.setdefault(name, len(types)) for name in names], np.int32)
            rows.append(shard["rows"])
            rows[-1][:, 0] = renumber[rows[-1][:, 0]]
            lengths.append(shard["lengths"])
    ids, starts, ends = np.concatenate(rows).T
    pairs = [(form, tag) for form, _, tag in (name.rpartition("\t") for name in types)]
    return Corpus(pairs, ids, starts, ends, np.concatenate(lengths).cumsum())
