"""Learn a JamoTokenizer from a corpus."""

import json
import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

from sentencepiece import SentencePieceNormalizer, sentencepiece_model_pb2, set_min_log_level
from tokenizers import Regex, Tokenizer, decoders, normalizers, pre_tokenizers, processors
from tokenizers.models import BPE
from tokenizers.trainers import BpeTrainer

from hf_kojamo.tokenization.tokenizer import JAMO, JamoTokenizer
from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.hangul import SYLLABLES, decompose, normalize
from spacy_kojamo.files.remote_code import auto_map

MODES = ("syllable", "jamo")
MAX_LENGTH = 512  # pieces in a sentence

_RESERVED = ["</s>", "<unk>", "<pad>", *(f"<0x{byte:02X}>" for byte in range(256))]
_LONGEST = 16  # characters in a piece
_KOREAN_WORD = re.compile(f" ?[가-힣{JAMO}]+")
# Korean never shares a piece with another script, and digits stand alone so that they are copied.
_WORDS = Regex(rf" ?[{JAMO}]+| ?[\p{{L}}&&[^{JAMO}]]+| ?\S|\s")

Merges = list[tuple[str, str]]


def train_tokenizer(
    texts: Iterable[str],
    *,
    mode: str = "syllable",
    korean_pieces: int = 8000,
    other_pieces: int = 6000,
    morphemes: bool = False,
) -> JamoTokenizer:
    """`texts` are sentences of both languages.

    `mode` says what Korean merges start from. With `morphemes`, they are learnt inside Kiwi's
    morphemes, so pieces end where particles and endings begin; using them needs no analyser.
    """
    if mode not in MODES:
        raise KojamoError(f"the tokenizer's mode is {' or '.join(MODES)}, not {mode!r}")
    korean: Counter[str] = Counter()
    other: Counter[str] = Counter()
    for text in texts:
        text = " " + normalize(text)
        korean.update(_KOREAN_WORD.findall(text))
        other.update(re.findall(r" ?\S+", _KOREAN_WORD.sub("\n", text)))
    if not korean:
        raise KojamoError("there is no Korean in the text to learn a tokenizer from")
    if morphemes:
        korean = _morphemes(korean)
    size = max(other_pieces - len(_RESERVED), 1)
    alphabet, merges = _learn(other, size, pre_tokenizers.Split(_WORDS, "isolated"))
    korean_merges = (_over_syllables if mode == "syllable" else _over_jamo)(korean, korean_pieces)
    jamo = re.findall(f"[{JAMO}]", "".join(map(chr, range(0x1100, 0x1200))))
    pieces = [*_RESERVED, " ", *alphabet, *map("".join, merges), *jamo]
    return _assemble([*pieces, *map("".join, korean_merges)], merges + korean_merges)


def _over_jamo(words: Counter[str], size: int) -> Merges:
    spelt = Counter({_spell(word): count for word, count in words.items()})
    return _learn(spelt, size, longest=2 * _LONGEST)[1]


def _over_syllables(words: Counter[str], size: int) -> Merges:
    """Merges that build the syllables come first. A rare one stays two pieces: 갃 is 가 and ㄳ."""
    alphabet, merges = _learn(words, size)
    syllables = [*map(chr, SYLLABLES[::28]), *alphabet]
    whole = [(jamo[:-1], jamo[-1]) for jamo in map(_spell, syllables) if len(jamo) > 1]
    return list(dict.fromkeys(whole + [(_spell(left), _spell(right)) for left, right in merges]))


def _spell(text: str) -> str:
    return re.sub("[가-힣]+", lambda match: decompose(match[0]), text)


