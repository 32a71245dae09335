"""Make a model for a tokenizer: from nothing, or around a pretrained Marian model."""

import json
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import torch
from transformers import MarianMTModel, MarianTokenizer, PreTrainedTokenizerBase

from hf_kojamo.tokenization.tokenizer import JamoTokenizer
from hf_kojamo.translation.config import JamoMarianConfig
from hf_kojamo.translation.model import JamoMarianMTModel
from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.hangul import SYLLABLES, decompose, normalize

BEAMS = 4
_MAX_UNITS = 30_000  # spellings are int16


def new_model(tokenizer: JamoTokenizer, **settings: Any) -> JamoMarianMTModel:
    """`settings` are those of JamoMarianConfig."""
    fixed = {
        "decoder_vocab_size": tokenizer.target_vocab_size,
        "max_position_embeddings": tokenizer.model_max_length,
        "pad_token_id": tokenizer.pad_token_id,
        "decoder_start_token_id": tokenizer.pad_token_id,
        "eos_token_id": tokenizer.eos_token_id,
        "forced_eos_token_id": tokenizer.eos_token_id,
    }
    model = _build(tokenizer, {"scale_embedding": True, **settings, **fixed})
    model.generation_config.update(max_length=tokenizer.model_max_length, num_beams=BEAMS)
    return model


def extend_marian(
    marian: MarianMTModel, tokenizer: MarianTokenizer, **settings: Any
) -> tuple[JamoMarianMTModel, MarianTokenizer]:
    """Add the syllable and jamo levels, with a weight of zero: the output is as before.

    Syllables that the tokenizer lacks get ids of their own, so that the new levels can see a typo.
    Their word-level rows start as copies of `<unk>`, which is what they were.
    """
    old = marian.config
    if not old.share_encoder_decoder_embeddings or tokenizer.separate_vocabs:
        raise KojamoError("only Marian models with one vocabulary for both languages can be used")
    if settings.get("merge", "concatenate") != "concatenate":
        raise KojamoError("starting from a pretrained model needs merge: concatenate")
    if "word" not in settings.get("levels", ["word"]):
        raise KojamoError("starting from a pretrained model needs the word level")
    tokenizer = _with_every_syllable(tokenizer, old.vocab_size)
    kept = {key: value for key, value in old.to_dict().items() if key != "model_type"}
    changed = {"share_encoder_decoder_embeddings": False, "decoder_vocab_size": old.vocab_size}
    model = _build(tokenizer, kept | settings | changed)
    model.load_state_dict(marian.state_dict(), strict=False)
    embedding = model.model.encoder.embed_tokens
    with torch.no_grad():
        embedding.korean.weight[:] = embedding.shared.weight[tokenizer.unk_token_id]
        if embedding.composers:
            embedding.merger.weight.zero_()
    model.generation_config = marian.generation_config
    return model, tokenizer


def _build(tokenizer: PreTrainedTokenizerBase, settings: dict[str, Any]) -> JamoMarianMTModel:
    vocabulary = tokenizer.get_vocab()
    pieces = ["<unk>"] * (max(vocabulary.values()) + 1)
    for piece, i in vocabulary.items():
        pieces[i] = normalize(piece) or "<unk>"
    spellings = {
        "syllable": _number_units(pieces),
        "jamo": _number_units([decompose(piece, pad=True) for piece in pieces]),
    }
    sizes = {"vocab_size": len(pieces)}
    for level, table in spellings.items():
        sizes |= {f"{level}_count": int(table.max()) + 1, f"{level}_length": table.shape[1]}
    model = JamoMarianMTModel(JamoMarianConfig(**settings | sizes))
    for level, composer in model.model.encoder.embed_tokens.composers.items():
        composer.spellings.copy_(spellings[level])
    return model


def _number_units(pieces: list[str]) -> torch.Tensor:
    """[pieces, longest], with 0 for padding and 1 for a unit too rare to have a number."""
    common = Counter("".join(pieces)).most_common(_MAX_UNITS)
    numbers = {unit: i for i, (unit, _) in enumerate(common, 2)}
    longest = max(map(len, pieces))
    rows = [[numbers.get(u, 1) for u in piece] + [0] * (longest - len(piece)) for piece in pieces]
    return torch.tensor(rows, dtype=torch.int16)


def _with_every_syllable(tokenizer: MarianTokenizer, first: int) -> MarianTokenizer:
    missing = [chr(code) for code in SYLLABLES if chr(code) not in tokenizer.encoder]
    vocabulary = tokenizer.encoder | {syllable: i for i, syllable in enumerate(missing, first)}
    with tempfile.TemporaryDirectory() as folder:
        tokenizer.save_pretrained(folder)
        Path(folder, "vocab.json").write_text(json.dumps(vocabulary))
        return MarianTokenizer.from_pretrained(folder)
