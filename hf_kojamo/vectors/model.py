"""Frozen word vectors as a torch module, and the paper's LSTM classifier."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from transformers import PreTrainedConfig, PreTrainedModel
from transformers import initialization as init
from transformers.modeling_outputs import SequenceClassifierOutput
from transformers.utils import ModelOutput

from hf_kojamo.portable import Portable
from hf_kojamo.vectors.tokenizer import FIRST_ROW, WORD
from spacy_kojamo.core.settings import check_format
from spacy_kojamo.files.vectors import AUTO_MAP, FORMAT, MODEL_TYPE


class JamoVectorsConfig(Portable, PreTrainedConfig):
    model_type = MODEL_TYPE
    attribute_map = {"hidden_size": "dim"}  # noqa: RUF012

    format: int = FORMAT
    rows: int = 1
    dim: int = 300
    quantized: bool = False
    lstm_size: int = 300
    classifier_dropout: float = 0.5

    def __post_init__(self, **kwargs: Any) -> None:
        check_format(self.format, FORMAT, "the vector model")
        super().__post_init__(**kwargs | {"auto_map": AUTO_MAP})


@dataclass
class WordVectorsOutput(ModelOutput):
    last_hidden_state: Tensor | None = None  # [texts, words, dim]
    pooler_output: Tensor | None = None  # [texts, dim]: the mean of a text's words
    word_mask: Tensor | None = None  # [texts, words]


class _Base(Portable, PreTrainedModel):
    config: JamoVectorsConfig
    config_class = JamoVectorsConfig
    base_model_prefix = "vectors"

    @torch.no_grad()
    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.LSTM | nn.Linear):
            bound = self.config.lstm_size**-0.5
            for weight in module.parameters():
                init.uniform_(weight, -bound, bound)


class JamoVectorsModel(_Base):
    def __init__(self, config: JamoVectorsConfig) -> None:
        super().__init__(config)
        kind = torch.int8 if config.quantized else None
        self.table = nn.Buffer(torch.zeros(config.rows, config.dim, dtype=kind))
        self.scales = nn.Parameter(torch.ones(config.rows), requires_grad=False)
        self.post_init()

    def forward(
        self, input_ids: Tensor, attention_mask: Tensor | None = None, **_: Any
    ) -> WordVectorsOutput:
        if attention_mask is not None:
            input_ids = input_ids * attention_mask
        numbers = (input_ids == WORD).cumsum(1)
        lengths = (input_ids == WORD).sum(1)
        longest = max(int(lengths.max()), 1)
        text, place = ((input_ids >= FIRST_ROW) & (numbers > 0)).nonzero(as_tuple=True)
        rows, owners = input_ids[text, place] - FIRST_ROW, text * longest + numbers[text, place] - 1
        values = self.table[rows] * self.scales.detach()[rows, None]
        sums = values.new_zeros(len(input_ids) * longest, self.config.dim)
        sizes = owners.bincount(minlength=len(sums)).clamp(min=1)
        words = (sums.index_add(0, owners, values) / sizes[:, None]).unflatten(0, (-1, longest))
        return WordVectorsOutput(
            last_hidden_state=words,
            pooler_output=words.sum(1) / lengths.clamp(min=1)[:, None],
            word_mask=torch.arange(longest, device=words.device) < lengths[:, None],
        )


class JamoVectorsForSequenceClassification(_Base):
    def __init__(self, config: JamoVectorsConfig) -> None:
        super().__init__(config)
        self.vectors = JamoVectorsModel(config)
        self.lstm = nn.LSTM(config.dim, config.lstm_size, batch_first=True)
        self.dropout = nn.Dropout(config.classifier_dropout)
        self.classifier = nn.Linear(config.lstm_size, config.num_labels)
        self.post_init()

    def forward(
        self, input_ids: Tensor, attention_mask: Tensor | None = None, labels: Tensor | None = None
    ) -> SequenceClassifierOutput:
        words = self.vectors(input_ids, attention_mask)
        states, _ = self.lstm(words.last_hidden_state)
        last = (words.word_mask.sum(1) - 1).clamp(min=0)
        final = states[torch.arange(len(states), device=states.device), last]
        logits = self.classifier(self.dropout(final))
        if labels is None:
            return SequenceClassifierOutput(logits=logits)
        loss = self.loss_function(labels=labels, pooled_logits=logits, config=self.config)
        return SequenceClassifierOutput(loss=loss, logits=logits)
