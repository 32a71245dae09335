"""Skip-gram with negative sampling, where a word is the mean of its rows.

The plain loop waits on memory: each pair reads and writes some 30 input rows and 6 output rows.
This one moves far fewer bytes:

- N-grams of exactly the same words are one row with a multiplicity (see subwords.py).
- A word is composed once for its whole window.
- Every row of a word gets the same step, so their mean moves by that step. A frequent word
  therefore keeps its mean in a cache, and hands its rows the sum of several steps at once.
- A window's pairs share their negatives, which are weighted to count as much as before. The next
  few windows use them again, while they are still in the processor's cache.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic

LINE_END = -1
LANES = 16  # floats in a cache line. Rows are padded to a multiple of it.
_AHEAD = 16  # negatives

# Without reference counts, slicing a row costs nothing.
_OPTIONS: dict[str, Any] = {"nogil": True, "fastmath": True, "cache": True, "_nrt": False}
_OPTIONS |= {"error_model": "numpy"}


class Tables(NamedTuple):
    """Shared by all threads, which write to it without locks."""

    inputs: np.ndarray  # [rows, width]
    outputs: np.ndarray  # [words, width]
    starts: np.ndarray  # word w is made of rows[starts[w] : starts[w + 1]]
    rows: np.ndarray
    shares: np.ndarray  # each row's share in its word's mean
    gains: np.ndarray  # per row, how much of a step it takes: 1 for all but the most shared


class Cache(NamedTuple):
    """A thread's means of the commonest words. Its last slot serves any other word."""

    vectors: np.ndarray  # [slots, 2, width]: the mean now, and when it was last composed
    periods: np.ndarray  # uses between two flushes
    left: np.ndarray  # uses until the next; 0 while the slot is empty


@njit(**_OPTIONS)
def learn(
    tables: Tables,
    cache: Cache,
    words: np.ndarray,
    reaches: np.ndarray,
    noise: np.ndarray,
    negatives: int,
    sharing: int,
    first_rate: float,
    last_rate: float,
) -> None:
    """Train on `words`, which begin and end with LINE_END, each with its own window size.

    A window takes the next `negatives` words of `noise` for every `sharing` of its pairs, and
    leaves two thirds of them to the next. `noise` is a ring whose length is a power of two.
    """
    outputs, spare, ring = tables.outputs, len(cache.left), len(noise) - 1
    drawn = 0
    for i in range(1, len(words) - 1):
        word = words[i]
        if word == LINE_END:
            continue
        first = last = i
        while i - first < reaches[i] and words[first - 1] != LINE_END:
            first -= 1
        while last - i < reaches[i] and words[last + 1] != LINE_END:
            last += 1
        if first == last:
            continue
        count = max(negatives, -(-negatives * (last - first) // sharing))
        fresh = (count + 2) // 3
        for k in range(fresh):
            _fetch(outputs[noise[(drawn + _AHEAD + k) & ring]])
        _fetch_word(tables, cache, words, i)
        slot = min(word, spare)
        mean, composed = cache.vectors[slot, 0], cache.vectors[slot, 1]
        if slot == spare or cache.left[slot] == 0:
            _compose(tables, word, mean, composed)
            if slot < spare:
                cache.left[slot] = cache.periods[slot]

        rate = np.float32(first_rate + (last_rate - first_rate) * i / len(words))
        for j in range(first, last + 1):
            if j != i:
                _step(mean, outputs[words[j]], np.float32(1), rate)
        weight = np.float32(negatives * (last - first) / count)
        for k in range(count):
            _step(mean, outputs[noise[(drawn + k) & ring]], np.float32(0), rate * weight)
        drawn += fresh

        if slot < spare:
            cache.left[slot] -= 1
        if slot == spare or cache.left[slot] == 0:
            _flush(tables, word, mean, composed)
    for slot in range(spare):
        if cache.left[slot]:
            _flush(tables, slot, cache.vectors[slot, 0], cache.vectors[slot, 1])
            cache.left[slot] = 0


@njit(**_OPTIONS)
def compose_all(tables: Tables, means: np.ndarray, scratch: np.ndarray) -> None:
    for word in range(len(means)):
        _compose(tables, word, means[word], scratch)


@njit(**_OPTIONS)
def _step(mean: np.ndarray, output: np.ndarray, label: np.float32, rate: np.float32) -> None:
    score = np.float32(0)
    for d in range(len(mean)):
        score += mean[d] * output[d]
    score = min(max(score, np.float32(-20)), np.float32(20))
    step = rate * (label - np.float32(1) / (np.float32(1) + np.exp(-score)))
    for d in range(len(mean)):
        m, o = mean[d], output[d]
        mean[d] = m + step * o
        output[d] = o + step * m


@njit(**_OPTIONS)
def _compose(tables: Tables, word: int, mean: np.ndarray, copy: np.ndarray) -> None:
    for d in range(len(mean)):
        mean[d] = 0
    stop = tables.starts[word + 1]
    for k in range(tables.starts[word], stop):
        if k + 2 < stop:
            _fetch(tables.inputs[tables.rows[k + 2]])
        row, share = tables.inputs[tables.rows[k]], tables.shares[k]
        for d in range(len(mean)):
            mean[d] += share * row[d]
    for d in range(len(mean)):
        copy[d] = mean[d]


@njit(**_OPTIONS)
def _flush(tables: Tables, word: int, mean: np.ndarray, composed: np.ndarray) -> None:
    """As in fastText, each row gets the whole step, not its share of it."""
    for d in range(len(mean)):
        composed[d] = mean[d] - composed[d]
    for k in range(tables.starts[word], tables.starts[word + 1]):
        row, gain = tables.inputs[tables.rows[k]], tables.gains[tables.rows[k]]
        for d in range(len(mean)):
            row[d] += gain * composed[d]


@njit(**_OPTIONS)
def _fetch_word(tables: Tables, cache: Cache, words: np.ndarray, i: int) -> None:
    """Start loading what the words after `i` will need."""
    if i + 6 < len(words) and words[i + 6] != LINE_END:
        _fetch(tables.outputs[words[i + 6]])
        _prefetch(tables.rows, tables.starts[words[i + 6]])
        _prefetch(tables.shares, tables.starts[words[i + 6]])
    word = words[i + 1]
    if word == LINE_END:
        return
    if word < len(cache.left) and cache.left[word] > 0:
        _fetch(cache.vectors[word, 0])
    else:
        _fetch(tables.inputs[tables.rows[tables.starts[word]]])


@njit(**_OPTIONS)
def _fetch(row: np.ndarray) -> None:
    for d in range(0, len(row), LANES):
        _prefetch(row, d)


def _prefetch_instruction(typing: Any, row: Any, index: Any) -> Any:
    """Ask the processor for a cache line ahead of its use."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])  # read, keep, data
        return context.get_dummy_value()

    return types.void(row, types.intp), generate


_prefetch: Any = intrinsic(_prefetch_instruction)
