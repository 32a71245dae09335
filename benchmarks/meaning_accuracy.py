"""How often the installed dictionary's right meaning is chosen, on examples hidden from it.

    python benchmarks/meaning_accuracy.py data

The examples are those of hanja/dev/krdict, which the Hanja model has not seen either. An answer is
right only if both the Hanja and the definition are those of the meaning that lists the example.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_kojamo.sinko.definitions.contexts import ExampleReader
from spacy_kojamo.sinko.definitions.dictionary import Dictionary, write_dictionary
from spacy_kojamo.sinko.definitions.install import to_meanings
from spacy_kojamo.sinko.detector import Detector
from spacy_kojamo.sinko.model import load_model
from spacy_kojamo.sinko.profile import Profile
from spacy_kojamo.sinko.training.gold_files import read_json_rows
from spacy_kojamo.sinko.training.sources import read_dictionary


def detect(rows, entries, model):
    hidden = {row.text for row in rows}
    reader = ExampleReader(model.lexicon, model.vectors, model.origin)
    meanings = to_meanings(
        (e.without(hidden.__contains__) for e in entries), model.characters, reader
    )
    with TemporaryDirectory() as folder:
        write_dictionary(path := Path(folder) / "dictionary", meanings)
        return list(Detector(model, Profile(), Dictionary(path)).find(row.text for row in rows))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    rows = read_json_rows(data / "hanja/dev/krdict.jsonl.xz")
    entries = read_dictionary(data / "lexicon/krdict-entries.tar.xz")
    homonyms = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: entry.homonym):
        homonyms[entry.headword].append(entry)

    tally = defaultdict(Counter)
    for row, words in zip(rows, detect(rows, entries, load_model()), strict=True):
        rivals = homonyms[row.doc.split(":", 2)[2]]
        found = [(e, text) for e in rivals for text, uses in e.meanings if row.text in uses]
        if not found:
            continue
        entry, right = found[0][0], {text for _, text in found}
        start = row.spans[0][0]
        chosen = [w.definition for w in words if w.start_char <= start < w.end_char]
        same_hanja = [e for e in rivals if e.spellings == entry.spellings]
        for name, group in (("its Hangul spelling", rivals), ("its Hanja", same_hanja)):
            if sum(len(e.meanings) for e in group) > 1:
                tally[name]["examples"] += 1
                tally[name]["kojamo"] += bool(right.intersection(chosen))
                tally[name]["first"] += group[0].meanings[0].definition in right
    for name, counts in tally.items():
        total = counts["examples"]
        print(
            f"{total} examples where {name} has several senses: "
            f"kojamo {counts['kojamo'] / total:.3f}, first sense {counts['first'] / total:.3f}"
        )


if __name__ == "__main__":
    main()
