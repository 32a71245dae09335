"""Fold the source embedding into a table, and write models that need no kojamo to run."""

import logging
from collections.abc import Sequence
from pathlib import Path

import torch
from transformers import (
    MarianConfig,
    MarianMTModel,
    PreTrainedModel,
    PreTrainedTokenizerBase,
    TokenizersBackend,
)

from hf_kojamo.tokenization.tokenizer import JamoTokenizer
from hf_kojamo.translation.engines import CTRANSLATE2_SETTINGS, ctranslate2_settings
from hf_kojamo.translation.loading import load_model, load_tokenizer
from hf_kojamo.translation.model import JamoMarianMTModel
from spacy_kojamo.core.errors import KojamoError, needs_extra
from spacy_kojamo.files.output import check_model_folder, replacing_files

log = logging.getLogger(__name__)

FORMATS = ("marian", "ctranslate2")
_EMBEDDING = "model.encoder.embed_tokens."


def fold(model: PreTrainedModel) -> MarianMTModel:
    """A stock Marian model with the same output."""
    if not isinstance(model, JamoMarianMTModel):
        return model
    names = {*MarianConfig().to_dict(), "target_language", "longest_source"} - {"model_type"}
    config = MarianConfig(**{k: v for k, v in model.config.to_dict().items() if k in names})
    weights = {k: v for k, v in model.state_dict().items() if not k.startswith(_EMBEDDING)}
    weights[_EMBEDDING + "weight"] = model.model.encoder.embed_tokens.table()
    folded = MarianMTModel(config)
    folded.load_state_dict(weights)
    folded.generation_config = model.generation_config
    return folded.eval()


def export(
    model: str | Path, output: Path, formats: Sequence[str] = FORMATS, quantization: str = "int8"
) -> list[Path]:
    """Write each format to a folder of its name inside `output`."""
    if "ctranslate2" in formats:
        with needs_extra("ctranslate2", "exporting to CTranslate2"):
            import ctranslate2  # noqa: F401
    for name in formats:
        if name not in FORMATS:
            raise KojamoError(f"the formats are {' and '.join(FORMATS)}, not {name}")
        if Path(model).resolve() == (output / name).resolve():
            raise KojamoError(f"{output / name} is the model itself: choose another output")
        if not (output / name / CTRANSLATE2_SETTINGS).exists():
            check_model_folder(output / name, name)
    folded, tokenizer = fold(load_model(model)), _stock(load_tokenizer(model))
    for name in formats:
        with replacing_files(output / name) as folder:
            if name == "marian":
                _write_marian(folded, folder)
                tokenizer.save_pretrained(folder)
            else:
                _write_ctranslate2(folded, tokenizer, folder, quantization)
    return [output / name for name in formats]


def _write_marian(model: MarianMTModel, folder: Path) -> None:
    positions = model.get_encoder().embed_positions
    if not torch.allclose(positions.weight, positions.create_weight(), atol=1e-2):
        log.warning("this model trained its positions: MarianMTModel loads but never saves those")
        model._keys_to_ignore_on_save = None
    model.save_pretrained(folder)


def _stock(tokenizer: PreTrainedTokenizerBase) -> PreTrainedTokenizerBase:
    """A translation has no Korean pieces, so the plain class decodes it as well as ours does."""
    if not isinstance(tokenizer, JamoTokenizer):
        return tokenizer
    return TokenizersBackend(
        tokenizer_object=tokenizer.backend_tokenizer,
        model_max_length=tokenizer.model_max_length,
        model_input_names=tokenizer.model_input_names,
        split_special_tokens=True,
        **tokenizer.special_tokens_map,
    )


def _write_ctranslate2(
    model: MarianMTModel, tokenizer: PreTrainedTokenizerBase, folder: Path, quantization: str
) -> None:
    from ctranslate2.converters.transformers import BartLoader

    # Its Marian loader assumes one vocabulary with <pad> last. Marian is BART without these two.
    model.config.normalize_before = model.config.normalize_embedding = False
    spec = BartLoader().get_model_spec(model)
    pieces = tokenizer.convert_ids_to_tokens(range(model.config.vocab_size))
    spec.register_source_vocabulary(pieces)
    spec.register_target_vocabulary(pieces[: model.config.decoder_vocab_size])
    spec.config.bos_token = spec.config.eos_token = tokenizer.eos_token
    spec.config.unk_token = tokenizer.unk_token
    spec.config.decoder_start_token = pieces[model.config.decoder_start_token_id]
    spec.validate()
    spec.optimize(quantization=quantization)
    spec.save(str(folder))
    # Apart, because both libraries call a file config.json.
    tokenizer.save_pretrained(folder / "tokenizer")
    (folder / CTRANSLATE2_SETTINGS).write_text(ctranslate2_settings(model))
