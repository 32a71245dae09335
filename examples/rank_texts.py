"""Order texts for a class at a TOPIK level, easiest first: python examples/rank_texts.py 3 *.txt"""

import sys
from pathlib import Path

import spacy

from spacy_kojamo.files.text import read_lines

level, *names = sys.argv[1:]
nlp = spacy.blank("ko")
nlp.add_pipe("sinko_detector", config={"reader_level": int(level)})


def hard_share(doc):
    return sum(word.hard for word in doc._.sinko) / max(len(doc.text.split()), 1)


docs = nlp.pipe("".join(read_lines(Path(name))) for name in names)
for share, name in sorted(zip(map(hard_share, docs), names, strict=True)):
    print(f"{100 * share:3.0f} hard Sino-Korean words in 100  {name}")
