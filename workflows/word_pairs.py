"""Word-level Korean-English pairs from the dictionary: python -m workflows.word_pairs IN OUT"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from spacy_kojamo.files.output import replacing
from spacy_kojamo.files.text import read_lines

_EQUIVALENTS = 2  # later ones are loose
_NOTES = re.compile(r"^\d+\.|\(.*?\)")


def word_pairs(table: Path) -> Iterator[tuple[str, str]]:
    for line in read_lines(table):
        word, _, english, *_ = line.split("\t")
        if re.fullmatch("[가-힣 ]+", word):
            for equivalent in _NOTES.sub("", english).split(";")[:_EQUIVALENTS]:
                if re.fullmatch("[A-Za-z' -]{2,40}", equivalent := equivalent.strip()):
                    yield word, equivalent


if __name__ == "__main__":
    source, output = map(Path, sys.argv[1:])
    output.parent.mkdir(parents=True, exist_ok=True)
    rows = "".join(f"{word}\t{english}\n" for word, english in dict.fromkeys(word_pairs(source)))
    with replacing(output) as path:
        path.write_text(rows, encoding="utf-8")
