"""Line gold rows up with the segmenter's units, to give each unit its right sense."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import groupby

import numpy as np

from spacy_kojamo.core.hanja import has_hanja
from spacy_kojamo.sinko import tags, units
from spacy_kojamo.sinko.choice import Batch
from spacy_kojamo.sinko.gold import GoldRow
from spacy_kojamo.sinko.lexicon import NO_ENTRY, Lexicon
from spacy_kojamo.sinko.units import Piece, Segmenter, Unit
from spacy_kojamo.tokenizer.corpus import Corpus

UNKNOWN, UNLISTED = -1, -2  # no label; a spelling that the lexicon lacks
_ROWS_AT_ONCE = 4000


@dataclass
class Examples:
    """Labelled words, one a row, with their context reduced to numbers."""

    senses: np.ndarray
    classes: np.ndarray  # of their tags
    features: np.ndarray  # hashed
    rows: np.ndarray  # of their neighbours' vectors
    documents: np.ndarray

    def __len__(self) -> int:
        return len(self.senses)

    def __getitem__(self, chosen: np.ndarray) -> "Examples":
        return Examples(*(getattr(self, field.name)[chosen] for field in fields(self)))

    @classmethod
    def of(cls, batch: Batch, targets: np.ndarray, senses: np.ndarray) -> "Examples":
        around = batch.neighbours(targets)
        return cls(
            senses,
            batch.columns[units.CLASS, targets],
            batch.feature_keys(targets, around),
            batch.columns[units.VECTOR][around],
            batch.document[targets],
        )

    @classmethod
    def join(cls, parts: Sequence["Examples"]) -> "Examples":
        """Documents of different parts stay apart."""
        joined = cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))
        firsts = np.cumsum([0, *(part.documents.max(initial=0) + 1 for part in parts[:-1])])
        joined.documents += firsts.repeat([len(part) for part in parts])
        return joined


def document_counts(examples: Examples, lexicon: Lexicon) -> np.ndarray:
    """Uses of each sense, damped within a document, where words repeat."""
    pairs, uses = np.unique(examples.documents << 32 | examples.senses, return_counts=True)
    return np.bincount(pairs & 0xFFFFFFFF, np.sqrt(uses), len(lexicon.spellings))


def with_counts(
    prior: np.ndarray, counts: np.ndarray, lexicon: Lexicon, trust: float
) -> np.ndarray:
    """Log shares after seeing `counts`, if `prior` is worth `trust` documents."""
    weights = trust * np.exp(prior) + counts
    return np.log(weights / lexicon.form_totals(weights), dtype=np.float32)


def tags_seen(examples: Examples, support: np.ndarray) -> np.ndarray:
    """Per sense, a bit for each tag class that a fair part of its examples have."""
    seen = np.zeros(len(support), np.uint16)
    for kind in set(tags.CLASSES.values()):
        counts = np.bincount(examples.senses[examples.classes == kind], minlength=len(support))
        seen |= (counts > 0.15 * support).astype(np.uint16) << kind
    return seen


@dataclass
class Labeller:
    lexicon: Lexicon
    segmenter: Segmenter
    canonical: Callable[[str, str], str]
    ignored: frozenset[int] = frozenset()  # senses whose marks are not to be learnt

    def examples(self, rows: Sequence[GoldRow], corpus: Corpus, lines: Sequence[int]) -> Examples:
        parts = []
        for batch, labels in self.batches(rows, corpus, lines, whole_documents=True):
            targets = np.flatnonzero(labels >= 0)
            parts.append(Examples.of(batch, targets, labels[targets]))
        return Examples.join(parts)

    def batches(
        self,
        rows: Sequence[GoldRow],
        corpus: Corpus,
        lines: Sequence[int],
        *,
        whole_documents: bool,
    ) -> Iterator[tuple[Batch, np.ndarray]]:
        """The given lines as batches, each with a sense (or UNKNOWN or UNLISTED) per unit."""
        for at in range(0, max(len(lines), 1), _ROWS_AT_ONCE):
            documents: list[list[list[Unit]]] = []
            labels: list[int] = []
            some = lines[at : at + _ROWS_AT_ONCE]
            for _, group in groupby(some, lambda i: rows[i].doc if whole_documents else i):
                documents.append([])
                for line in group:
                    sentences = [self.segmenter(morphs) for morphs in corpus.sentences(line)]
                    documents[-1] += sentences
                    gold = _gold_by_position(rows[line])
                    labels += [
                        self._label(piece, marks, rows[line], start)
                        if piece.entry != NO_ENTRY
                        and (marks := gold[start : start + len(piece.form)]).strip("?")
                        else UNKNOWN
                        for sentence in sentences
                        for piece, start, _ in sentence
                    ]
            yield Batch(documents), np.array([*labels, UNKNOWN])

    def _label(self, piece: Piece, gold: str, row: GoldRow, start: int) -> int:
        lexicon, form = self.lexicon, piece.form
        first, candidates = lexicon.first[piece.entry], lexicon.candidates(piece.entry)
        if not has_hanja(gold):
            # Authors leave some words in Hangul (위해, 1968년), which does not make them native.
            only_sino = lexicon.listed[piece.entry] and not lexicon.tags[first]
            counter = row.text[start - 1 : start].isdigit() and lexicon.prior[first] < np.log(0.3)
            surely_sino = counter or (only_sino and len(form) > 1 and not piece.is_part())
            forgotten = row.complete and surely_sino
            # Only a verb's mark may stop before the end of its form.
            unmarked = "?" in (gold[0] if form.endswith("다") else gold)
            return UNKNOWN if forgotten or unmarked else first
        gold = gold.ljust(len(form), "?")
        spelled = "".join(g if has_hanja(g) else s for g, s in zip(gold, form, strict=True))
        if (spelling := self.canonical(form, spelled)) in candidates:
            sense = first + candidates.index(spelling)
            return UNKNOWN if sense in self.ignored else sense
        return UNLISTED if all(map(has_hanja, gold)) else UNKNOWN


def _gold_by_position(row: GoldRow) -> str:
    """Per character: its Hanja, "-" if it is known to have none, else "?"."""
    gold = ["-" if row.complete else "?"] * len(row.text)
    for start, end in row.not_sino:
        gold[start:end] = "-" * (end - start)
    for start, end, hanja in row.spans:
        gold[start:end] = (char if has_hanja(char) else "-" for char in hanja)
    return "".join(gold)
