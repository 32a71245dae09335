"""Marian's configuration, plus how the source embedding is composed."""

from collections.abc import Sequence
from typing import Any

from transformers import MarianConfig

from hf_kojamo.portable import Portable
from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.settings import check_format
from spacy_kojamo.files.remote_code import auto_map

FORMAT = 1
LEVELS = ("word", "syllable", "jamo")
MERGES = ("concatenate", "average", "gate")
LSTM_AXES = ("piece", "sentence", "none")


class JamoMarianConfig(Portable, MarianConfig):
    """The defaults of the composition are the paper's.

    The first `decoder_vocab_size` of the `vocab_size` pieces are shared by source and target.
    """

    model_type = "kojamo_marian"

    format: int = FORMAT
    levels: Sequence[str] = LEVELS
    merge: str = "concatenate"
    filters: Sequence[int] = (25, 50, 75, 100, 125, 150)  # how many of width 1, 2, ...
    highway: bool = True
    lstm: str = "piece"  # the axis that the BiLSTM runs along
    lstm_size: int = 256
    syllable_dim: int = 50
    jamo_dim: int = 300
    # Set from the tokenizer: distinct units (with padding), and units in the longest piece.
    syllable_count: int = 2
    syllable_length: int = 1
    jamo_count: int = 2
    jamo_length: int = 1
    target_language: str = "en"
    longest_source: int = 200  # pieces; a Translator splits longer sentences
    share_encoder_decoder_embeddings: bool = False

    def __post_init__(self, **kwargs: Any) -> None:
        check_format(self.format, FORMAT, "the translation model")
        if not self.levels or not set(self.levels) <= set(LEVELS):
            raise KojamoError(f"levels must be some of {', '.join(LEVELS)}, not {self.levels}")
        for name, choices in (("merge", MERGES), ("lstm", LSTM_AXES)):
            if (value := getattr(self, name)) not in choices:
                raise KojamoError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
        self.levels = [level for level in LEVELS if level in self.levels]
        self.filters = list(self.filters)
        kwargs["auto_map"] = auto_map(
            AutoConfig="JamoMarianConfig",
            AutoModel="JamoMarianModel",
            AutoModelForSeq2SeqLM="JamoMarianMTModel",
        )
        super().__post_init__(**kwargs)

    @property
    def composed_levels(self) -> list[str]:
        return [level for level in self.levels if level != "word"]

    @property
    def can_fold(self) -> bool:
        """Whether a piece's embedding is the same in every sentence."""
        return self.lstm != "sentence" or not self.composed_levels
