"""What output vectors, the dictionary and Hanja each add to the default preset.

    python benchmarks/vectors_ingredients.py data training/text/dictionary.txt

Three epochs on one thread. Development pairs that are also in WS-353 are left out.
"""

import argparse
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_kojamo.files.corpus import read_corpus
from spacy_kojamo.files.text import read_lines
from spacy_kojamo.vectors.evaluation import read_ratings, similarity
from spacy_kojamo.vectors.training.morphemes import MorphemeReader
from spacy_kojamo.vectors.training.settings import preset
from spacy_kojamo.vectors.training.train import train_on_words

DEVELOPMENT = Path(__file__).parent.parent / "assets/eval/relatedness.csv"
# Each row's sources and settings.
ROWS = {
    "Text alone": (["text"], {"hanja": False, "add_contexts": False, "whiten": False}),
    "with output vectors added, and whitened": (["text"], {"hanja": False}),
    "and the dictionary": (["text", "dictionary"], {"hanja": False}),
    "and Hanja n-grams": (["text", "dictionary"], {}),
}


def table_rows(folder, reader, test, every):
    seen = {frozenset(row[:2]) for row in test}
    development = [row for row in read_ratings(DEVELOPMENT) if frozenset(row[:2]) not in seen]
    yield "| | Development pairs | WS-353 |\n|---|---|---|"
    for name, (sources, changes) in ROWS.items():
        lines = (x for s in sources for x in islice(read_lines(folder / s), 0, None, every))
        table = train_on_words(
            lines, preset("default", epochs=3, threads=1, **changes), reader.hanja
        )
        table.index.forms = reader.forms(table.words)
        scores = (f"{similarity(table, pairs)['spearman']:.3f}" for pairs in (development, test))
        yield f"| {name} | {' | '.join(scores)} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("dictionary", type=Path)
    parser.add_argument("--every", type=int, default=10, help="use one line in this many")
    parser.add_argument("--cache", type=Path, default=Path("training"))
    options = parser.parse_args()
    reader = MorphemeReader(options.cache, 1, hanja=True)
    test = read_ratings(options.data / "eval/WS353_korean.csv")
    with TemporaryDirectory() as folder:
        for name, source in (("text", options.data / "text"), ("dictionary", options.dictionary)):
            with Path(folder, name).open("w", encoding="utf-8") as file:
                for part in read_corpus([str(source)]):
                    file.writelines(f"{line}\n" for line in reader(part))
        for row in table_rows(Path(folder), reader, test, options.every):
            print(row, flush=True)


if __name__ == "__main__":
    main()
