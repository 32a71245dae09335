"""Open a translation model and its tokenizer, with one-line errors."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
from transformers import (
    AutoConfig,
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    MarianConfig,
    PreTrainedModel,
    PreTrainedTokenizerBase,
)

from spacy_kojamo.core.errors import KojamoError


@contextmanager
def opening(name: str | Path) -> Iterator[None]:
    try:
        yield
    except KojamoError:
        raise
    except Exception as error:  # the hub, JSON, safetensors and tokenizers have their own
        reason = str(error).strip().partition("\n")[0]
        if not Path(name).exists():
            reason = f"it is not a folder, and the hub does not give it ({reason})"
        raise KojamoError(f"cannot open the model {name}: {reason}") from error


def load_tokenizer(name: str | Path) -> PreTrainedTokenizerBase:
    with opening(name):
        return AutoTokenizer.from_pretrained(
            name, trust_remote_code=False, split_special_tokens=True
        )


def load_model(name: str | Path) -> PreTrainedModel:
    """One of ours, or a stock Marian model. Weights are read from safetensors only."""
    if Path(name).is_dir() and not Path(name, "config.json").is_file():
        raise KojamoError(f"{name} is not a model: it has no config.json")
    with opening(name):
        config = AutoConfig.from_pretrained(name, trust_remote_code=False)
        if not isinstance(config, MarianConfig):
            raise KojamoError(f"{name} is a {config.model_type} model, not a kojamo or Marian one")
        model, report = AutoModelForSeq2SeqLM.from_pretrained(
            name, use_safetensors=True, dtype=torch.float32, output_loading_info=True
        )
    if report["missing_keys"]:
        raise KojamoError(f"{name} is damaged: it lacks {min(report['missing_keys'])}")
    return model
