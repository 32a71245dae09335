"""Scores of word vectors: similarity, analogies and typos."""

from collections import defaultdict
from fractions import Fraction
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.hangul import compose, decompose, is_hangul
from spacy_kojamo.core.typos import mistype_word
from spacy_kojamo.core.vector_table import VectorTable, unit
from spacy_kojamo.files.table import read_cells
from spacy_kojamo.files.text import read_lines
from spacy_kojamo.tokenizer.cleaning import plain_text

_COMMON_WORDS = 10_000
_TYPOS = 1000
_JAMO = (range(0x1100, 0x1113), range(0x1161, 0x1176), range(0x11A8, 0x11C3))

Scores = dict[str, Any]
Rating = tuple[str, str, float]


def read_ratings(path: Path) -> list[Rating]:
    ratings = []
    for place, (number, cells) in enumerate(read_cells(path)):
        try:
            first, second, rating = cells[:3]
            if not first or not second:
                raise ValueError
            ratings.append((first, second, float(Fraction(rating.replace(",", ".")))))
        except (ValueError, ZeroDivisionError) as error:
            if place > 0:  # the first row may be a header
                raise KojamoError(f"{path}, line {number}: not two words and a number") from error
    if len({rating for _, _, rating in ratings}) < 2:
        raise KojamoError(f"{path} needs pairs of words with different ratings")
    return ratings


def similarity(table: VectorTable, ratings: list[Rating]) -> Scores:
    """Spearman's correlation with the ratings. A pair with no vector stays in, with cosine 0."""
    ranks = [
        _ranks([table.similarity(a, b) for a, b, _ in ratings]),
        _ranks([r[2] for r in ratings]),
    ]
    return {
        "spearman": float(np.corrcoef(ranks)[0, 1]) if ranks[0].std() else 0.0,
        "pairs": len(ratings),
        "without_vector": sum(a not in table or b not in table for a, b, _ in ratings),
    }


def _ranks(values: list[float]) -> np.ndarray:
    """Ties share their mean rank. SciPy has this, but is not in the base install."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (counts.cumsum() - counts / 2)[places]


def analogies(table: VectorTable, categories: dict[str, list[list[str]]]) -> dict[str, Scores]:
    """By category, for a:b = c:d, how near b - a + c comes to d.

    `distance` is the paper's measure, over the items whose four words have vectors. `top1` is over
    all items: d must be in the vocabulary, and its nearest word apart from a, b and c.
    """
    scores = {}
    for category, items in categories.items():
        a, b, c, d = (unit(table.batch(column)) for column in zip(*items, strict=True))
        query = unit(b - a + c)
        known = np.all([vectors.any(1) for vectors in (a, b, c, d)], axis=0)
        hits = 0
        for item, rows, usable in zip(items, table.nearest(query, 4)[0], known, strict=True):
            others = [word for row in rows if (word := table.words[row]) not in item[:3]]
            hits += bool(usable) and others[:1] == item[3:]
        distances = 1 - (query * d).sum(1)[known]
        scores[category] = {
            "distance": float(distances.mean()) if known.any() else None,
            "top1": hits / len(items),
            "covered": float(known.mean()),
        }
    return scores


def typos(table: VectorTable) -> Scores:
    """How often a common word with one wrong jamo has that word nearest, or among its five nearest.

    `keyboard` typos hit a key beside the right one; `any` typos put in any other jamo. A typo that
    spells another word of the vocabulary is not used.
    """
    words = [word for word in table.words[:_COMMON_WORDS] if len(word) > 1 and is_hangul(word)]
    scores = {}
    for kind, spoil in (("keyboard", mistype_word), ("any", _replace_any_jamo)):
        random = Random(0)
        pairs = [(w, spoil(w, random)) for w in random.sample(words, min(_TYPOS, len(words)))]
        pairs = [(word, typo) for word, typo in pairs if typo not in table.index.word_rows]
        vectors = table.batch(typo for _, typo in pairs)
        wanted = np.array([table.index.word_rows[word] for word, _ in pairs], int)
        found = (table.nearest(vectors, 5)[0] == wanted[:, None]) & vectors.any(1, keepdims=True)
        for n in (1, 5):
            scores[f"{kind}_top{n}"] = int(found[:, :n].sum()) / max(len(pairs), 1)
    return scores


def _replace_any_jamo(word: str, random: Random) -> str:
    jamo = list(decompose(word))
    place = random.randrange(len(jamo))
    kind = next(codes for codes in _JAMO if ord(jamo[place]) in codes)
    jamo[place] = chr(random.choice([code for code in kind if code != ord(jamo[place])]))
    return compose("".join(jamo))


def read_analogies(path: Path) -> dict[str, list[list[str]]]:
    categories, name = defaultdict(list), "all"
    for number, line in enumerate(map(plain_text, read_lines(path)), 1):
        if line.startswith(":"):
            name = line[1:].strip()
        elif len(words := line.split()) == 4:
            categories[name].append(words)
        elif words and not line.startswith("#"):
            raise KojamoError(f"{path}, line {number}: expected four words, but found {len(words)}")
    if not categories:
        raise KojamoError(f"{path} has no analogies")
    return categories
