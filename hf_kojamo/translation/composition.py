"""A vector for a piece from its units (syllables or jamo): CNN, highway, BiLSTM."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import PackedSequence, pack_padded_sequence, pad_packed_sequence


class Highway(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.transform = nn.Linear(size, size)
        self.gate = nn.Linear(size, size)

    def forward(self, x: Tensor) -> Tensor:
        return x + torch.sigmoid(self.gate(x)) * (torch.relu(self.transform(x)) - x)


class UnitCNN(nn.Module):
    """Filters of width 1, 2, ... that start at each unit. Unit 0 is padding."""

    def __init__(self, count: int, dim: int, filters: Sequence[int]) -> None:
        super().__init__()
        self.units = nn.Embedding(count, dim)
        self.convolutions = nn.ModuleList(
            nn.Conv1d(dim, size, width) for width, size in enumerate(filters, 1)
        )

    def forward(self, spellings: Tensor) -> Tensor:
        """[pieces, length] to [units, filters]: every first unit, then every second, and so on.

        The alphabet is far smaller than the batch, so each unit meets each filter once, in a
        table, and the convolution is a sum of table rows.
        """
        width = len(self.convolutions)
        windows = functional.pad(spellings, (0, width - 1)).unfold(1, width, 1)
        present, windows = windows.transpose(0, 1)[spellings.T > 0].unique(return_inverse=True)
        weights = torch.cat(
            [functional.pad(c.weight, (0, width - c.kernel_size[0])) for c in self.convolutions]
        )  # [filters, dim, width]
        units = self.units(present) * (present > 0)[:, None]
        table = torch.einsum("ud,fdw->uwf", units, weights).flatten(0, 1).float()
        rows = windows * width + torch.arange(width, device=windows.device)
        bias = torch.cat([c.bias for c in self.convolutions])
        return torch.tanh(functional.embedding_bag(rows, table, mode="sum").to(bias.dtype) + bias)


class Composer(nn.Module):
    """Holds the spelling of every piece of the vocabulary, so that ids are all it needs."""

    def __init__(
        self,
        spellings: Tensor,
        cnn: UnitCNN,
        highway: nn.Module,
        lstm: nn.LSTM | None,
        output: nn.Linear,
        across_sentence: bool,
    ) -> None:
        super().__init__()
        self.spellings = nn.Buffer(spellings)
        self.cnn, self.highway, self.lstm, self.output = cnn, highway, lstm, output
        self.across_sentence = across_sentence

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        """Any shape of ids; [batch, length] with its mask where the BiLSTM crosses the sentence."""
        pieces, places = ids.unique(return_inverse=True)
        spellings = self.spellings[pieces].long()
        # Longest first, the CNN's output is already in the order of a packed sequence.
        lengths, order = (spellings > 0).sum(1).sort(descending=True, stable=True)
        spellings = spellings[order, : int(lengths[0])]
        present = spellings.T > 0  # [length, pieces]
        features = self.cnn(spellings)
        if self.lstm is not None and not self.across_sentence:
            packed = PackedSequence(self.highway(features), present.sum(1).cpu())
            vectors = _max_pool(_run(self.lstm, packed).data, present)
        else:
            vectors = self.highway(_max_pool(features, present))
        vectors = functional.embedding(order.argsort()[places], vectors)
        if self.lstm is not None and self.across_sentence:
            vectors = _along_sentences(self.lstm, vectors, mask)
        return self.output(vectors)


def _max_pool(features: Tensor, present: Tensor) -> Tensor:
    """Over real units only, or a piece's vector would depend on its batch."""
    owner = present.nonzero()[:, 1:].expand_as(features)
    pooled = features.new_full((present.shape[1], features.shape[1]), -torch.inf)
    return pooled.scatter_reduce(0, owner, features, "amax")


def _run(lstm: nn.LSTM, packed: PackedSequence) -> PackedSequence:
    # Autocast does not cover packed LSTMs on every device.
    with torch.autocast(packed.data.device.type, enabled=False):
        return lstm(packed.to(lstm.weight_ih_l0.dtype))[0]


def _along_sentences(lstm: nn.LSTM, vectors: Tensor, mask: Tensor) -> Tensor:
    """Sentences are padded on the right."""
    lengths = mask.sum(1).clamp(min=1).cpu()
    packed = pack_padded_sequence(vectors, lengths, batch_first=True, enforce_sorted=False)
    return pad_packed_sequence(_run(lstm, packed), True, total_length=vectors.shape[1])[0]
