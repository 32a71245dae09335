"""Text in, Sino-Korean words out. The spaCy component and the command line both use this."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_kojamo.core.hanja import has_hanja
from spacy_kojamo.sinko import units
from spacy_kojamo.sinko.choice import Batch, Candidates, open_choices
from spacy_kojamo.sinko.definitions.definer import Definer
from spacy_kojamo.sinko.definitions.dictionary import Dictionary
from spacy_kojamo.sinko.lexicon import NO_ENTRY
from spacy_kojamo.sinko.marking import Given, place_user_words, place_written
from spacy_kojamo.sinko.model import Model, load_model
from spacy_kojamo.sinko.profile import KnownWords, Profile, UserLexicon, read_profile
from spacy_kojamo.sinko.units import Segmenter, Unit
from spacy_kojamo.sinko.word import Alternative, Word
from spacy_kojamo.sinko.word_maker import WordMaker
from spacy_kojamo.sinko.written import HanjaReader
from spacy_kojamo.tokenizer.analyser import Analyser, Analysis

_BATCH_CHARACTERS = 20_000
_RAREST_ALTERNATIVE = 0.001


class _Prepared(NamedTuple):
    analysis: Analysis
    sentences: list[list[Unit]]
    given: dict[int, Given]


class Detector:
    def __init__(
        self, model: Model, profile: Profile, dictionary: Dictionary | None = None
    ) -> None:
        self.model = model
        self.profile = profile
        self._segmenter = Segmenter(model.lexicon, model.vectors, model.origin)
        self._reader = HanjaReader(model.lexicon, model.characters)
        self._maker = WordMaker(model, profile)
        self._definer = Definer(model, profile.lexicon, dictionary)
        self._user_spellings = {word: entry.hanja for word, entry in profile.lexicon.items()}

    @classmethod
    def load(
        cls,
        reader_level: int = 4,
        known_words: KnownWords = None,
        user_lexicon: UserLexicon = None,
        model: str | Path | None = None,
    ) -> "Detector":
        loaded = load_model(model)
        profile = read_profile(reader_level, known_words, user_lexicon, loaded.characters)
        return cls(loaded, profile, Dictionary.installed())

    def find(self, texts: Iterable[str]) -> Iterator[list[Word]]:
        """The words of each text, without spaCy."""
        analyse = Analyser()
        return self((text, analyse(text)) for text in texts)

    def __call__(self, texts: Iterable[tuple[str, Analysis]]) -> Iterator[list[Word]]:
        """The words of each text. Texts are batched for speed but never affect each other."""
        pending: list[tuple[str, _Prepared]] = []
        size = 0
        for text, analysis in texts:
            pending.append((text, self._prepare(analysis)))
            size += len(text) + 1
            if size >= _BATCH_CHARACTERS:
                yield from self._detect(pending)
                pending, size = [], 0
        yield from self._detect(pending)

    def _prepare(self, analysis: Analysis) -> _Prepared:
        text, sentences = analysis.clean.text, self._segmenter.sentences(analysis)
        given: dict[int, Given] = {}
        if has_hanja(text):
            sentences = place_written(sentences, *self._reader(text), self._segmenter, given)
        if spellings := self._user_spellings:
            sentences = [
                place_user_words(sentence, text, spellings, self._segmenter, given)
                for sentence in sentences
            ]
        return _Prepared(analysis, sentences, given)

    def _detect(self, texts: Sequence[tuple[str, _Prepared]]) -> list[list[Word]]:
        if not texts:
            return []
        batch = Batch([prepared.sentences for _, prepared in texts])
        ranked = self._rank(batch, [prepared.given for _, prepared in texts])
        words: list[Word] = []
        places: list[int] = []  # among the batch's units
        bounds = [0]
        numbers = count()
        for text, (analysis, sentences, given) in texts:
            clean = analysis.clean
            for (piece, start, end), i in zip(chain(*sentences), numbers, strict=False):
                if i in ranked:
                    word = self._maker.chosen(text, clean, piece, start, *ranked[i])
                elif piece.person:
                    word = self._maker.name(text, clean, start, end)
                elif given and start in given and piece.entry == NO_ENTRY and piece.form:
                    word = self._maker.given(text, clean, piece, start, end, given[start])
                else:
                    continue
                if word:
                    words.append(word)
                    places.append(i)
            bounds.append(len(words))
        words = self._definer(words, places, batch)
        return [words[start:end] for start, end in pairwise(bounds)]

    def _rank(
        self, batch: Batch, given: list[dict[int, Given]]
    ) -> dict[int, tuple[int, tuple[Alternative, ...]]]:
        """By unit, for those that are likelier Sino-Korean than not: best sense, alternatives."""
        lexicon = self.model.lexicon
        is_open = open_choices(batch, lexicon)
        entries = batch.columns[units.ENTRY]
        settled = np.flatnonzero((entries != NO_ENTRY) & ~is_open)
        senses = lexicon.commonest[entries[settled]]
        chosen = zip(settled.tolist(), senses.tolist(), strict=True)
        ranked = {i: (s, sole) for i, s in chosen if (sole := self._maker.sole_alternative(s))}

        targets = np.flatnonzero(is_open)
        if not len(targets):
            return ranked
        votes = self._authors_senses(batch, given)
        candidates, scores = self.model.chooser.scores(
            batch, targets, lexicon, self.model.vectors, votes
        )
        for target, pairs in _best_first(candidates, np.exp(scores)).items():
            alternatives = tuple([Alternative(lexicon.spellings[s], p) for s, p in pairs])
            ranked[int(targets[target])] = (pairs[0][0], alternatives)
        return ranked

    def _authors_senses(self, batch: Batch, given: list[dict[int, Given]]) -> list[tuple[int, int]]:
        """(document, sense) of each word that its author wrote in Hanja."""
        if not any(given):
            return []
        found = []
        for piece, start, document in zip(
            batch.pieces[:-1], batch.starts.tolist(), batch.document.tolist(), strict=False
        ):
            if len(piece.form) > 1 and (word := given[document].get(start)):
                spelling = self.model.characters.standard(word.spelling)
                if (sense := self.model.lexicon.find(piece.form, spelling)) is not None:
                    found.append((document, sense))
        return found


def _best_first(
    candidates: Candidates, probabilities: np.ndarray
) -> Mapping[int, list[tuple[int, float]]]:
    shown = (probabilities[candidates.starts] < 0.5)[candidates.target]
    shown &= probabilities >= _RAREST_ALTERNATIVE
    shown[candidates.starts] = False
    kept = np.flatnonzero(shown)
    kept = kept[np.argsort(-probabilities[kept], kind="stable")]
    # Rounded down, so that the shares never add up to more than one.
    shares = np.floor(probabilities[kept].astype(np.float64) * 1000) / 1000
    ranked: dict[int, list[tuple[int, float]]] = {}
    columns = (candidates.target[kept].tolist(), candidates.senses[kept].tolist(), shares.tolist())
    for target, sense, share in zip(*columns, strict=True):
        ranked.setdefault(target, []).append((sense, share))
    return ranked
