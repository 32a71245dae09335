"""Marian with the hierarchical source embedding."""

from transformers import MarianModel, MarianMTModel

from hf_kojamo.portable import Portable
from hf_kojamo.translation.config import JamoMarianConfig
from hf_kojamo.translation.embedding import HierarchicalEmbedding


class JamoMarianModel(Portable, MarianModel):
    config: JamoMarianConfig
    config_class = JamoMarianConfig
    _keys_to_ignore_on_load_unexpected = ["final_logits_bias"]  # noqa: RUF012

    def __init__(self, config: JamoMarianConfig) -> None:
        super().__init__(config)
        self.encoder.embed_tokens = HierarchicalEmbedding(config)
        if "word" in config.levels:
            self._tied_weights_keys = {
                "encoder.embed_tokens.shared.weight": "decoder.embed_tokens.weight"
            }
        self.post_init()


class JamoMarianMTModel(Portable, MarianMTModel):
    config: JamoMarianConfig
    config_class = JamoMarianConfig

    # Marian drops its position tables on saving, though a loaded model's do get trained.
    _keys_to_ignore_on_save = None

    def __init__(self, config: JamoMarianConfig) -> None:
        super().__init__(config)
        self.model = JamoMarianModel(config)
        self.post_init()
