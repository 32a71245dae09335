"""What every output format starts from: stretches of text with their words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.hangul import normalize
from spacy_kojamo.files.documents import read_document
from spacy_kojamo.sinko.word import Word

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from spacy_kojamo.sinko.detector import Detector

Docs: TypeAlias = "Doc | Iterable[Doc]"

# Long enough for a topic and for one sense per document, short enough to keep memory flat.
_PASSAGE_CHARACTERS = 20_000


class Passage(NamedTuple):
    """Whole lines of one file or Doc."""

    text: str
    words: Sequence[Word]
    reader_level: int = 4
    file: str | None = None
    first_line: int = 1

    def lines(self) -> Iterator["Passage"]:
        """Each line without its ending, with offsets counted from its start."""
        start = done = 0
        for number, line in enumerate(self.text.removesuffix("\n").split("\n"), self.first_line):
            end, first = start + len(line), done
            while done < len(self.words) and self.words[done].start_char < end:
                done += 1
            words = [
                word._replace(start_char=word.start_char - start, end_char=word.end_char - start)
                for word in self.words[first:done]
            ]
            yield self._replace(text=line.removesuffix("\r"), words=words, first_line=number)
            start = end + 1

    def parts(self) -> Iterator[tuple[str, Word | None]]:
        """The text before each word, with that word; last, the rest with None."""
        done = 0
        for word in self.words:
            yield self.text[done : word.start_char], word
            done = word.end_char
        yield self.text[done:], None


def from_docs(docs: Docs) -> Iterator[Passage]:
    from spacy.tokens import Doc

    from spacy_kojamo.sinko.documents import KEY, get_words

    for doc in [docs] if isinstance(docs, Doc | str) else docs:
        if not isinstance(doc, Doc) or "words" not in getattr(doc.spans.get(KEY), "attrs", ()):
            raise KojamoError("expected a Doc from a pipeline with sinko_detector, or several")
        yield Passage(doc.text, get_words(doc), doc.spans[KEY].attrs["reader_level"])


def from_files(paths: Iterable[Path], detector: "Detector") -> Iterator[Passage]:
    for path in paths:
        blocks, texts = tee(_blocks(path))
        found = detector.find(text for _, text in texts)
        for (first_line, text), words in zip(blocks, found, strict=True):
            yield Passage(text, words, detector.profile.reader_level, str(path), first_line)


def separated(passages: Iterable[Passage]) -> Iterator[Passage]:
    """So that one Doc's last line does not run into the next one's first."""
    previous = None
    for passage in passages:
        if previous is not None and not previous.text.endswith("\n"):
            yield Passage("\n", ())
        yield (previous := passage)


def _blocks(path: Path) -> Iterator[tuple[int, str]]:
    lines: list[str] = []
    first_line, size = 1, 0
    for line in map(normalize, read_document(path)):
        lines.append(line if line.endswith("\n") else line + "\n")
        size += len(line.strip())
        if size >= _PASSAGE_CHARACTERS or len(lines) >= _PASSAGE_CHARACTERS:
            yield first_line, "".join(lines)
            first_line, lines, size = first_line + len(lines), [], 0
    if lines:
        yield first_line, "".join(lines)
