"""Teach a trained model a user's own text: new words, their frequencies and their contexts."""

import logging
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.hangul import is_hangul
from spacy_kojamo.core.hanja import has_hanja
from spacy_kojamo.sinko.gold import GoldRow
from spacy_kojamo.sinko.model import Model
from spacy_kojamo.sinko.training.evidence import learn_evidence
from spacy_kojamo.sinko.training.examples import Labeller, document_counts, tags_seen, with_counts
from spacy_kojamo.sinko.training.gold_files import read_gold
from spacy_kojamo.sinko.training.inventory import attested_pairs
from spacy_kojamo.sinko.training.reshaping import extended
from spacy_kojamo.sinko.units import Segmenter
from spacy_kojamo.sinko.written import HanjaReader
from spacy_kojamo.tokenizer.corpus import analyse_lines

log = logging.getLogger(__name__)

_TRUST = 8.0  # the model's frequencies count as this many of the user's documents
_EPOCHS = 8
_MOST_SENSES = 100  # of one form


def adapt_to_files(model: Model, paths: Sequence[Path], *, complete: bool) -> Model:
    reader = HanjaReader(model.lexicon, model.characters)
    rows: list[GoldRow] = []
    for path in paths:
        own = read_gold(path, reader, complete=complete)
        if not any(row.spans or row.not_sino for row in own):
            raise KojamoError(f"{path} has no Hanja to learn from, as in 國民은 or 위증(僞證)")
        rows += own
    return adapt(model, rows)


def adapt(model: Model, rows: list[GoldRow]) -> Model:
    """A new model; the given one is left as it is."""
    with TemporaryDirectory() as folder:
        corpus = analyse_lines(
            [row.text for row in rows], Path(folder), min(os.cpu_count() or 1, 4)
        )
    lines = list(range(len(rows)))
    standard = model.characters.standard
    pairs = {(form, standard(spelling)) for form, spelling in attested_pairs(rows, corpus, lines)}
    new = sorted(pair for pair in pairs if _is_new(model, *pair))
    lexicon = extended(model.lexicon, new)

    segmenter = Segmenter(lexicon, model.vectors, model.origin)
    examples = Labeller(lexicon, segmenter, lambda _, s: standard(s)).examples(rows, corpus, lines)
    log.info("learning from %d words, %d spellings of them new", len(examples), len(new))
    uses = np.bincount(examples.senses, minlength=len(lexicon.spellings))
    lexicon = replace(
        lexicon,
        prior=with_counts(lexicon.prior, document_counts(examples, lexicon), lexicon, _TRUST),
        support=np.log(np.exp(lexicon.support) + uses, dtype=np.float32),
        tags=lexicon.tags | tags_seen(examples, uses),
    )
    chooser = model.chooser
    table, vectors = learn_evidence(
        examples,
        np.ones(len(examples)),
        lexicon.prior,
        lexicon,
        model.vectors,
        chooser.table,
        chooser.sense_vectors,
        _EPOCHS,
    )
    return replace(
        model, lexicon=lexicon, chooser=replace(chooser, table=table, sense_vectors=vectors)
    )


def _is_new(model: Model, form: str, spelling: str) -> bool:
    entry = model.lexicon.index.get(form)
    return (
        is_hangul(form)
        and has_hanja(spelling)
        and model.characters.can_read(spelling, form)
        and model.lexicon.find(form, spelling) is None
        and (entry is None or model.lexicon.sizes[entry] < _MOST_SENSES)
    )
