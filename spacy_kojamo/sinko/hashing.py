"""Hashes that are the same on every machine, since a saved model's weights are found by them."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

_ODD = np.uint32(0x9E3779B1)
_STRINGS_AT_ONCE = 20_000


def mix(a: np.ndarray, b: np.ndarray | np.uint32) -> np.ndarray:
    """Combine two uint32 hashes; the high bits are the best mixed."""
    mixed = (a * _ODD ^ b) * np.uint32(0x85EBCA6B)
    return (mixed ^ mixed >> np.uint32(15)) * np.uint32(0xC2B2AE35)


def hash_string(string: str) -> int:
    """What `hash_strings` gives for one string, without the cost of arrays."""
    return sum(map(_hash_character, range(len(string) + 1), string + "\n")) & 0xFFFFFFFF


@lru_cache(maxsize=50_000)
def _hash_character(position: int, char: str) -> int:
    return int(mix(np.array([position], np.uint32), np.uint32(ord(char)))[0])


def hash_strings(strings: Sequence[str]) -> np.ndarray:
    """A uint32 for each string, many at a time: a loop over the lexicon would slow every start."""
    starts = range(0, len(strings), _STRINGS_AT_ONCE)
    return np.concatenate([_hash_part(strings[i : i + _STRINGS_AT_ONCE]) for i in starts])


def _hash_part(strings: Sequence[str]) -> np.ndarray:
    codes = np.frombuffer("\n".join([*strings, ""]).encode("utf-32-le"), np.uint32)
    ends = np.flatnonzero(codes == ord("\n")) + 1
    sizes = np.diff(ends, prepend=0)
    positions = np.arange(len(codes), dtype=np.uint32)
    positions -= np.repeat((ends - sizes).astype(np.uint32), sizes)
    return np.add.reduceat(mix(positions, codes), ends - sizes, dtype=np.uint32)
