"""Plain text: everyday sentences, news and Wikipedia."""

import csv
import re
from collections.abc import Iterator

from spacy_kojamo.core.invisible import tidy
from workflows.prepare.folder import Outputs
from workflows.prepare.inputs import Inputs

WIKIPEDIA_WORDS = 25_000_000  # what the rebuild's stated time and memory allow
_PROSE = re.compile(r"[가-힣][.?!]")  # not in headings, lists and categories


def outputs(inputs: Inputs) -> Outputs:
    return {
        "text/everyday.txt.xz": _everyday(inputs),
        "text/news.txt.xz": _news(inputs),
        "text/wikipedia.txt.xz": (line for _, lines in articles(inputs) for line in lines),
    }


def articles(inputs: Inputs) -> Iterator[tuple[str, list[str]]]:
    """The name and the paragraphs of each article."""
    words = 0
    for number, (text,) in enumerate(inputs.records(inputs.wikipedia, "text")):
        lines = [tidy(line) for line in text.splitlines() if _PROSE.search(line)]
        yield f"kowiki:{number}", lines
        if (words := words + sum(line.count(" ") + 1 for line in lines)) >= WIKIPEDIA_WORDS:
            return


def _everyday(inputs: Inputs) -> Iterator[str]:
    _, *rows = csv.reader(inputs.lines("chatbot.csv"))
    yield from filter(None, dict.fromkeys(tidy(cell) for row in rows for cell in row[:2]))


def _news(inputs: Inputs) -> Iterator[str]:
    for split in ("dev", "test"):
        lines = inputs.member(f"news-{split}.tar.gz", f"korean-english-park.{split}.ko")
        yield from filter(None, map(tidy, lines))
