"""Train the classifier that tells Sino-Korean words, people's names and other words apart."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from spacy_kojamo.core.hangul import is_hangul
from spacy_kojamo.sinko import tags
from spacy_kojamo.sinko.context import WordVectors
from spacy_kojamo.sinko.names import SURNAME_HANJA, SURNAMES
from spacy_kojamo.sinko.origin import BUCKETS, OTHER, PERSON, SINO, Origin, shape_features
from spacy_kojamo.sinko.training.inventory import Facts, Inventory
from spacy_kojamo.sinko.training.sources import OWN_DATA, read_table
from spacy_kojamo.tokenizer.corpus import Corpus

# These surnames begin few words but names.
_SURE_SURNAMES = frozenset("金李朴崔鄭姜趙尹吳徐裵劉閔蔡曺曹郭盧")
_PLACE_ENDINGS = frozenset(
    "山江川市郡道區洞里面邑島寺宮城驛縣州國路橋港湖峰洋海省府院館門陵堂祠樓閣亭黨軍族朝史記傳經"
)
_AFTER_PLACES = "대시군역현"
_NOTED_WEIGHT = 4
_AFTER_PEOPLE = ("씨", "에게", "한테", "께서")


def fit_origin(
    inventory: Inventory, corpora: Sequence[Corpus], conversation: Corpus, vectors: WordVectors
) -> Origin:
    counts: Counter[tuple[str, str]] = Counter()
    for corpus in corpora:
        counts.update({kind: n for kind, n in corpus.type_counts() if kind[1] in ("NNG", "NNP")})
    syllables = {
        s for form, senses in inventory.senses.items() for s in _sino_syllables(form, senses)
    }
    people = {form for form in _addressed(conversation) if set(form) <= syllables}
    noted = {row["word"]: row["kind"] for row in read_table(OWN_DATA / "proper_nouns.tsv")}
    transliterated = set().union(*map(_given_in_latin, corpora)) - inventory.senses.keys()
    examples = []
    for (form, tag), count in counts.items():
        is_foreign = tag == "NNP" and form in transliterated and _is_foreign_shaped(form)
        if (count < 2 and not is_foreign) or not is_hangul(form):
            continue
        senses = inventory.senses.get(form, {})
        label = _label(form, tag, count, senses, set(form) <= syllables)
        kind = noted.get(form) if tag == "NNP" else None
        if tag == "NNP" and form in people:
            label = PERSON
        elif kind == "person":
            # Kiwi's proper noun 성우 may be the name or the common noun: its vector will tell.
            label = (
                None if any(facts.entries for facts in senses.values()) and count > 500 else PERSON
            )
        elif kind and label == PERSON:
            label = SINO
        elif tag == "NNP" and form[-1] in _AFTER_PLACES and noted.get(form[:-1]) == "other":
            # 전남대 has the shape of a person's name.
            label = SINO if form[:-1] in inventory.senses and label != PERSON else label
        elif is_foreign:
            label = OTHER
        if label is not None:
            row = vectors.rows.get(tags.context_key(form, tag), 0)
            # Each word is also shown without its vector, as a rare word would be.
            for r in {row, 0}:
                examples += [(form, tag == "NNP", r, label)] * (_NOTED_WEIGHT if kind and r else 1)
    shapes = [shape_features(form, proper) for form, proper, _, _ in examples]
    columns = np.concatenate(shapes)
    bounds = np.cumsum([0, *map(len, shapes)])
    shape_matrix = sparse.csr_array(
        (np.ones(len(columns)), columns, bounds), (len(shapes), BUCKETS)
    )
    dense = sparse.csr_array(vectors.vectors[[row for _, _, row, _ in examples]])
    fit = LogisticRegression(C=0.5, fit_intercept=False, max_iter=150)
    fit.fit(sparse.hstack((shape_matrix, dense)).tocsr(), [label for *_, label in examples])
    weights = fit.coef_.T.astype(np.float32)
    return Origin(weights[:BUCKETS], weights[BUCKETS:])


def _sino_syllables(form: str, senses: dict[str, Facts]) -> set[str]:
    spellings = (spelling for spelling, facts in senses.items() if spelling and facts.entries)
    return {a for spelling in spellings for a, b in zip(form, spelling, strict=True) if a != b}


def _label(form: str, tag: str, count: int, senses: dict[str, Facts], readable: bool) -> int | None:
    """A label where the sources leave little doubt."""
    if not senses:
        # Wikipedia glosses Sino-Korean names often enough that a common one would be known.
        unglossed = tag == "NNP" and count >= 15 and form[0] not in SURNAMES and len(form) in (3, 4)
        return OTHER if (not readable and _is_foreign_shaped(form)) or unglossed else None
    noted = max(senses, key=lambda spelling: senses[spelling].percent or 0)
    written = max(senses, key=lambda spelling: senses[spelling].seen)
    listed = [spelling for spelling, facts in senses.items() if facts.entries]
    if tag == "NNP" and len(form) <= 3 and senses[written].seen and not listed:
        if written[-1] in _PLACE_ENDINGS and written[0] not in "金朴崔":
            return SINO
        if written[0] in (SURNAME_HANJA if len(form) == 3 else _SURE_SURNAMES):
            return PERSON
    if (senses[noted].percent or 0) > 80:
        return SINO if noted else OTHER
    if listed and tag == "NNG":
        return SINO if all(listed) else None if any(listed) else OTHER
    if tag == "NNP":
        return (
            SINO if (len(form) > 3 and senses[written].seen) or (len(form) > 2 and listed) else None
        )
    return SINO if senses[written].seen and len(form) > 2 else None


def _is_foreign_shaped(form: str) -> bool:
    """Korean given names are often native words, so 김하늘 is no evidence of a foreign word."""
    return not (len(form) == 3 and form[0] in "김이박최정강조윤")


def _given_in_latin(corpus: Corpus) -> set[str]:
    """Short proper nouns that have their own spelling after them: 산토로(Santoro)."""
    opens = np.array([form == "(" for form, _ in corpus.types])[corpus.ids[1:-1]]
    latin = np.array([tag == "SL" and form.istitle() for form, tag in corpus.types])
    before = np.unique(corpus.ids[:-2][opens & latin[corpus.ids[2:]]])
    kinds = (corpus.types[i] for i in before)
    return {form for form, tag in kinds if tag == "NNP" and 1 < len(form) <= 5}


def _addressed(corpus: Corpus) -> set[str]:
    """Proper nouns that everyday sentences treat as people: given names such as 민준."""
    follows = np.array([form in _AFTER_PEOPLE for form, _ in corpus.types])[corpus.ids[1:]]
    before = np.bincount(corpus.ids[:-1], follows, len(corpus.types))
    total = np.bincount(corpus.ids, minlength=len(corpus.types))
    people = np.flatnonzero((before >= 2) & (before > 0.03 * total))
    return {corpus.types[i][0] for i in people if corpus.types[i][1] == "NNP"}
