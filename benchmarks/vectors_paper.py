"""The paper's five models on one corpus: its Figure 2 and Tables 2 and 3, and typos.

    python benchmarks/vectors_paper.py data training/presets

The corpus is part of Wikipedia and all the other text. Finished models and scores are kept.
"""

import argparse
import json
import statistics
import subprocess
import sys
from itertools import islice
from pathlib import Path

from spacy_kojamo.files.output import replacing
from spacy_kojamo.files.text import read_lines

PRESETS = ("sg", "ch", "jm", "ch4+jm", "ch6+jm")


def kojamo(*arguments):
    return subprocess.check_output([sys.executable, "-m", "spacy_kojamo", *map(str, arguments)])


def write_corpus(data, path, every):
    with replacing(path) as partial, partial.open("w", encoding="utf-8") as file:
        for source in sorted((data / "text").glob("*.txt*")):
            step = every if source.name.startswith("wikipedia") else 1
            file.writelines(islice(read_lines(source), 0, None, step))


def scores(name, corpus, options):
    model, result = corpus.with_name(name), corpus.with_name(f"{name}-{options.epochs}.json")
    if not model.exists():
        kojamo("vectors", "train", corpus, model, "--preset", name, "--threads", options.threads)
    if not result.exists():
        sets = options.data / "eval"
        command = ["vectors", "evaluate", "--model", model, "--json", "--epochs", options.epochs]
        command += ["--similarity", sets / "WS353_korean.csv"]
        command += ["--analogies", sets / "word_analogy_korean.txt"]
        if options.epochs:
            command += [
                "--sentiment",
                *(sets / f"nsmc-{s}.tsv.xz" for s in ("train", "dev", "test")),
            ]
        result.write_bytes(kojamo(*command))
    return json.loads(result.read_bytes())


def figures(scores):
    rows = {"WS-353": scores["similarity"]["spearman"]}
    rows["WS-353 pairs without a vector"] = scores["similarity"]["without_vector"]
    categories = {name: row for name, row in scores.items() if "top1" in row}
    for name, row in categories.items():
        distance = "none" if row["distance"] is None else f"{row['distance']:.3f}"
        rows[f"{name}: distance, top 1"] = f"{distance}, {row['top1']:.2f}"
    rows["analogies covered"] = statistics.mean(row["covered"] for row in categories.values())
    rows |= {f"NSMC {name}": value for name, value in scores.get("sentiment", {}).items()}
    return rows | {f"typos, {name}": value for name, value in scores["typos"].items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--every", type=int, default=5, help="use one Wikipedia line in this many")
    parser.add_argument("--epochs", type=int, default=2, help="of the classifier; 0 skips it")
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    corpus = options.work / f"every-{options.every}" / "corpus.txt"
    corpus.parent.mkdir(parents=True, exist_ok=True)
    if not corpus.exists():
        write_corpus(options.data, corpus, options.every)
    columns = [figures(scores(name, corpus, options)) for name in PRESETS]
    print(f"{sum(len(line.split()) for line in read_lines(corpus)):,} words\n")
    print(f"| | {' | '.join(PRESETS)} |\n" + "|---" * 6 + "|")
    for row in columns[0]:
        cells = (f"{c[row]:.3f}" if isinstance(c[row], float) else str(c[row]) for c in columns)
        print(f"| {row} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
