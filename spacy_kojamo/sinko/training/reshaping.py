"""Add senses to a lexicon, or drop some, keeping what is known about the others."""

from collections.abc import Iterable

import numpy as np

from spacy_kojamo.sinko.lexicon import Lexicon

_PER_SENSE = ("prior", "tags", "support", "difficulty", "vector_rows")
_NEW_FORM_FREQUENCY = 7.0  # once in a million morphemes
_NEW_RIVAL_SHARE = 0.02


def keeping(lexicon: Lexicon, kept: np.ndarray) -> Lexicon:
    """`kept` is per sense. A form goes when it has no spelling left, unless it is a headword."""
    kept = kept.copy()
    kept[lexicon.first[:-1]] = True
    sizes = np.add.reduceat(kept.astype(int), lexicon.first[:-1])
    forms = (sizes > 1) | lexicon.listed
    kept &= forms[lexicon.owners]
    return Lexicon(
        forms=[lexicon.forms[i] for i in np.flatnonzero(forms)],
        sizes=sizes[forms].astype(np.uint8),
        frequency=lexicon.frequency[forms],
        listed=lexicon.listed[forms],
        spellings=[lexicon.spellings[i] for i in np.flatnonzero(kept).tolist()],
        **{name: getattr(lexicon, name)[kept] for name in _PER_SENSE},
    )


def extended(lexicon: Lexicon, pairs: Iterable[tuple[str, str]]) -> Lexicon:
    """With each (form, spelling) as a new sense."""
    index = dict(lexicon.index)
    added: list[tuple[int, str, float]] = []  # form, spelling, share
    for form, spelling in pairs:
        if form not in index:
            index[form] = len(index)
            added.append((index[form], "", _NEW_RIVAL_SHARE))
        added.append((index[form], spelling, _NEW_RIVAL_SHARE if form in lexicon.index else 1.0))
    owners = np.append(lexicon.owners, [owner for owner, _, _ in added]).astype(int)
    order = np.argsort(owners, kind="stable")
    spellings = [*lexicon.spellings, *(spelling for _, spelling, _ in added)]
    new_forms = len(index) - len(lexicon.forms)
    values = {"prior": np.log([share for *_, share in added]), "difficulty": np.ones(len(added))}

    def grown(name: str) -> np.ndarray:
        old = getattr(lexicon, name)
        return np.append(old, values.get(name, np.zeros(len(added))).astype(old.dtype))[order]

    return Lexicon(
        forms=list(index),
        sizes=np.bincount(owners).astype(np.uint8),
        frequency=np.append(lexicon.frequency, np.full(new_forms, _NEW_FORM_FREQUENCY, "f4")),
        listed=np.append(lexicon.listed, np.zeros(new_forms, bool)),
        spellings=[spellings[i] for i in order],
        **{name: grown(name) for name in _PER_SENSE},
    )
