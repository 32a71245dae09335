"""Run the kernel over a corpus: allocate, shuffle, subsample, and share the work among threads."""

import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
import psutil
from tqdm import tqdm

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.vectors.training import kernel
from spacy_kojamo.vectors.training.settings import Settings
from spacy_kojamo.vectors.training.stream import WordStream
from spacy_kojamo.vectors.training.subwords import Subwords

_CHUNK = 500_000  # words; the caches are flushed after each chunk
_NOISE = 1 << 22
_LONGEST_PERIOD = 16
_STALE_AFTER = 100_000  # words; about how old a cached mean may get
_MOST_PENDING = 0.5  # the most weight of held-back updates that a row may get undamped
_LARGEST_STEP = 0.2  # rate times the pairs that share a negative; much more diverges


def fit(
    stream: WordStream, subwords: Subwords, settings: Settings, progress: bool | None
) -> tuple[np.ndarray, np.ndarray]:
    """The words' vectors and the rows that they are made of."""
    width = -(-settings.dim // kernel.LANES) * kernel.LANES
    keep = _keep_probabilities(stream.counts, settings.sample)
    kept = stream.counts * keep[:-1]
    periods = (kept * min(_STALE_AFTER / kept.sum(), 0.05)).clip(max=_LONGEST_PERIOD)
    periods = periods[periods >= 2].astype(np.int32)
    sizes = (len(subwords.multiplicity), len(stream.words), len(periods) * settings.threads)
    _check_memory(4 * width * 2 * sum(sizes))

    random = np.random.default_rng(settings.seed)
    tables = kernel.Tables(
        _initial_rows(subwords.multiplicity, settings.dim, width, random),
        _aligned_zeros(len(stream.words), width),
        subwords.starts,
        subwords.rows,
        subwords.shares,
        _gains(subwords, periods * settings.rate * settings.threads),
    )
    weights = stream.counts**0.75
    noise = np.repeat(
        np.arange(len(weights), dtype=np.int32), random.multinomial(_NOISE, weights / weights.sum())
    )
    random.shuffle(noise)
    noise = np.tile(noise, 2)  # so that a ring can start anywhere
    own = threading.local()
    sharing = int(np.clip(_LARGEST_STEP / settings.rate, 1, settings.sharing))

    # Small enough that the threads finish together and the rate falls smoothly.
    size = int(np.clip(stream.counts.sum() // (4 * settings.threads), 4096, _CHUNK))
    total = stream.chunk_count(size) * settings.epochs

    def learn(step: int, blocks: np.ndarray) -> None:
        draw = np.random.default_rng([settings.seed, step])
        words = stream.read(blocks)
        words = words[draw.random(len(words), np.float32) < keep[words]]
        reaches = draw.integers(1, settings.window + 1, len(words), np.int32)
        ring = noise[(start := draw.integers(_NOISE)) : start + _NOISE]
        rates = (settings.rate * (1 - done / total) for done in (step, step + 1))
        if not hasattr(own, "cache"):
            vectors = _aligned_zeros(len(periods) + 1, 2, width)
            own.cache = kernel.Cache(vectors, periods, np.zeros_like(periods))
        kernel.learn(tables, own.cache, words, reaches, ring, settings.negatives, sharing, *rates)

    chunks = (c for _ in range(settings.epochs) for c in stream.shuffled(size, random))
    with ThreadPoolExecutor(settings.threads) as pool:
        jobs = (pool.submit(learn, *job) for job in enumerate(chunks))
        hide = None if progress is None else not progress
        for job in tqdm(_ahead(jobs, 2 * settings.threads), "training", total, disable=hide):
            job.result()

    means = _aligned_zeros(len(stream.words), width)
    kernel.compose_all(tables, means, np.zeros(width, np.float32))
    if not np.abs(means).max() < 1e4:
        raise KojamoError(f"training diverged: use a lower rate than {settings.rate}")
    if settings.add_contexts:
        means += tables.outputs - tables.outputs.mean(0)
    return means[:, : settings.dim], tables.inputs[:, : settings.dim]


def _ahead(jobs: Iterator[Future[None]], count: int) -> Iterator[Future[None]]:
    """Keeps only a few jobs waiting, so that Ctrl-C takes effect at once."""
    waiting: deque[Future[None]] = deque()
    for job in jobs:
        waiting.append(job)
        if len(waiting) >= count:
            yield waiting.popleft()
    yield from waiting


def _keep_probabilities(counts: np.ndarray, sample: float) -> np.ndarray:
    """word2vec's formula. The last place is for LINE_END."""
    # In a small corpus every word is above the share, and little would be left to learn from.
    ratio = max(sample * counts.sum(), 30) / counts if sample else np.ones(len(counts))
    return np.append(np.sqrt(ratio) + ratio, 1).clip(max=1).astype(np.float32)


def _gains(subwords: Subwords, pending: np.ndarray) -> np.ndarray:
    """Slow down the rows that many cached words share, such as the 다 of every verb.

    Those words cannot see each other's pending steps, so they would all correct the same error.
    """
    sizes = np.diff(subwords.starts[: len(pending) + 1])
    held = np.repeat(pending, sizes) * subwords.shares[: sizes.sum()]
    load = np.bincount(subwords.rows[: sizes.sum()], held, len(subwords.multiplicity))
    return (_MOST_PENDING / load.clip(min=_MOST_PENDING)).astype(np.float32)


def _initial_rows(
    multiplicity: np.ndarray, dim: int, width: int, random: np.random.Generator
) -> np.ndarray:
    inputs = _aligned_zeros(len(multiplicity), width)
    random.random(dtype=np.float32, out=inputs)
    inputs -= 0.5
    # A merged row starts as the mean of that many random rows would.
    inputs *= (2 / dim / np.sqrt(multiplicity, dtype=np.float32))[:, None]
    inputs[:, dim:] = 0
    return inputs


def _aligned_zeros(*shape: int) -> np.ndarray:
    """Starts on a cache line, so that no vector load straddles two."""
    size = int(np.prod(shape))
    memory = np.zeros(size + kernel.LANES, np.float32)
    start = -memory.ctypes.data // 4 % kernel.LANES
    return memory[start : start + size].reshape(shape)


def _check_memory(needed: int) -> None:
    if needed > (free := psutil.virtual_memory().available):
        raise KojamoError(
            f"these settings need {needed / 1e9:.1f} GB of memory and {free / 1e9:.1f} GB is free: "
            "use fewer dimensions or a higher minimum count"
        )
