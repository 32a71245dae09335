"""The fast kernel against skip-gram written plainly, with a row for every n-gram."""

import math

import numpy as np
import pytest

from spacy_kojamo.core.ngrams import NGrams
from spacy_kojamo.vectors.training import kernel
from spacy_kojamo.vectors.training.subwords import index_subwords

WORDS = "먹었다 먹는다 갔다 학교 학교에 학생 사과 사과를 ㅋㅋ 經濟".split()
NGRAMS = NGrams(syllables=(1, 6), jamo=(3, 5))
NEGATIVES, RATE = 3, 0.02


def reference(rows, outputs, units, words, reaches, noise, sharing):
    drawn = 0
    for i, word in enumerate(words):
        window = range(max(i - reaches[i], 0), min(i + reaches[i] + 1, len(words)))
        near = [words[j] for j in window if j != i and -1 not in words[min(i, j) : max(i, j) + 1]]
        if not near:
            continue
        count = max(NEGATIVES, math.ceil(NEGATIVES * len(near) / sharing))
        negatives = np.roll(noise, -drawn)[:count]
        drawn += math.ceil(count / 3)
        weight = NEGATIVES * len(near) / count
        for target, label, times in [(w, 1, 1) for w in near] + [(w, 0, weight) for w in negatives]:
            mean = np.mean([rows[unit] for unit in units[word]], 0)
            step = RATE * times * (label - 1 / (1 + np.exp(-mean @ outputs[target])))
            for unit in units[word]:
                rows[unit] += step * outputs[target]
            outputs[target] += step * mean


@pytest.mark.parametrize(
    ("sharing", "period", "tolerance"), [(1, 0, 1e-5), (6, 0, 1e-5), (6, 1, 1e-5), (6, 4, 0.1)]
)
def test_the_kernel_makes_the_same_updates(sharing, period, tolerance):
    random = np.random.default_rng(0)
    subwords = index_subwords(map(NGRAMS, WORDS))
    assert len(subwords.multiplicity) < len(subwords.ngrams) / 3
    inputs = random.normal(0, 0.3, (len(subwords.multiplicity), 16)).astype("f")
    outputs = random.normal(0, 0.3, (len(WORDS), 16)).astype("f")
    words = np.array([-1, *random.integers(-1, len(WORDS), 300), -1], np.int32)
    reaches = random.integers(1, 6, len(words), np.int32)
    noise = random.integers(0, len(WORDS), 64, np.int32)

    units = [[i, *NGRAMS(word)] for i, word in enumerate(WORDS)]
    places = dict(zip(subwords.ngrams, subwords.ngram_rows, strict=True))
    places |= dict(enumerate(subwords.rows[subwords.starts[:-1]]))
    rows = {unit: inputs[row].astype(float) for unit, row in places.items()}
    before, expected_outputs = inputs[list(places.values())], outputs.astype(float)
    reference(rows, expected_outputs, units, words, reaches, noise, sharing)

    gains, periods = np.ones(len(inputs), "f"), np.full(6 * bool(period), period, np.int32)
    tables = kernel.Tables(inputs, outputs, subwords.starts, subwords.rows, subwords.shares, gains)
    cache = kernel.Cache(np.zeros((len(periods) + 1, 2, 16), "f"), periods, periods * 0)
    kernel.learn(tables, cache, words, reaches, noise, NEGATIVES, sharing, RATE, RATE)

    expected = np.array(list(rows.values()))
    error = np.linalg.norm(inputs[list(places.values())] - expected)
    assert error < tolerance * np.linalg.norm(expected - before)
    assert np.linalg.norm(outputs - expected_outputs) < tolerance * np.linalg.norm(expected_outputs)
