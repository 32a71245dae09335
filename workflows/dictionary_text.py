"""The dictionary as training text: python -m workflows.dictionary_text ARCHIVE OUT

A line is a headword with its definition, or one example.
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy_kojamo.files.output import replacing
from spacy_kojamo.sinko.definitions.krdict import Entry
from spacy_kojamo.sinko.training.sources import read_dictionary


def dictionary_lines(entries: Iterable[Entry]) -> Iterator[str]:
    for entry in entries:
        for definition, examples in entry.meanings if entry.is_word else ():
            yield f"{entry.form}: {definition}"
            yield from examples


if __name__ == "__main__":
    archive, output = map(Path, sys.argv[1:])
    lines = dict.fromkeys(" ".join(s.split()) for s in dictionary_lines(read_dictionary(archive)))
    output.parent.mkdir(parents=True, exist_ok=True)
    with replacing(output) as path:
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
