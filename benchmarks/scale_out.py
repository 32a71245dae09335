"""Annotating a corpus with two workers, as a ratio to one process in the same run.

    python benchmarks/scale_out.py data/text/wikipedia.txt.xz

Wall-clock time, with each engine's start-up. Each run is a new process.
"""

import argparse
import hashlib
import json
import os
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path

from spacy_kojamo.batches import Annotator
from spacy_kojamo.files.text import read_lines
from spacy_kojamo.reader.jsonl import word_fields

_ENVIRONMENT = {"OMP_NUM_THREADS": "1", "RAY_USAGE_STATS_ENABLED": "0"}


def with_spacy(texts, workers):
    import spacy

    nlp = spacy.blank("ko")
    nlp.add_pipe("sinko_detector")
    docs = nlp.pipe(texts, n_process=workers, batch_size=len(texts) // 30)
    return [json.dumps([*map(word_fields, doc._.sinko)], ensure_ascii=False) for doc in docs]


def with_datasets(texts, workers):
    from datasets import Dataset

    rows = Dataset.from_dict({"text": texts})
    return list(
        rows.map(Annotator(), batched=True, num_proc=workers if workers > 1 else None)["sinko"]
    )


def with_ray(texts, workers):
    import ray

    ray.init("local", num_cpus=workers, include_dashboard=False, _node_ip_address="127.0.0.1")
    rows = ray.data.from_items(
        [{"i": i, "text": t} for i, t in enumerate(texts)], override_num_blocks=32
    )
    done = rows.map_batches(
        Annotator, batch_size=100, compute=ray.data.ActorPoolStrategy(size=workers)
    )
    return [row["sinko"] for row in sorted(done.take_all(), key=lambda row: row["i"])]


def timed(engine, workers, size):
    command = [sys.executable, *sys.argv, "--run", engine, str(workers), str(size)]
    start = time.perf_counter()
    output = subprocess.check_output(command, env=os.environ | _ENVIRONMENT)
    return time.perf_counter() - start, output.split()[-1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--lines", type=int, default=6000)
    parser.add_argument("--run", nargs=3, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.run:
        engine, workers, size = options.run[0], *map(int, options.run[1:])
        lines = list(islice(read_lines(options.corpus), options.lines))
        texts = ["".join(lines[i : i + size]).strip() for i in range(0, len(lines), size)]
        rows = globals()[f"with_{engine}"](texts, workers)
        # The last digit of a probability depends on the batch that it was computed in.
        words = [
            [(w["start_char"], w["hanja"], w["definition"]) for w in json.loads(r)] for r in rows
        ]
        print(hashlib.sha256(json.dumps(words).encode()).hexdigest())
        return
    for size in (1, 20):
        alone, expected = timed("spacy", 1, size)
        print(f"Texts of {size} paragraphs, one process: {alone:.0f} s")
        for engine in ("spacy", "datasets", "ray"):
            seconds, digest = timed(engine, 2, size)
            print(f"{engine}: {alone / seconds:.2f} × as fast, same rows: {digest == expected}")


if __name__ == "__main__":
    main()
