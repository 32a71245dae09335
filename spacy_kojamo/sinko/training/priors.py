"""How common each sense is in running text.

Dictionaries and glosses give rare senses as much room as common ones, so their counts cannot be
used as they are. A small network learns, on text in which every word is marked, how far to trust
each source; the counts of that text then correct it word by word.
"""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from spacy_kojamo.sinko.choice import Candidates
from spacy_kojamo.sinko.lexicon import Lexicon
from spacy_kojamo.sinko.training.examples import Examples, document_counts, with_counts
from spacy_kojamo.sinko.training.inventory import DICTIONARY_GRADES, Facts, noted_shares
from spacy_kojamo.sinko.training.network_fit import fit_network

_PASSED_OVER = 0.02  # the most for a sense that neither the dictionary nor its word's notes list
_TRUST = 30.0  # the network's estimate counts as this many documents


def fit_priors(
    lexicon: Lexicon,
    facts: list[Facts],
    others: Mapping[str, Examples],
    running: Examples,
    hints: np.ndarray,
) -> np.ndarray:
    """`hints` are further inputs, shaped (senses, any)."""
    columns = [*_fact_columns(lexicon, facts), *_character_columns(lexicon), *hints.T]
    for examples in others.values():
        counts = document_counts(examples, lexicon)
        total = lexicon.form_totals(counts)
        columns += [np.log1p(counts) / 3, counts / (total + 1)]
    inputs = np.stack(columns, axis=1, dtype=np.float32)

    counts = document_counts(running, lexicon)
    total = lexicon.form_totals(counts)
    seen = Candidates.of(
        lexicon, np.flatnonzero((total[lexicon.first[:-1]] > 0) & (lexicon.sizes > 1))
    )
    # The network matters most for rare words, so a frequent word does not outweigh them.
    wanted = counts[seen.senses] / total[seen.senses] ** 0.6
    network = fit_network(inputs[seen.senses], seen, wanted, units=6, penalty=5.0)
    everything = Candidates.of(lexicon, np.arange(len(lexicon.forms)))
    shares = np.exp(everything.log_softmax(network(inputs).astype(np.float64)))
    # Half of the running text is decades old, so today's estimates keep half of the say.
    noted, is_noted = noted_shares(lexicon, facts)
    shares[is_noted] = (shares[is_noted] + noted[is_noted]) / 2
    passed_over = is_noted & (noted == 0) & np.array([not fact.entries for fact in facts])
    shares[passed_over] = shares[passed_over].clip(max=_PASSED_OVER)
    shares /= lexicon.form_totals(shares)
    return with_counts(np.log(shares), counts, lexicon, _TRUST)


def _fact_columns(lexicon: Lexicon, facts: list[Facts]) -> list[np.ndarray]:
    native = np.array([not spelling for spelling in lexicon.spellings])
    syllables = np.array([len(form) for form in lexicon.forms])[lexicon.owners]
    share, is_noted = noted_shares(lexicon, facts)
    table = np.array([_fact_row(fact) for fact in facts], np.float32)
    return [
        *table.T,
        native,
        native * (syllables == 1),
        native * (syllables > 2),
        native * lexicon.listed[lexicon.owners],
        native * lexicon.frequency[lexicon.owners] / 10,
        share,
        is_noted * np.log(share + 0.002) / 3,
        is_noted,
    ]


def _fact_row(facts: Facts) -> tuple[float, ...]:
    meanings = [meaning for entry in facts.entries for meaning in entry.meanings]
    return (
        bool(facts.entries),
        np.log1p(len(meanings)) if meanings else 0,
        max((DICTIONARY_GRADES.get(entry.grade, 0) for entry in facts.entries), default=0) / 3,
        (7 - (facts.level or 7)) / 6,
        np.log(30_000 / facts.learner_rank) / 4 if facts.learner_rank else 0,
        facts.input_rank is not None,
        0 if facts.input_rank is None else 1 / (1 + facts.input_rank),
    )


def _character_columns(lexicon: Lexicon) -> list[np.ndarray]:
    """Common words are made of common characters, and are parts of many compounds."""
    characters: Counter[str] = Counter()
    parts: Counter[str] = Counter()
    for spelling, owner in zip(lexicon.spellings, lexicon.owners.tolist(), strict=True):
        if lexicon.listed[owner]:
            characters.update(spelling)
        parts.update({spelling[:n] for n in (1, 2, 3) if n < len(spelling)})
        parts.update({spelling[-n:] for n in (1, 2, 3) if n < len(spelling)})
    rarest = [min(map(characters.__getitem__, s), default=0) for s in lexicon.spellings]
    compounds = np.array([parts[spelling] for spelling in lexicon.spellings], np.float64)
    return [
        np.log1p(rarest) / 4,
        np.log1p(compounds) / 3,
        compounds / (lexicon.form_totals(compounds) + 1),
    ]
