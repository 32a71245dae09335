"""One JSON object for each line of text, with every field of its words."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from spacy_kojamo.reader.passages import Docs, Passage, from_docs
from spacy_kojamo.sinko.word import Word

# Legal in JSON, but some programs end a line at them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def to_jsonl(docs: Docs) -> str:
    """Offsets count from the start of the object's own `text`."""
    return "".join(render(from_docs(docs)))


def render(passages: Iterable[Passage]) -> Iterator[str]:
    for passage in passages:
        for text, words, _, file, number in passage.lines():
            if text.strip():
                row = {
                    "file": file,
                    "line": number,
                    "text": text,
                    "words": [*map(word_fields, words)],
                }
                yield json.dumps(row, ensure_ascii=False).translate(_LINE_BREAKS) + "\n"


def word_fields(word: Word) -> dict[str, Any]:
    return word._asdict() | {
        "uncertain": word.uncertain,
        "alternatives": [alternative._asdict() for alternative in word.alternatives],
        "characters": [character._asdict() for character in word.characters],
    }
