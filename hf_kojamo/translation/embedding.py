"""The source embedding: a piece's lookup merged with its syllable and jamo compositions."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import PreTrainedModel
from transformers import initialization as init

from hf_kojamo.translation.composition import Composer, Highway, UnitCNN
from hf_kojamo.translation.config import JamoMarianConfig
from spacy_kojamo.core.errors import KojamoError

_FOLD_BATCH = 2048


class HierarchicalEmbedding(PreTrainedModel):
    """A model of its own, because `_init_weights` does not reach inside MarianEncoder."""

    config: JamoMarianConfig
    _supports_sdpa = _supports_flash_attn = _supports_flex_attn = True

    def __init__(self, config: JamoMarianConfig) -> None:
        super().__init__(config)
        size, count = config.d_model, len(config.levels)
        if "word" in config.levels:
            self.shared = nn.Embedding(config.decoder_vocab_size, size)  # tied to the decoder's
            self.korean = nn.Embedding(max(config.vocab_size - config.decoder_vocab_size, 1), size)
        self.composers = nn.ModuleDict(
            {level: _composer(config, level) for level in config.composed_levels}
        )
        if count > 1 and config.merge != "average":
            self.merger = nn.Linear(count * size, count * size if config.merge == "gate" else size)
        self.post_init()

    def forward(self, ids: Tensor) -> Tensor:
        if not self.config.can_fold:
            return self._embed(ids)
        pieces, places = ids.unique(return_inverse=True)
        return functional.embedding(places, self._embed(pieces))

    @torch.no_grad()
    def table(self) -> Tensor:
        """Every piece's embedding: [vocab_size, d_model]."""
        if not self.config.can_fold:
            raise KojamoError("a model with lstm: sentence cannot be folded into a table")
        ids = torch.arange(self.config.vocab_size, device=self.device)
        return torch.cat([self._embed(part) for part in ids.split(_FOLD_BATCH)])

    def _embed(self, ids: Tensor) -> Tensor:
        config = self.config
        # The encoder multiplies by this, which suits a table but not the output of a network.
        scale = config.d_model**0.5 if config.scale_embedding else 1.0
        mask = ids != config.pad_token_id
        levels = [self._look_up(ids)] if "word" in config.levels else []
        levels += [composer(ids, mask) / scale for composer in self.composers.values()]
        if len(levels) == 1:
            return levels[0]
        stacked = torch.stack(levels, -2)  # [..., levels, d_model]
        if config.merge == "average":
            return stacked.mean(-2)
        if config.merge == "gate":
            gates = self.merger(stacked.flatten(-2) * scale).view_as(stacked)
            return (gates.softmax(-2) * stacked).sum(-2)
        # Projected back to the model's width. With zero weights, the first level is unchanged.
        return levels[0] + self.merger(stacked.flatten(-2) * scale) / scale

    def _look_up(self, ids: Tensor) -> Tensor:
        first = self.shared.num_embeddings
        shared, korean = self.shared(ids.clamp(max=first - 1)), self.korean((ids - first).relu())
        return torch.where(ids[..., None] < first, shared, korean)

    @torch.no_grad()
    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.Linear | nn.Conv1d):
            init.normal_(module.weight, std=0.7 * module.weight[0].numel() ** -0.5)
            is_gate = any(isinstance(m, Highway) and m.gate is module for m in self.modules())
            init.constant_(module.bias, -2.0 if is_gate else 0.0)  # highways start by carrying
        elif isinstance(module, nn.Embedding):
            is_word = module in self.children()
            init.normal_(module.weight, std=self.config.init_std if is_word else 1.0)
        elif isinstance(module, nn.LSTM):
            for weight in module.parameters():
                init.uniform_(weight, -(module.hidden_size**-0.5), module.hidden_size**-0.5)


def _composer(config: JamoMarianConfig, level: str) -> Composer:
    count, length, dim = (getattr(config, f"{level}_{key}") for key in ("count", "length", "dim"))
    size, has_lstm = sum(config.filters), config.lstm != "none"
    return Composer(
        spellings=torch.ones(config.vocab_size, length, dtype=torch.int16),
        cnn=UnitCNN(count, dim, config.filters),
        highway=Highway(size) if config.highway else nn.Identity(),
        lstm=nn.LSTM(size, config.lstm_size, bidirectional=True) if has_lstm else None,
        output=nn.Linear(2 * config.lstm_size if has_lstm else size, config.d_model),
        across_sentence=config.lstm == "sentence",
    )
