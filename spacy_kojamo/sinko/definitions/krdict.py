"""Entries of 한국어기초사전, as the hunspell-dict-ko project keeps them in YAML."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import filterfalse
from typing import Any, NamedTuple

import yaml

from spacy_kojamo.core.hanja import HANJA, has_hanja, unify
from spacy_kojamo.sinko.stems import stem_of

_TRANSCRIBED = re.compile(r"\[[^]]*\]|[▽←\s-]")
_ALTERNATIVES = re.compile(f"[{HANJA}]+(?:/[{HANJA}]+)+")
_PART = re.compile(f"([{HANJA}])|([가-힣])|[^{HANJA}가-힣]+")
_DERIVED = ("동사", "형용사", "부사")


class Sense(NamedTuple):
    definition: str
    examples: tuple[str, ...]


@dataclass(frozen=True)
class Entry:
    headword: str  # as printed: -적, 자치 단체
    homonym: int
    part_of_speech: str
    grade: str  # 초급, 중급, 고급 or 없음
    # One character a syllable, accepted variants after the first. Hangul alone if not Sino-Korean.
    spellings: tuple[str, ...]
    meanings: tuple[Sense, ...]

    @property
    def form(self) -> str:
        return re.sub(r"[\s-]", "", self.headword)

    @property
    def is_word(self) -> bool:
        """Endings and particles have entries too, but the detector never labels them."""
        return self.part_of_speech not in ("어미", "조사")

    def without(self, unwanted: Callable[[str], bool]) -> "Entry":
        """The entry less some of its examples."""
        kept = (Sense(text, tuple(filterfalse(unwanted, uses))) for text, uses in self.meanings)
        return replace(self, meanings=tuple(kept))

    def stem(self) -> tuple[str, tuple[str, ...]]:
        """Form and spellings without 하다, 히 and the like: 간단하다 and 간단히 are both 簡單."""
        size = len(stem_of(self.form)) if self.part_of_speech in _DERIVED else len(self.form)
        if has_hanja(self.spellings[0][size:]):
            size = len(self.form)
        return self.form[:size], tuple(spelling[:size] for spelling in self.spellings)


def parse_entries(document: bytes) -> Iterator[Entry]:
    for item in yaml.load_all(document, yaml.CSafeLoader):
        if fields := item.get("import", {}).get("한국어기초사전"):
            yield _entry(fields)


def _entry(fields: dict[str, Any]) -> Entry:
    meanings = (
        Sense(
            sense["뜻풀이"],
            tuple(e for kind in ("구", "문장", "대화") for e in sense.get(f"용례.{kind}", ())),
        )
        for sense in fields["의미"]
    )
    headword = str(fields["표제어"])
    return Entry(
        headword,
        fields["동형어 번호"],
        fields["품사"],
        fields["어휘 등급"],
        align(re.sub(r"[\s-]", "", headword), str(fields.get("원어", ""))),
        tuple(meanings),
    )


def align(form: str, origin: str) -> tuple[str, ...]:
    """Spellings as long as `form`, from the dictionary's notation: 法廷/法庭, 空港bus, 開化."""
    origin = unify(_TRANSCRIBED.sub("", origin))
    variants = [origin]
    if group := _ALTERNATIVES.search(origin):
        variants = [
            origin[: group.start()] + v + origin[group.end() :] for v in group[0].split("/")
        ]
    spellings = (_align_one(form, variant) for variant in variants if has_hanja(variant))
    return tuple(filter(None, spellings)) or (form,)


def _align_one(form: str, origin: str) -> str | None:
    parts = list(_PART.finditer(origin))
    # A Hanja or a syllable takes one syllable, a foreign word several; 하다 may be left out.
    pattern = "".join("(.)" if part[1] or part[2] else "(.+)" for part in parts)
    match = re.fullmatch(pattern + "(하다|되다)?", form)
    if match is None:
        return None
    spelled = (part[1] or taken for part, taken in zip(parts, match.groups(), strict=False))
    return "".join(spelled) + (match[len(parts) + 1] or "")
