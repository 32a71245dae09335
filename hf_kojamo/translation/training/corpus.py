"""Gather the pairs of a run: drop and count the unusable ones, and hold out dev and test first."""

import hashlib
import json
import logging
import re
from collections import Counter
from dataclasses import dataclass

from datasets import Dataset
from transformers import PreTrainedTokenizerBase

from hf_kojamo.translation.pairs import Pair, read_pairs
from hf_kojamo.translation.training.settings import Settings
from spacy_kojamo.core.errors import KojamoError

log = logging.getLogger(__name__)

_HANGUL = re.compile("[가-힣]")
_HAN = re.compile("[\u4e00-\u9fff]")
_NOT_LETTERS = re.compile(r"\W")
# A model learns the words of marked pairs, but keeps their style for input that has the mark.
_MARK = "§ "


@dataclass
class Corpus:
    train: Dataset  # korean, target, weight
    dev: list[Pair]
    test: list[Pair]
    dropped: Counter[str]

    def digest(self) -> str:
        digest = hashlib.sha256(json.dumps(self.dev).encode())
        for batch in self.train.iter(10_000):
            digest.update(json.dumps(batch).encode())
        return digest.hexdigest()


def gather(settings: Settings) -> Corpus:
    language = settings.target_language
    if not settings.train:
        raise KojamoError("give pairs to train on: --train, --aligned or --dataset")
    dev = [pair for source in settings.dev for pair in read_pairs(source, language) if all(pair)]
    reserved = {_key(korean) for korean, _ in dev}
    reserved |= {_key(k) for source in settings.exclude for k, _ in read_pairs(source, language)}
    dropped: Counter[str] = Counter()
    weights: dict[Pair, float] = {}
    candidates: dict[str, tuple[float, Pair]] = {}
    for source in settings.train:
        total = swapped = chinese = 0
        mark = _MARK if source.name in settings.marked else ""
        for korean, target in read_pairs(source, language):
            pair = (mark + korean, target)
            total += 1
            swapped += len(_HANGUL.findall(target)) > len(_HANGUL.findall(korean))
            chinese += 2 * len(_HAN.findall(target)) > len(target)
            if not korean or not target:
                dropped["with an empty side"] += 1
            elif pair in weights:
                dropped["repeated"] += 1
            elif (key := _key(korean)) in reserved:
                dropped["also in a dev or excluded file"] += 1
            else:
                weights[pair] = source.weight
                if source.held_out:
                    candidates.setdefault(key, (_lot(target) / source.weight, pair))
        if not total:
            raise KojamoError(f"{source} has no pairs")
        if swapped > total / 2:
            raise KojamoError(f"{source} has the Korean second: it must come first")
        if chinese > total / 2 and language == "en":
            raise KojamoError(f"{source} is not translated into English: set target_language")

    test: list[Pair] = []
    if not settings.dev:
        size = min(settings.held_out, len(candidates) // 10)
        chosen = [pair for _, pair in sorted(candidates.values())[: 2 * size]]
        dev, test = chosen[::2], chosen[1::2]
        held = {_key(korean) for korean, _ in chosen}
        before = len(weights)
        weights = {pair: weight for pair, weight in weights.items() if _key(pair[0]) not in held}
        dropped["also held out"] += before - len(weights) - len(chosen)
    if not dev or not weights:
        raise KojamoError("too few pairs: at least 10 are needed, or a dev file with pairs in it")
    korean_side, target_side = zip(*weights, strict=True)
    columns = {"korean": korean_side, "target": target_side, "weight": list(weights.values())}
    return Corpus(Dataset.from_dict(columns), dev, test, dropped)


def measure(
    corpus: Corpus, tokenizer: PreTrainedTokenizerBase, max_length: int, target_vocab_size: int
) -> None:
    """Add each training pair's lengths in pieces, and drop those that the model cannot take."""
    lengths: list[list[int]] = []
    kept = []
    for batch in corpus.train.iter(2000):
        encoded = tokenizer(batch["korean"], text_target=batch["target"], verbose=False)
        for ids, labels in zip(encoded["input_ids"], encoded["labels"], strict=True):
            if max(len(ids), len(labels)) > max_length:
                corpus.dropped[f"longer than {max_length} pieces"] += 1
            elif max(labels) >= target_vocab_size:
                corpus.dropped["with Korean that the model cannot write"] += 1
            else:
                kept.append(len(lengths))
            lengths.append([len(ids), len(labels)])
    if not kept:
        raise KojamoError(f"every pair is longer than max_length ({max_length} pieces)")
    corpus.train = corpus.train.add_column("lengths", lengths).select(kept, keep_in_memory=True)
    corpus.dev = [p for p in corpus.dev if len(tokenizer(p[0]).input_ids) <= max_length]
    if not corpus.dev:
        raise KojamoError(f"every dev pair is longer than max_length ({max_length} pieces)")
    log.info("%d pairs to train on, %d dev, %d test", len(kept), len(corpus.dev), len(corpus.test))
    for reason, count in (+corpus.dropped).most_common():
        log.info("dropped %d %s", count, reason)


def _key(korean: str) -> str:
    """Sentences that differ only in spacing or punctuation are the same sentence."""
    return _NOT_LETTERS.sub("", korean) or korean


def _lot(target: str) -> int:
    """Drawn from the translation, so that runs with a rewritten source hold out the same pairs."""
    return int.from_bytes(hashlib.blake2b(target.encode(), digest_size=6).digest())
