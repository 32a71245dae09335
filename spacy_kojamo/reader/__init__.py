"""A text with its Sino-Korean words, in the forms that people use.

Each function takes a Doc that `sinko_detector` has seen, or several, and returns a string.
"""

from spacy_kojamo.reader.anki import to_anki
from spacy_kojamo.reader.csv import to_csv
from spacy_kojamo.reader.html import to_html
from spacy_kojamo.reader.jsonl import to_jsonl
from spacy_kojamo.reader.mixed import to_mixed
from spacy_kojamo.reader.text import to_text

__all__ = ["to_anki", "to_csv", "to_html", "to_jsonl", "to_mixed", "to_text"]
