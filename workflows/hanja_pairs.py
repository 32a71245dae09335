"""Rewrite the Sino-Korean words of a run's Korean side as Chinese writes them.

    python -m workflows.hanja_pairs CONFIG DATA OUT

OUT gets train.tsv, dev.tsv and test.tsv: the very pairs that CONFIG itself trains on and holds out.
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from opencc import OpenCC

from hf_kojamo.translation.training.corpus import gather
from hf_kojamo.translation.training.settings import load_settings
from spacy_kojamo.files.output import replacing
from spacy_kojamo.sinko.detector import Detector

# Forms that Korea prints and that OpenCC does not take as traditional.
_KOREAN_FORMS = str.maketrans("淸擧靑鬪鄕硏窓鑛", "清舉青鬥鄉研窗礦")


def rewrite(sentences: Sequence[str]) -> Iterator[str]:
    """경제가 성장했다 becomes 经济가 成长했다. Uncertain words stay in Hangul."""
    simplify = OpenCC("t2s").convert
    for text, words in zip(sentences, Detector.load().find(sentences), strict=True):
        for word in reversed(words):
            if word.hanja and not word.uncertain:
                text = text[: word.start_char] + word.hanja + text[word.end_char :]
        yield simplify(text.translate(_KOREAN_FORMS))


if __name__ == "__main__":
    config, data, output = map(Path, sys.argv[1:])
    corpus = gather(load_settings(config, data=data))
    train = list(zip(corpus.train["korean"], corpus.train["target"], strict=True))
    output.mkdir(parents=True, exist_ok=True)
    for name, pairs in (("train", train), ("dev", corpus.dev), ("test", corpus.test)):
        rewritten = zip(rewrite([korean for korean, _ in pairs]), pairs, strict=True)
        with replacing(output / f"{name}.tsv") as path:
            path.write_text("".join(f"{k}\t{pair[1]}\n" for k, pair in rewritten), encoding="utf-8")
