"""What the user tells the detector: the reader's level, known words, and their own lexicon."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.hanja import has_hanja, unify
from spacy_kojamo.files.table import read_rows
from spacy_kojamo.sinko.characters import Characters
from spacy_kojamo.sinko.stems import stem_of
from spacy_kojamo.sinko.word import LEVELS
from spacy_kojamo.tokenizer.cleaning import clean

KnownWords = Iterable[str] | str | Path | None
UserLexicon = Mapping[str, Any] | str | Path | None

_COLUMNS = {
    "word": ("word", "words", "단어", "낱말", "어휘", "표제어", "한글"),
    "hanja": ("hanja", "한자", "漢字", "원어"),
    "level": ("level", "등급", "수준", "급수"),
    "definition": ("definition", "meaning", "뜻", "뜻풀이", "의미"),
    "english": ("english", "영어"),
}
_WITH_HANJA = re.compile(r"(.+?) ?[(（](.+)[)）]")
_LEVEL = re.compile(r"(\d)(?:[.,]0+| ?급)?")


class UserWord(NamedTuple):
    hanja: str  # "" for a word that is not Sino-Korean
    level: int | None = None
    definition: str | None = None
    english: str | None = None


@dataclass
class Profile:
    reader_level: int = 4
    known: frozenset[str] = frozenset()  # 구두, 口頭 or 구두(口頭)
    lexicon: dict[str, UserWord] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if type(self.reader_level) is not int or not 0 <= self.reader_level <= LEVELS[-1]:
            raise KojamoError(
                f"the reader's level must be a whole number from 0 to {LEVELS[-1]}, "
                f"not {self.reader_level!r}"
            )

    def knows(self, form: str, spelling: str) -> bool:
        return not self.known.isdisjoint((form, spelling))

    def to_json(self) -> dict[str, Any]:
        return {"known": sorted(self.known), "lexicon": self.lexicon}

    @classmethod
    def from_json(
        cls, reader_level: int, data: Mapping[str, Any], characters: Characters
    ) -> "Profile":
        """The model that it was saved with may have preferred other shapes than `characters`."""
        lexicon = {word: UserWord(*entry) for word, entry in data["lexicon"].items()}
        return cls(reader_level, frozenset(map(characters.standard, data["known"])), lexicon)


def read_profile(
    reader_level: int, known_words: KnownWords, user_lexicon: UserLexicon, characters: Characters
) -> Profile:
    known = frozenset(_known_words(known_words, characters))
    return Profile(reader_level, known, _user_lexicon(user_lexicon, characters))


def _known_words(source: KnownWords, characters: Characters) -> Iterator[str]:
    rows: Iterable[Mapping[str, str]]
    if isinstance(source, str | Path):
        rows = (row for _, row in read_rows(Path(source), _COLUMNS, every_cell="word"))
    else:
        rows = ({"word": word} for word in source or ())
    for row in rows:
        word, hanja = _word_and_hanja(row)
        # With its Hanja, a word stands for one homograph; without, for all of them.
        if has_hanja(hanja):
            word = hanja + word[len(hanja) :]
        yield stem_of(characters.standard(word))
        yield characters.standard(word)


def _user_lexicon(source: UserLexicon, characters: Characters) -> dict[str, UserWord]:
    rows: Iterable[tuple[str, Mapping[str, Any]]]
    if isinstance(source, str | Path):
        rows = ((f"{source}, line {n}", row) for n, row in read_rows(Path(source), _COLUMNS))
    else:
        rows = (
            ("user_lexicon", {"word": word, **(v if isinstance(v, Mapping) else {"hanja": v})})
            for word, v in (source or {}).items()
        )
    lexicon: dict[str, UserWord] = {}
    for place, row in rows:
        form, entry = _user_word(place, row, characters)
        if lexicon.setdefault(form, entry).hanja != entry.hanja:
            raise KojamoError(f"{place}: {form} is already given as {lexicon[form].hanja or form}")
    return lexicon


def _user_word(place: str, row: Mapping[str, Any], characters: Characters) -> tuple[str, UserWord]:
    if unknown := row.keys() - _COLUMNS.keys():
        raise KojamoError(f"{place}: unknown field {min(unknown)!r}; use {', '.join(_COLUMNS)}")
    word, hanja = _word_and_hanja(row)
    if not re.search("[가-힣]", word):
        raise KojamoError(f"{place}: expected a word in Hangul, not {word!r}")
    if not hanja and "hanja" not in row:
        raise KojamoError(f"{place}: {word} has no Hanja; if it needs none, repeat it as its hanja")
    if hanja and hanja != word:
        hanja += word[len(hanja) :] * bool(re.fullmatch("하다|되다|히", word[len(hanja) :]))
        if not characters.can_read(hanja, word):
            raise KojamoError(f"{place}: {hanja} does not read as {word}, one character a syllable")
    level = _LEVEL.fullmatch(given := "" if row.get("level") is None else str(row["level"]).strip())
    if given and not (level and int(level[1]) in LEVELS):
        raise KojamoError(f"{place}: the level must be from 1 to {LEVELS[-1]}, not {given!r}")
    form = word if has_hanja(hanja[len(stem_of(word)) :]) else stem_of(word)
    return form, UserWord(
        hanja[: len(form)] if has_hanja(hanja) else "",
        int(level[1]) if level else None,
        row.get("definition") or None,
        row.get("english") or None,
    )


def _word_and_hanja(row: Mapping[str, Any]) -> tuple[str, str]:
    word, hanja = (
        re.sub(r"[\s-]", "", clean(str(row.get(k) or "")).text) for k in ("word", "hanja")
    )
    if match := _WITH_HANJA.fullmatch(word):
        word, hanja = match[1], hanja or match[2]
    return word, unify(hanja)