def _learn(
    words: Counter[str],
    size: int,
    splitter: pre_tokenizers.PreTokenizer | None = None,
    longest: int = _LONGEST,
) -> tuple[list[str], Merges]:
    """The alphabet and the merges of a plain BPE model of `size` pieces."""
    characters: Counter[str] = Counter()
    for word, count in words.items():
        for character in word:
            characters[character] += count
    # Chosen here, since the trainer breaks ties at its own limit differently on each run.
    alphabet = [c for c, n in characters.most_common(max(size * 2 // 3, 70)) if n > 1]
    tokenizer = Tokenizer(BPE())
    if splitter:
        tokenizer.pre_tokenizer = splitter
    trainer = BpeTrainer(
        vocab_size=size, min_frequency=2, max_token_length=longest, show_progress=False
    )
    known = re.compile(f"[{re.escape(''.join(alphabet))} ]+")
    parts = (part for word, count in words.items() for part in known.findall(word) * count)
    tokenizer.train_from_iterator(parts, trainer)
    merges = json.loads(tokenizer.to_str())["model"]["merges"]
    return alphabet, [(left, right) for left, right in merges]


def _morphemes(words: Counter[str]) -> Counter[str]:
    from kiwipiepy import Kiwi

    kiwi = Kiwi(load_multi_dict=False, load_typo_dict=False)
    parts: Counter[str] = Counter()
    for (word, count), tokens in zip(words.items(), kiwi.tokenize(list(words)), strict=True):
        for part in _cut(word, [(token.start, token.end) for token in tokens]):
            parts[part] += count
    return parts


def _cut(word: str, spans: list[tuple[int, int]]) -> Iterator[str]:
    """Cut between morphemes, except where two share a syllable (했 is 하 and 었)."""
    start = 0
    for (_, end), (following, _) in pairwise(spans):
        if start < end <= following < len(word):
            yield word[start:following]
            start = following
    yield word[start:]


def _assemble(pieces: list[str], merges: Merges) -> JamoTokenizer:
    vocabulary = {piece: i for i, piece in enumerate(dict.fromkeys(pieces))}
    tokenizer = Tokenizer(BPE(vocabulary, merges, unk_token="<unk>", byte_fallback=True))
    tokenizer.normalizer = normalizers.Sequence(
        [
            # The table reads a syllable and a short combining mark as one, and drops the mark.
            normalizers.Replace(Regex("(?<=[가-힣])(?=[\u0300-\u07ff])"), "\ufdd1"),
            normalizers.Precompiled(_syllables_to_jamo()),
            normalizers.Replace(Regex("\ufdd1(?=[\u0300-\u07ff])"), ""),
            normalizers.Prepend(" "),
        ]
    )
    tokenizer.pre_tokenizer = pre_tokenizers.Split(_WORDS, "isolated")
    tokenizer.post_processor = processors.TemplateProcessing(
        single="$A </s>", pair="$A $B </s>", special_tokens=[("</s>", vocabulary["</s>"])]
    )
    tokenizer.decoder = decoders.Sequence(
        [decoders.ByteFallback(), decoders.Fuse(), decoders.Strip(" ", left=1)]
    )
    return JamoTokenizer(
        tokenizer_object=tokenizer,
        eos_token="</s>",
        unk_token="<unk>",
        pad_token="<pad>",
        model_max_length=MAX_LENGTH,
        split_special_tokens=True,  # "</s>" in a user's text is text
        auto_map=auto_map(AutoTokenizer="JamoTokenizer"),
    )


@cache
def _syllables_to_jamo() -> bytes:
    """A SentencePiece table for Hangul alone. The NFD normaliser would also rewrite Hanja."""
    rules = "".join(
        f"{code:X}\t{' '.join(f'{ord(jamo):X}' for jamo in decompose(chr(code)))}\n"
        for code in SYLLABLES
    )
    set_min_log_level(1)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rules.tsv")
        path.write_text(rules)
        proto = SentencePieceNormalizer(rule_tsv=str(path)).serialized_model_proto()
    return sentencepiece_model_pb2.ModelProto.FromString(proto).normalizer_spec.precompiled_charsmap
