"""Speed and memory of the tokenizer and detector, as ratios to Kiwi alone in the same run.

    python benchmarks/sinko_speed.py data/text/news.txt.xz

Each measure runs in a new process, so every cache starts cold. Times are CPU seconds on one thread.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_kojamo.files.text import read_lines
from spacy_kojamo.tokenizer.analyser import BEAM, Analyser

ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1")
TURN = 96  # lines; the peers take turns, so that a change in the machine's speed hits them alike


def pipeline():
    import spacy

    nlp = spacy.blank("ko")
    nlp.add_pipe("sinko_detector")
    nlp.max_length = sys.maxsize
    nlp("시작이 반이다.")
    return nlp


def timed(action, *arguments):
    start = time.process_time()
    result = action(*arguments)
    return time.process_time() - start, result


def work(run, texts):
    return sum(len(found if isinstance(found, list) else found._.sinko) for found in run(texts))


def against_kiwi(job, texts):
    import spacy  # noqa: F401
    from kiwipiepy import Kiwi

    Analyser()("시작")
    start, nlp = timed(pipeline)
    peers = [Kiwi(num_workers=1, load_multi_dict=False, load_typo_dict=False) for _ in range(2)]
    peers[1].global_config.cutoff_threshold = BEAM
    runs = [nlp.pipe if job == "nlp.pipe" else partial(map, nlp)]
    for kiwi in peers:
        kiwi.tokenize("시작")
        runs.append(partial(map, kiwi.tokenize))
    turns = [
        [timed(work, run, texts[i : i + TURN])[0] for run in runs]
        for i in range(0, len(texts), TURN)
    ]
    ours, default, same = map(sum, zip(*turns, strict=True))
    return {"x Kiwi": ours / default, "x Kiwi with our beam": ours / same, "start-up s": start}


def alone(texts):
    seconds, _ = timed(work, pipeline().pipe, texts)
    return {"work": seconds, "memory": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024}


def in_new_process(job, texts, folder):
    path = folder / "texts.json"
    path.write_text(json.dumps(texts))
    command = [sys.executable, __file__, path, "--job", job]
    return json.loads(subprocess.check_output(command, env=os.environ | ONE_THREAD))


def command_memory(lines, folder):
    path = folder / "input.txt"
    path.write_text("\n".join(lines), encoding="utf-8")
    command = [sys.executable, "-m", "spacy_kojamo", "annotate", path, "-o", folder / "out.txt"]
    return os.wait4(subprocess.Popen(command).pid, 0)[2].ru_maxrss / 1024


def compare(lines, rounds, folder):
    for job in ("nlp.pipe", "nlp, a line at a time"):
        runs = [in_new_process(job, lines, folder) for _ in range(rounds)]
        print(job, {name: round(statistics.median(r[name] for r in runs), 2) for name in runs[0]})
    print(f"peak memory: {in_new_process('alone', lines, folder)['memory']:.0f} MB")


def scale(lines, folder):
    text = " ".join(lines)
    for name, one in (("one long text", text), ("no spaces", text.replace(" ", ""))):
        small, large = (in_new_process("alone", [one[:30_000] * n], folder) for n in (1, 10))
        print(
            f"{name}: ten times the input takes {large['work'] / small['work']:.1f} times as long"
        )
    small, large = (command_memory(lines * n, folder) for n in (1, 10))
    print(f"kojamo annotate: {small:.0f} MB, and {large:.0f} MB on ten times the input")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--no-scaling", action="store_true")
    parser.add_argument("--job", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.job:
        texts = json.loads(options.text.read_text())
        print(
            json.dumps(alone(texts) if options.job == "alone" else against_kiwi(options.job, texts))
        )
        return
    lines = [line.strip() for line in read_lines(options.text)]
    with TemporaryDirectory() as folder:
        compare(lines, options.rounds, Path(folder))
        if not options.no_scaling:
            scale(lines, Path(folder))


if __name__ == "__main__":
    main()
