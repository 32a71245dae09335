"""Collect every spelling that some source gives for a form, with what each source says of it."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from spacy_kojamo.core.hangul import is_hangul
from spacy_kojamo.core.hanja import has_hanja
from spacy_kojamo.sinko import tags
from spacy_kojamo.sinko.characters import Characters
from spacy_kojamo.sinko.definitions.krdict import Entry
from spacy_kojamo.sinko.gold import GoldRow
from spacy_kojamo.sinko.lexicon import Lexicon
from spacy_kojamo.sinko.names import SURNAME_HANJA
from spacy_kojamo.sinko.stems import lookup_form, stem_of
from spacy_kojamo.sinko.training.sources import InputMethodWord, ListedWord, SenseNote
from spacy_kojamo.tokenizer.corpus import Corpus

DICTIONARY_GRADES = {"초급": 3, "중급": 2, "고급": 1}

_LONGEST_FORM = 7
_MOST_SENSES = 24
_TAG_CLASSES = {
    "명사": (tags.COMMON,),
    "의존 명사": (tags.BOUND,),
    "관형사": (tags.MODIFIER, tags.COMMON),
    "대명사": (tags.MODIFIER,),
    "수사": (tags.NUMERAL,),
    "부사": (tags.ADVERB,),
    "감탄사": (tags.ADVERB,),
    "동사": (tags.PREDICATE, tags.COMMON),
    "형용사": (tags.PREDICATE, tags.COMMON),
}


@dataclass(slots=True)
class Facts:
    entries: list[Entry] = field(default_factory=list)
    input_rank: int | None = None  # its place among libhangul's spellings of the form
    learner_rank: int | None = None  # in the frequency list
    learner_grade: int | None = None
    level: int | None = None  # in the curriculum
    percent: float | None = None  # from the sense notes
    seen: int = 0  # times that an author wrote it
    tags: int = 0


Placed = tuple[ListedWord, Facts | None]  # a word of the curriculum, and its sense


def give_levels(placed: Iterable[Placed]) -> None:
    # 비상, 비상하다 and -상 may share a sense, which then has the level of the plain word.
    for word, facts in sorted(placed, key=lambda p: (p[0].headword != p[0].form, p[0].level)):
        if facts and facts.level is None:
            facts.level = word.level


class Inventory:
    def __init__(self, characters: Characters, interchangeable: set[str]) -> None:
        self.senses: dict[str, dict[str, Facts]] = {}
        self.characters = characters
        self._interchangeable = interchangeable
        self._numbered: dict[tuple[str, int], Facts] = {}  # by headword and homonym number
        self._aliases: dict[tuple[str, str], str] = {}

    def canonical(self, form: str, spelling: str) -> str:
        """One spelling for each word: "" if it has no Hanja, and 法廷 for 法庭."""
        spelling = self.characters.standard(spelling) if has_hanja(spelling) else ""
        known = self.senses.get(form, {})
        if spelling in known:
            return spelling
        same = (other for other in known if other and self._differ_in_shape(spelling, other))
        alias = self._aliases.get((form, spelling), spelling)
        return alias if alias in known else next(same, alias)

    def facts(self, form: str, spelling: str) -> Facts:
        senses = self.senses.setdefault(form, {"": Facts()})
        return senses.setdefault(self.canonical(form, spelling), Facts())

    def add_dictionary(self, entries: list[Entry], written: Counter[tuple[str, str]]) -> None:
        """Of the variants that an entry accepts, the one that authors write most stands for all."""
        stems = [
            (entry, form, list(dict.fromkeys(map(self.characters.standard, spellings))))
            for entry in entries
            if is_hangul(entry.form) and entry.is_word
            for form, spellings in [entry.stem()]
        ]
        # One entry's variant may be another entry's only spelling.
        taken = {(form, spellings[0]) for _, form, spellings in stems if len(spellings) == 1}
        for entry, form, (first, *others) in stems:
            variants = [first, *(other for other in others if (form, other) not in taken)]
            spelling = first
            if (form, first) not in taken:
                spelling = self._aliases.get((form, first)) or max(
                    variants, key=lambda v: written[form, v]
                )
            for variant in variants if others else ():
                self._aliases.setdefault((form, variant), spelling)
            facts = self.facts(form, spelling)
            facts.entries.append(entry)
            affix = tags.SUFFIX if entry.headword.startswith("-") else tags.PREFIX
            facts.tags |= sum(
                1 << kind for kind in _TAG_CLASSES.get(entry.part_of_speech, (affix,))
            )
            self._numbered[entry.headword, entry.homonym] = facts

    def add_curriculum(self, words: Iterable[ListedWord]) -> list[Placed]:
        """Give senses a first level, by their homonym numbers."""
        placed = [(word, self._numbered.get((word.headword, word.homonym))) for word in words]
        give_levels(placed)
        return placed

    def add_learner_list(self, words: Iterable[tuple[str, str, int, int]]) -> None:
        for word, note, rank, grade in words:
            form = stem_of(word)
            hanja = "".join(filter(has_hanja, note))
            for spelling, facts in self.senses.get(form, {}).items():
                if "".join(filter(has_hanja, spelling)) == self.canonical(form, hanja):
                    facts.learner_rank = min(rank, facts.learner_rank or rank)
                    facts.learner_grade = min(grade, facts.learner_grade or grade)

    def add_input_method(self, words: list[InputMethodWord]) -> None:
        ranks: Counter[str] = Counter()
        for form, spelling, _ in words:
            # Any character may be typed alone, but few are words alone.
            known = len(form) > 1 or spelling in self.senses.get(form, ())
            if known and self._is_usable(form, spelling):
                facts = self.facts(form, spelling)
                if facts.input_rank is None:
                    facts.input_rank = ranks[form]
                    ranks[form] += 1

    def add_notes(self, notes: list[SenseNote]) -> None:
        for form, spelling, percent, _ in notes:
            if form == spelling or self._is_usable(form, spelling):
                facts = self.facts(form, spelling)
                facts.percent = (facts.percent or 0) + percent

    def add_attested(self, pairs: Counter[tuple[str, str]], uses: Counter[str]) -> None:
        totals: Counter[str] = Counter()
        for (form, _), count in pairs.items():
            totals[form] += count
        for (form, spelling), count in pairs.items():
            known = self.canonical(form, spelling) in self.senses.get(form, ())
            # One author's word is kept if readers will meet the form; a lone syllable needs more.
            enough = count >= 3 or uses[form] >= 3
            # Among a common word's thousand glosses, a stray spelling is a slip of the keyboard.
            enough = enough and count * 50 > totals[form]
            if len(form) == 1:
                enough = count >= 12 and spelling not in SURNAME_HANJA
            if (known or enough) and self._is_usable(form, spelling):
                self.facts(form, spelling).seen += count

    def lexicon(self, uses: Counter[str]) -> tuple[Lexicon, list[Facts]]:
        """A lexicon with rough priors, enough to segment text, and the facts of each sense."""
        forms = sorted(self.senses)
        ranked = [self._ranked(form) for form in forms]
        facts = [facts for senses in ranked for _, facts in senses]
        sizes = np.array([len(senses) for senses in ranked], np.uint8)
        weights = np.array([_weight(fact) for fact in facts])
        totals = np.add.reduceat(weights, sizes.cumsum(dtype=np.int64) - sizes)
        counts = np.array(
            [max(uses[f], sum(x.seen for x in self.senses[f].values())) for f in forms]
        )
        listed = np.array([any(facts.entries for _, facts in senses) for senses in ranked])
        zeros = np.zeros(len(facts), np.float32)
        lexicon = Lexicon(
            forms=forms,
            sizes=sizes,
            frequency=np.log(
                (counts + 0.3 + 3 * listed) * 1e9 / max(uses.total(), 1e6), dtype="f4"
            ),
            listed=listed,
            spellings=[spelling for senses in ranked for spelling, _ in senses],
            prior=np.log(weights / totals.repeat(sizes), dtype="f4"),
            tags=np.array([fact.tags for fact in facts], np.uint16),
            support=zeros,
            difficulty=zeros + 1,
            vector_rows=zeros.astype(np.int32),
        )
        return lexicon, facts

    def _ranked(self, form: str) -> list[tuple[str, Facts]]:
        native, *others = self.senses[form].items()
        others.sort(key=lambda sense: (-bool(sense[1].entries), -_weight(sense[1])))
        kept = [s for i, s in enumerate(others) if i < 8 or s[1].entries or _weight(s[1]) > 3]
        return [native, *kept[:_MOST_SENSES]]

    def _differ_in_shape(self, one: str, other: str) -> bool:
        return len(one) == len(other) and all(
            a == b or a + b in self._interchangeable for a, b in zip(one, other, strict=True)
        )

    def _is_usable(self, form: str, spelling: str) -> bool:
        return (
            len(form) <= _LONGEST_FORM
            and is_hangul(form)
            and has_hanja(spelling)
            and self.characters.can_read(spelling, form)
        )


def _weight(facts: Facts) -> float:
    typed = 0 if facts.input_rank is None else 1 / (1 + facts.input_rank)
    return 0.01 + 10 * bool(facts.entries) + typed + math.sqrt(facts.seen) + (facts.percent or 0)


def noted_shares(lexicon: Lexicon, facts: list[Facts]) -> tuple[np.ndarray, np.ndarray]:
    """Per sense: its share by the sense notes, and whether its form has a note at all."""
    percent = np.array([fact.percent or 0 for fact in facts])
    total = lexicon.form_totals(percent)
    return percent / np.maximum(total, 1e-9), total > 0


def count_forms(corpora: Iterable[Corpus]) -> Counter[str]:
    uses: Counter[str] = Counter()
    for corpus in corpora:
        for (form, tag), count in corpus.type_counts():
            uses[lookup_form(form, tag) if tag in tags.CLASSES else ""] += count
    return uses


def attested_pairs(
    rows: list[GoldRow], corpus: Corpus, lines: list[int]
) -> Counter[tuple[str, str]]:
    """(form, spelling) of each short span, and of each morpheme inside a span."""
    pairs: Counter[tuple[str, str]] = Counter()
    for line in lines:
        row = rows[line]
        part = slice(corpus.bounds[line], corpus.bounds[line + 1])
        morphs = list(zip(corpus.starts[part].tolist(), corpus.ends[part].tolist(), strict=True))
        for start, end, hanja in row.spans:
            inside = {(a, b) for a, b in morphs if start <= a < b <= end}
            if 1 < end - start <= 3 or (end - start == 4 and len(inside) != 2):
                inside.add((start, end))
            pairs.update((row.text[a:b], hanja[a - start : b - start]) for a, b in inside)
    return pairs
