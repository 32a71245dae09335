"""Start a new model from what counting can tell, so that a short run need not learn it.

The output begins at each piece's frequency, a Korean piece begins near the pieces that translate it
(IBM Model 1), and the last layer begins by copying what it attends to.
"""

from collections.abc import Iterator

import torch
from datasets import Dataset
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import PreTrainedTokenizerBase

from hf_kojamo.translation.model import JamoMarianMTModel
from spacy_kojamo.core.errors import KojamoError

_ROUNDS = 4
_PAIRS = 300_000
_BATCH = 256
_MAX_CELLS = 300_000_000  # of the translation table; two of them take 2.4 GB


@torch.no_grad()
def give_head_start(
    model: JamoMarianMTModel, tokenizer: PreTrainedTokenizerBase, pairs: Dataset
) -> None:
    config, embedding = model.config, model.model.encoder.embed_tokens
    shared = config.decoder_vocab_size
    if config.vocab_size * shared > _MAX_CELLS:
        raise KojamoError("head_start is for small vocabularies: use fewer pieces or turn it off")
    counts = _translation_counts(list(_batches(pairs, tokenizer)), config.vocab_size, shared)
    uses = counts.sum(0) + 1
    model.final_logits_bias[0] = (uses / uses.sum()).log()
    for name, weight in model.named_parameters():
        if name.endswith(("out_proj.weight", "fc2.weight")):
            weight *= 0.3  # so that the embeddings reach the top
        elif name.endswith("merger.weight"):
            weight *= 0.2
    attention = model.model.decoder.layers[-1].encoder_attn
    for projection in (attention.v_proj, attention.out_proj):
        projection.weight.copy_(torch.eye(config.d_model))
    if "word" in config.levels:
        translations = counts[shared:] / (counts[shared:].sum(1, keepdim=True) + 1e-3)
        embedding.korean.weight.mul_(0.5).addmm_(translations, embedding.shared.weight, alpha=2)


def _batches(pairs: Dataset, tokenizer: PreTrainedTokenizerBase) -> Iterator[tuple[Tensor, ...]]:
    """Source ids, target ids and weights. Padding is -1."""
    rows = pairs[:: len(pairs) // _PAIRS + 1]
    order = sorted(range(len(rows["korean"])), key=lambda i: len(rows["target"][i]))
    for start in range(0, len(order), _BATCH):
        korean, target, weights = (
            [rows[name][i] for i in order[start : start + _BATCH]]
            for name in ("korean", "target", "weight")
        )
        encoded = tokenizer(korean, text_target=target, truncation=True, max_length=64)
        sides = ([torch.tensor(ids) for ids in encoded[key]] for key in ("input_ids", "labels"))
        yield *(pad_sequence(side, True, -1) for side in sides), torch.tensor(weights)


def _translation_counts(batches: list[tuple[Tensor, ...]], sources: int, targets: int) -> Tensor:
    """How often each source piece is expected to have given each target piece."""
    counts = torch.ones(sources, targets)
    for _ in range(_ROUNDS):
        chances = counts.div_(counts.sum(1, keepdim=True) + 1e-3).flatten()
        counts = torch.zeros(sources, targets)
        for source, target, weights in batches:
            real = (source[:, :, None] >= 0) & (target[:, None] >= 0)  # [pairs, source, target]
            cells = (source[:, :, None] * targets + target[:, None]) * real
            shares = chances[cells] * real
            shares *= weights[:, None, None] / (shares.sum(1, keepdim=True) + 1e-12)
            counts.view(-1).scatter_add_(0, cells.flatten(), shares.flatten())
    return counts
