"""Reload what the demo made, and say what ran: python -m workflows.demo_report FOLDER"""

import json
import sys
from pathlib import Path

from transformers import AutoModel

import hf_kojamo
from spacy_kojamo.files.vectors import load_vectors

SENTENCE = "오늘은 친구와 공원에 갔어요."


def report(folder: Path) -> str:
    vectors, model = load_vectors(folder / "vectors"), AutoModel.from_pretrained(folder / "mt")
    scores = json.loads((folder / "vector-scores.json").read_bytes())
    training = json.loads((folder / "mt/training.json").read_bytes())
    tiny, small = (
        hf_kojamo.Translator.from_pretrained(path).translate([SENTENCE])[0]
        for path in (folder / "mt", "assets/models/ko-en-small")
    )
    neighbours = ", ".join(word for word, _ in vectors.neighbours("학교", 5))
    return f"""# kojamo demo

These scores are only a smoke test: the data is small and model-written, and the runs are short.
docs/results.md has the real figures.

1. Annotated examples/news.txt: open {folder / "news.html"}.
2. Trained vectors for {len(vectors.words):,} words. Near 학교: {neighbours}.
   Spearman on model-labelled pairs: {scores["similarity"]["spearman"]:.2f}.
   Keyboard typos that find their word: {scores["typos"]["keyboard_top1"]:.0%}.
3. Trained a translator on {training["pairs"]:,} pairs through Seq2SeqTrainer.
   Dev chrF: {training["dev"]["chrf"]:.1f}.
4. Reloaded it with AutoModel.from_pretrained: {type(model).__name__}, \
{model.num_parameters():,} parameters.
   It translates {SENTENCE} as: {tiny}
   The committed ko-en-small gives: {small}"""


if __name__ == "__main__":
    print(report(Path(sys.argv[1])))
