"""One self-contained page to read, explore and print. Its style and script are in page/."""

import base64
import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files
from itertools import chain
from pathlib import Path
from string import Template
from typing import Any

from spacy_kojamo.reader.passages import Docs, Passage, from_docs
from spacy_kojamo.sinko.family import Families
from spacy_kojamo.sinko.model import built_in_model
from spacy_kojamo.sinko.word import LEVELS, Word

_SECTION_CHARACTERS = 3000  # the browser lays out only the sections near the screen
_SECTION_ENTRIES = 50
_FAMILY_SIZE = 5


class Page(str):
    """The page's HTML. A notebook shows it in a frame, apart from the notebook's own styles."""

    def _repr_html_(self) -> str:
        style = "width:100%;height:36rem;border:0"
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{escape(self)}"></iframe>'


def to_html(docs: Docs, *, title: str = "kojamo") -> Page:
    """The level slider starts at the `reader_level` of the pipeline that made the Docs."""
    return Page("".join(render(from_docs(docs), title=title)))


def render(passages: Iterable[Passage], *, title: str, headings: bool = False) -> Iterator[str]:
    head, foot = _asset("page.html").split("$text")
    script = _asset("page.js")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    passages = iter(passages)
    first = next(passages, Passage("", ()))
    level = first.reader_level
    yield Template(head).substitute(
        title=escape(title), style=_asset("page.css") + _level_rules(), digest=digest, level=level
    )
    words = _Words(level)
    file = None
    for passage in chain([first], passages):
        if headings and passage.file != file:
            yield f"<h2>{escape(Path(file := passage.file or '').name)}</h2>"
        yield from _sections(passage, words)
    yield Template(foot).substitute(
        chart=_chart(words.uses),
        glossary=_glossary(words),
        sources=escape("; ".join(sorted(words.sources))),
        data=json.dumps(words.data(), ensure_ascii=False).replace("<", "\\u003c"),
        script=script,
    )


class _Words:
    """The distinct words of the page. The text refers to them by number."""

    def __init__(self, reader_level: int) -> None:
        self.reader_level = reader_level
        self.entries: list[Word] = []
        self.uses: Counter[int] = Counter()  # by level
        self.sources: set[str] = set()
        self._numbers: dict[tuple[str, str | None, str | None], int] = {}

    def markup(self, word: Word) -> str:
        if word.hanja is None:
            return escape(word.text)
        number = self._numbers.setdefault(
            (word.lemma, word.hanja, word.definition), len(self.entries)
        )
        if number == len(self.entries):
            self.entries.append(word)
        elif self.entries[number].uncertain:
            self.entries[number] = word
        self.uses[word.level] += 1
        if word.definition_source:
            self.sources.add(word.definition_source)
        classes = (
            self.level_class(word) + " doubt" * word.uncertain + " hanja" * (word.source == "text")
        )
        others = " ".join(f"{h}:{p:.2f}" for h, p in word.alternatives[:4] if p >= 0.01)
        choice = f' data-a="{escape(others)}"' if word.confidence < 0.99 else ""
        above = word.reading if word.source == "text" else word.marked_hanja
        ruby = "" if word.glossed else f"<rt>{escape(above or '')}</rt>"
        return f'<ruby class="{classes}" data-n="{number}"{choice}>{escape(word.text)}{ruby}</ruby>'

    def level_class(self, word: Word) -> str:
        """A word on the reader's known list stays unmarked wherever the slider is."""
        return "known" if word.level > self.reader_level and not word.hard else f"l{word.level}"

    def data(self) -> dict[str, Any]:
        families = Families(built_in_model().lexicon)
        characters = {character.hanja for word in self.entries for character in word.characters}
        return {
            "words": [
                [
                    *(word.lemma, word.hanja, word.level, word.definition, word.english),
                    *(word.easier, word.definition_source, word.characters),
                ]
                for word in self.entries
            ],
            "families": {char: families.of(char, _FAMILY_SIZE + 1) for char in sorted(characters)},
        }


def _sections(passage: Passage, words: _Words) -> Iterator[str]:
    paragraphs: list[str] = []
    size = 0
    for line in passage.lines():
        if line.text.strip():
            parts = (escape(text) + (words.markup(w) if w else "") for text, w in line.parts())
            paragraphs.append(f"<p>{''.join(parts)}</p>\n")
            size += len(line.text)
        if size >= _SECTION_CHARACTERS:
            yield f'<div class="part">{"".join(paragraphs)}</div>'
            paragraphs, size = [], 0
    if paragraphs:
        yield f"<div>{''.join(paragraphs)}</div>"


def _chart(uses: Counter[int]) -> str:
    most = max(uses.values(), default=1)
    return "".join(
        f'<li class="l{level}"><span>{uses[level]:,}</span>'
        f'<i style="height:{3 * uses[level] / most:.2f}rem"></i><b>{_level_name(level)}</b></li>'
        for level in LEVELS
    )


def _glossary(words: _Words) -> str:
    rows = [
        f'<div class="entry {words.level_class(word)}"><dt>{escape(word.lemma)} '
        f'<span class="han">{escape(word.marked_hanja or "")}</span> '
        f"<small>{_level_name(word.level)}</small></dt><dd>{escape(word.meaning())}"
        + (f' <span lang="en">{escape(word.english)}</span>' if word.english else "")
        + "</dd></div>\n"
        for word in sorted(words.entries, key=lambda word: (word.lemma, word.hanja))
    ]
    kind = ' class="part"' * (len(rows) > 10 * _SECTION_ENTRIES)
    starts = range(0, len(rows), _SECTION_ENTRIES)
    return "".join(f"<dl{kind}>{''.join(rows[i : i + _SECTION_ENTRIES])}</dl>" for i in starts)


def _level_name(level: int) -> str:
    return "6급+" if level == LEVELS[-1] else f"{level}급"


def _level_rules() -> str:
    """Moving the slider changes one attribute; these rules then mark the words above it."""
    pairs = [(reader, level) for level in LEVELS for reader in range(level)]
    selectors = ",".join(f'[data-level="{reader}"] .l{level}' for reader, level in pairs)
    return selectors + "{--ruby:ruby-text;--entry:block;--mark:var(--hard);--bar:var(--accent)}"


def _asset(name: str) -> str:
    return (files(__package__) / "page" / name).read_text(encoding="utf-8")
