"""List an article's hard words: python examples/annotate_article.py examples/news.txt"""

import sys
from pathlib import Path

import spacy

from spacy_kojamo.files.text import read_lines

nlp = spacy.blank("ko")
nlp.add_pipe("sinko_detector", config={"reader_level": 4})
doc = nlp("".join(read_lines(Path(sys.argv[1]))))

hard = {(word.lemma, word.hanja): word for word in doc._.sinko if word.hard}
for word in hard.values():
    print(f"{word.lemma} ({word.marked_hanja}), level {word.level}: {word.english or ''}")
