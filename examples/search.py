"""Find lines by meaning, in spite of typos: python examples/search.py examples/news.txt 청문희"""

import sys
from pathlib import Path

from spacy_kojamo.core.vector_table import unit
from spacy_kojamo.files.text import read_lines
from spacy_kojamo.files.vectors import load_vectors

path, *query = sys.argv[1:]
vectors = load_vectors()
wanted = unit(vectors.batch(" ".join(query).split()))


def match(line):
    """The mean, over the query's words, of the cosine with the line's nearest word."""
    return (wanted @ unit(vectors.batch(line.split())).T).max(1).mean()


lines = [line.strip() for line in read_lines(Path(path)) if line.strip()]
for line in sorted(lines, key=match, reverse=True)[:3]:
    print(f"{match(line):.2f}  {line}")
