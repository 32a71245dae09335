"""How hard each sense is: its curriculum level if it has one, else a model's estimate."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from scipy.stats import spearmanr
from sklearn.decomposition import PCA
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from spacy_kojamo.core.hanja import has_hanja
from spacy_kojamo.sinko.lexicon import Lexicon
from spacy_kojamo.sinko.training.inventory import DICTIONARY_GRADES, Facts
from spacy_kojamo.sinko.word import LEVELS

# The reading grades of 한국어문회, easiest first.
_GRADES = "8급 7급Ⅱ 7급 6급Ⅱ 6급 5급Ⅱ 5급 4급Ⅱ 4급 3급Ⅱ 3급 2급 1급 특급Ⅱ 특급".split()
_EASY = ("everyday", "krdict", "definitions", "reviews")
_TOPICS = 32
_PLAIN_SUFFIXES = "人語者的用別性化式驛市쪽"


class Difficulty(NamedTuple):
    values: np.ndarray  # per sense, 0..1
    figures: dict[str, float]  # cross-validated on the curriculum's nouns, without the word lists


def fit_difficulty(
    lexicon: Lexicon,
    facts: list[Facts],
    rates: Mapping[str, np.ndarray],
    grades: Mapping[str, str],
    form_vectors: np.ndarray,
) -> Difficulty:
    """`rates` gives, for each corpus, every sense's uses per million words."""
    signals = _signals(lexicon, facts, rates, grades, form_vectors)
    sino = np.array([bool(spelling) for spelling in lexicon.spellings])
    level = np.array([fact.level or 0 for fact in facts]) * sino
    listed = np.flatnonzero(level)

    # Homographs share a fold, so that one cannot tell the other's level.
    guess = cross_val_predict(
        _regressor(),
        signals[listed],
        level[listed],
        groups=lexicon.owners[listed],
        cv=GroupKFold(5),
    )
    nouns = np.array([any(e.part_of_speech == "명사" for e in facts[i].entries) for i in listed])
    figures = {
        "words": float(nouns.sum()),
        "spearman": spearmanr(guess[nouns], level[listed][nouns]).statistic,
        "auc": roc_auc_score(level[listed][nouns] >= 5, guess[nouns]),
    }

    lists = np.array([_other_lists(fact) for fact in facts], np.float32)
    inputs = np.hstack((signals, lists))
    estimate = _regressor().fit(inputs[listed], level[listed]).predict(inputs)
    # The curriculum ends at 6, so a word is above it as far as it is unlike any listed word.
    above = _unlike_listed(signals, level > 0, sino, lexicon) * ~lists.any(axis=1)
    estimate += above * (LEVELS[-1] + 0.45 - estimate)
    estimate[listed] = level[listed] + (guess - level[listed]).clip(-2, 2) / 5
    for sense, stem in _plain_derivations(lexicon):
        if not level[sense]:
            estimate[sense] = min(estimate[sense], estimate[stem] + 1)
    return Difficulty(((estimate - 0.5) / len(LEVELS)).clip(0.01, 1) * sino, figures)


def _plain_derivations(lexicon: Lexicon) -> Iterator[tuple[int, int]]:
    """(sense, stem) of words that are plain to one who knows the stem: 영국인, 관리자."""
    for sense, spelling in enumerate(lexicon.spellings):
        if len(spelling) > 2 and spelling[-1] in _PLAIN_SUFFIXES:
            stem = lexicon.find(lexicon.forms[lexicon.owners[sense]][:-1], spelling[:-1])
            if stem is not None:
                yield sense, stem


def _regressor() -> HistGradientBoostingRegressor:
    return HistGradientBoostingRegressor(
        max_iter=350, learning_rate=0.03, max_leaf_nodes=16, max_features=0.4, random_state=0
    )


def _unlike_listed(
    signals: np.ndarray, listed: np.ndarray, sino: np.ndarray, lexicon: Lexicon
) -> np.ndarray:
    words = np.flatnonzero(sino & lexicon.listed[lexicon.owners])
    # Few and small trees, which cannot learn single words by heart.
    model = HistGradientBoostingClassifier(
        max_iter=60, max_depth=3, class_weight={0: 1, 1: 4}, random_state=0
    )
    columns = signals[:, :-_TOPICS]
    return model.fit(columns[words], listed[words]).predict_proba(columns)[:, 0]


def _other_lists(facts: Facts) -> tuple[int, int]:
    grade = max((DICTIONARY_GRADES.get(entry.grade, 0) for entry in facts.entries), default=0)
    return grade, 4 - (facts.learner_grade or 4)


def _signals(
    lexicon: Lexicon,
    facts: list[Facts],
    rates: Mapping[str, np.ndarray],
    grades: Mapping[str, str],
    form_vectors: np.ndarray,
) -> np.ndarray:
    logs = {name: np.log(rate + 0.1) for name, rate in rates.items()}
    easy = np.mean([log for name, log in logs.items() if name in _EASY], axis=0)
    advanced = np.mean([log for name, log in logs.items() if name not in _EASY], axis=0)
    in_easy_text: Counter[str] = Counter()
    for spelling, rate in zip(lexicon.spellings, (np.exp(easy) - 0.1).tolist(), strict=True):
        for char in spelling:
            in_easy_text[char] += rate  # type: ignore[assignment]
    by_spelling = dict(zip(lexicon.spellings, easy.tolist(), strict=True))
    grade_of = {char: _GRADES.index(grade) for char, grade in grades.items()}

    def describe(spelling: str, fact: Facts) -> tuple[float, ...]:
        hanja = [char for char in spelling if has_hanja(char)] or [""]
        marks = [grade_of.get(char, len(_GRADES)) for char in hanja]
        familiar = [np.log1p(max(in_easy_text[char], 0)) for char in hanja]
        # 학교생활 is easy because its parts are.
        parts = (spelling[:2], spelling[-2:], spelling[:-1], spelling[1:])
        known = [by_spelling.get(part, -3) for part in parts if 1 < len(part) < len(spelling)]
        senses = sum(len(entry.meanings) for entry in fact.entries) / max(len(fact.entries), 1)
        return (
            *(senses, len(fact.entries), len(spelling), len(hanja)),
            *(max(marks), sum(marks) / len(marks), min(familiar), max(familiar)),
            max(known, default=-4),
        )

    own = np.array([describe(*sense) for sense in zip(lexicon.spellings, facts, strict=True)])
    topics = PCA(_TOPICS, random_state=0).fit(form_vectors[lexicon.listed]).transform(form_vectors)
    columns = (*logs.values(), easy, advanced, easy - advanced, *own.T)
    return np.hstack((np.stack(columns, axis=1), topics[lexicon.owners]), dtype=np.float32)
