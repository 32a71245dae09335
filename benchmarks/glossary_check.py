"""Check every glossary entry against 한국어기초사전, and measure what the glossary covers.

    python benchmarks/glossary_check.py data --flagged flagged.tsv

An entry *disagrees* if its English shares no word stem with the dictionary's English and its
definition shares at most one word with the dictionary's. It *overlaps* if a long stretch of its
wording is in a dictionary definition. Both need rereading; neither is an error by itself.
"""

import argparse
import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from pathlib import Path

from spacy_kojamo.files.text import read_lines
from spacy_kojamo.sinko.definitions.glossary import read_glossary
from spacy_kojamo.sinko.detector import Detector
from spacy_kojamo.sinko.model import load_model
from spacy_kojamo.sinko.profile import Profile
from spacy_kojamo.sinko.training import sources

LONG_STRETCH = 10  # syllables
STOP_WORDS = {"the", "and", "being", "for", "one", "with", "that", "something"}


def stems(english):
    return {word[:4] for word in re.findall("[a-z]{3,}", english.lower()) if word not in STOP_WORDS}


def syllables(text):
    return re.sub("[^가-힣]", "", text)


def overlaps(definition, others):
    ours = syllables(definition)
    for theirs in map(syllables, others):
        size = SequenceMatcher(None, ours, theirs, autojunk=False).find_longest_match().size
        if size >= LONG_STRETCH or (size == len(ours) and size >= 7) or ours == theirs:
            return True
    return False


def check(entries, data, standard):
    """(verdict, word, Hanja, the dictionary's English) for each entry of the glossary."""
    definitions, english = defaultdict(list), defaultdict(list)
    translations = sources.read_table(data / "lexicon/krdict-english.tsv.xz")
    translated = {(row["headword"], row["definition"]): row for row in translations}
    for entry in entries:
        form, spellings = entry.stem()
        for key in {(form, standard(spelling)) for spelling in spellings}:
            for definition, _ in entry.meanings:
                definitions[key].append(definition)
                if row := translated.get((entry.headword, definition)):
                    english[key].append(row["english"])
    for key, gloss in read_glossary().items():
        if key not in definitions:
            verdict = "not in the dictionary"
        elif overlaps(gloss.definition, definitions[key]):
            verdict = "overlaps"
        else:
            starts = {word[:2] for word in gloss.definition.split() if len(word) > 2}
            shared = starts & {word[:2] for text in definitions[key] for word in text.split()}
            agrees = stems(gloss.english) & stems(" ".join(english[key])) or len(shared) > 1
            verdict = "agrees" if agrees else "disagrees"
        yield verdict, *key, "; ".join(english[key]) or " ".join(definitions[key])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--flagged", type=Path, help="write the entries to reread here")
    options = parser.parse_args()
    model = load_model()
    entries = sources.read_dictionary(options.data / "lexicon/krdict-entries.tar.xz")
    rows = list(check(entries, options.data, model.characters.standard))
    print(len(rows), "entries:", dict(Counter(row[0] for row in rows)))
    if options.flagged:
        lines = ("\t".join(row) + "\n" for row in rows if row[0] in ("overlaps", "disagrees"))
        options.flagged.write_text("".join(lines), encoding="utf-8")
    present_day = Path(__file__).parent.parent / "assets/eval/present-day.txt"
    for path in (options.data / "text/news.txt.xz", present_day):
        found = Detector(model, Profile()).find(read_lines(path))
        hard = [bool(word.definition) for words in found for word in words if word.hard]
        print(f"{path.name}: {sum(hard) / len(hard):.1%} of {len(hard)} hard words are defined")


if __name__ == "__main__":
    main()
