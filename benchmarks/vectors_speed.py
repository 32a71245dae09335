"""`kojamo vectors train --preset jm` beside gensim and fastText, in one run.

    pip install gensim fasttext-wheel  # fastText is left out if it is not there
    python benchmarks/vectors_speed.py data/text/wikipedia.txt.xz data/eval/WS353_korean.csv

Each trainer runs in a new process. Ours is timed as the whole command, from raw text to the saved
model. The peers are given text that is already jamo, and do not save.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import time
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from spacy_kojamo.core.hangul import decompose
from spacy_kojamo.core.typos import mistype_word
from spacy_kojamo.core.vector_table import unit
from spacy_kojamo.files.text import read_lines
from spacy_kojamo.files.vectors import load_vectors
from spacy_kojamo.vectors.evaluation import read_ratings, similarity


def jamo(text):
    return decompose(text, pad=True)


def gensim(path, threads, seed):
    from gensim.models import FastText

    settings = {"vector_size": 300, "min_count": 10, "sample": 1e-4, "alpha": 0.025, "epochs": 5}
    return FastText(corpus_file=path, sg=1, workers=threads, seed=seed, **settings).wv


def fasttext(path, threads, seed):
    import fasttext

    settings = {"dim": 300, "minCount": 10, "t": 1e-4, "lr": 0.025, "epoch": 5, "verbose": 0}
    return fasttext.train_unsupervised(path, thread=threads, **settings)


class Peer:
    def __init__(self, vectors):
        self.vectors = vectors

    def __contains__(self, word):
        return True

    def similarity(self, first, second):
        return float(unit(self.vectors[jamo(first)]) @ unit(self.vectors[jamo(second)]))


def look_up_ratios(theirs, folder):
    """Our look-ups a second over gensim's, on words that are looked up once each."""
    ratios = {}
    for name, table in (("jm", load_vectors(folder)), ("built-in", load_vectors())):
        known = [w for w in table.words if jamo(w) in theirs.key_to_index][:10_000]
        typos = (mistype_word(word + "에서", Random(i)) for i, word in enumerate(known))
        unseen = [word for word in typos if jamo(word) not in theirs.key_to_index]
        table[unseen.pop()]
        for kind, words in (("known", known), ("unseen", unseen)):
            seconds = []
            for vectors, keys in ((table, words), (theirs, [*map(jamo, words)])):
                start = time.process_time()
                for key in keys:
                    vectors[key]
                seconds.append(time.process_time() - start)
            ratios[f"{name}, {kind}"] = round(seconds[1] / seconds[0], 1)
    return ratios


def run_peer(name, folder, threads, seed, ratings):
    start = time.perf_counter()
    vectors = globals()[name](f"{folder}/jamo.txt", int(threads), int(seed))
    result = {"wall": time.perf_counter() - start, "cpu": time.process_time()}
    result["memory"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    result["spearman"] = similarity(Peer(vectors), read_ratings(Path(ratings)))["spearman"]
    if name == "gensim":
        result["look-ups"] = look_up_ratios(vectors, f"{folder}/model")
    print(json.dumps(result))


def run_ours(folder, threads, seed, ratings):
    command = ["vectors", "train", f"{folder}/text.txt", f"{folder}/model", "--preset", "jm"]
    command += ["--threads", str(threads), "--seed", str(seed)]
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run([sys.executable, "-m", "spacy_kojamo", *command], check=True, stdout=sys.stderr)
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return {
        "wall": wall,
        "cpu": after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime,
        # The largest child so far, which is ours only before a peer has run.
        "memory": after.ru_maxrss / 1024,
        "spearman": similarity(load_vectors(f"{folder}/model"), read_ratings(ratings))["spearman"],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("ratings", type=Path)
    parser.add_argument("--every", type=int, default=16, help="use one line in this many")
    parser.add_argument("--seeds", type=int, default=3, help="fastText runs once")
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()
    lines = list(islice(read_lines(options.corpus), 0, None, options.every))
    Random(0).shuffle(lines)
    print(f"{sum(len(line.split()) for line in lines):,} words")
    peers = [name for name in ("gensim", "fasttext") if find_spec(name)]
    runs = {name: [] for name in ("kojamo", *peers)}
    with TemporaryDirectory() as folder:
        Path(folder, "text.txt").write_text("".join(lines), encoding="utf-8")
        Path(folder, "jamo.txt").write_text(jamo("".join(lines)), encoding="utf-8")
        for seed in range(options.seeds):
            arguments = (folder, options.threads, seed, options.ratings)
            runs["kojamo"].append(run_ours(*arguments))
            for name in peers[: 1 + (seed == options.seeds - 1)]:
                command = [sys.executable, __file__, "--peer", name, *map(str, arguments)]
                runs[name].append(json.loads(subprocess.check_output(command)))
            print({name: results[-1:] for name, results in runs.items()}, file=sys.stderr)
    print("| Trainer | Seconds | × kojamo | CPU seconds | Peak MB | WS-353 |\n" + "|---" * 6 + "|")
    ours = statistics.mean(run["wall"] for run in runs["kojamo"])
    for name, results in runs.items():
        wall, cpu, score = (
            statistics.mean(run[key] for run in results) for key in ("wall", "cpu", "spearman")
        )
        figures = f"{wall:.0f} | {wall / ours:.1f} | {cpu:.0f} | {results[0]['memory']:.0f}"
        print(f"| {name} | {figures} | {score:.3f} |")
    print("\nLook-ups, × gensim's speed:", runs["gensim"][-1]["look-ups"])


if __name__ == "__main__":
    run_peer(*sys.argv[2:]) if sys.argv[1:2] == ["--peer"] else main()
