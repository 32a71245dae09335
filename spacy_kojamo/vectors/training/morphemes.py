"""Turn text into the words of the default preset, and learn how they are written along the way."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from spacy_kojamo.core.readings import Forms, plain_word
from spacy_kojamo.sinko.detector import Detector
from spacy_kojamo.sinko.model import built_in_model
from spacy_kojamo.sinko.profile import Profile
from spacy_kojamo.tokenizer.analyser import Analysis
from spacy_kojamo.tokenizer.cleaning import clean
from spacy_kojamo.tokenizer.corpus import SHARD_LINES, Corpus, analyse_lines
from spacy_kojamo.tokenizer.tokens import surface_groups
from spacy_kojamo.vectors.keys import is_predicate, morpheme_key

_SHARDS_AT_ONCE = 16
_STUDIED = 400_000  # morphemes of a batch whose forms and Hanja are looked at
_ENDINGS = 12_000


class MorphemeReader:
    def __init__(self, cache: Path | None, processes: int, hanja: bool) -> None:
        self._cache, self._processes, self._wants_hanja = cache, processes, hanja
        self._stems: Counter[tuple[str, str]] = Counter()  # (as written, dictionary form)
        self._endings: tuple[Counter[str], Counter[str]] = (Counter(), Counter())
        self.hanja: dict[str, str] = {}  # each word's commonest, once the lines have been read
        self._hanja: Counter[tuple[str, str]] = Counter()
        self._total = self._studied = 0

    def __call__(self, lines: Iterable[str]) -> Iterator[str]:
        """Each line as its words between spaces."""
        lines = iter(lines)
        while batch := list(islice(lines, SHARD_LINES * max(_SHARDS_AT_ONCE, self._processes))):
            with TemporaryDirectory(prefix="kojamo-") as folder:
                corpus = analyse_lines(batch, self._cache or Path(folder), self._processes)
            self._study(batch, corpus)
            keys = np.array([morpheme_key(*kind) for kind in corpus.types], object)
            for start, end in zip(corpus.bounds, corpus.bounds[1:], strict=False):
                yield " ".join(keys[corpus.ids[start:end]])
        self.hanja.update(pair for pair, _ in reversed(self._hanja.most_common()))

    def forms(self, words: Sequence[str]) -> Forms:
        rows = {word: row for row, word in enumerate(words)}
        forms, scale = Forms(), self._total / max(self._studied, 1)
        for (word, spelling), _ in self._hanja.most_common():
            if word in rows:
                forms.spellings.setdefault(spelling, rows[word])
        for (stem, word), count in self._stems.most_common():
            if word in rows:
                forms.stems.setdefault(stem, [rows[word], round(count * scale)])
        totals = [max(endings.total(), 1) for endings in self._endings]
        for ending, count in sum(self._endings, Counter[str]()).most_common(_ENDINGS):
            if ending and count > 1:
                shares = (c[ending] / total for c, total in zip(self._endings, totals, strict=True))
                forms.endings[ending] = [float(f"{share:.1e}") for share in shares]
        return forms

    def _study(self, lines: list[str], corpus: Corpus) -> None:
        texts = []
        for line in range(0, len(lines), len(corpus.ids) // _STUDIED + 1):
            sentences = corpus.sentences(line)
            starts = np.cumsum([0, *map(len, sentences)])[:-1].tolist()
            morphs = [morph for sentence in sentences for morph in sentence]
            texts.append((lines[line], Analysis(clean(lines[line]), morphs, starts)))
            self._study_forms(texts[-1][1])
            self._studied += len(morphs)
        self._total += len(corpus.ids)
        if self._wants_hanja:
            for words in Detector(built_in_model(), Profile())(texts):
                self._hanja.update((w.reading, w.hanja) for w in words if w.hanja)

    def _study_forms(self, analysis: Analysis) -> None:
        """A content morpheme is a stem, and the grammar that is joined to it is its ending."""
        text, stem, ending, is_verb = analysis.clean.text, False, "", False
        for _, head, start, end in surface_groups(analysis):
            form, tag = analysis.morphs[head][:2]
            key = morpheme_key(form, tag)
            is_joined = start > 0 and not text[start - 1].isspace()
            if stem and is_joined and (key.startswith("-") or tag == "VX"):
                ending += text[start:end]
                continue
            if stem:
                self._endings[is_verb][ending] += 1
            stem, ending, is_verb = bool(key) and key[0] != "-", "", is_predicate(tag)
            if stem and is_verb:
                self._stems[plain_word(text[start:end]), key] += 1
        if stem:
            self._endings[is_verb][ending] += 1
