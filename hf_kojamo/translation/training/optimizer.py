"""Adam, or Muon (Jordan et al., 2024), which learns more from each step of a short run."""

from typing import Any

import torch
from torch import Tensor, nn

_MOMENTUM = 0.9
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)


class Muon(torch.optim.AdamW):
    """Muon for the groups marked `orthogonal`, and Adam for the rest.

    torch.optim.Muon takes only matrices, and computes in bf16, which many CPUs only emulate.
    """

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for weight in group["params"] if group.get("orthogonal") else ():
                if weight.grad is None:
                    continue
                state = self.state[weight]
                if not state:
                    state.update(step=torch.zeros(()), momentum=torch.zeros_like(weight))
                state["momentum"].lerp_(weight.grad, 1 - _MOMENTUM)
                direction = _orthogonalise(weight.grad.lerp(state["momentum"], _MOMENTUM))
                # Scaled to the size of an Adam update, so that one learning rate serves both.
                weight.sub_(direction, alpha=group["lr"] * 0.2 * max(weight.shape) ** 0.5)
                weight.grad = None
        return super().step(closure)


def _orthogonalise(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonalise(matrix.T).T
    a, b, c = _NEWTON_SCHULZ
    x = matrix / matrix.norm().clamp(min=1e-7)
    for step in range(4):
        gram = x @ x.T
        if step == 0:
            # A tighter bound on the largest singular value, which saves an iteration.
            bound = gram.norm().clamp(min=1e-7)
            x, gram = x / bound.sqrt(), gram / bound
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x


def make_optimizer(
    model: nn.Module, name: str, rate: float, betas: tuple[float, float]
) -> torch.optim.Optimizer:
    if name == "adam":
        weights = [weight for weight in model.parameters() if weight.requires_grad]
        return torch.optim.AdamW(weights, rate, betas, eps=1e-9, weight_decay=0.0, fused=True)
    tables = {m.weight for m in model.modules() if isinstance(m, nn.Embedding)}
    groups: dict[str, dict[str, Any]] = {
        "layers": {"params": [], "orthogonal": True},
        "tables": {"params": [], "lr": 3 * rate},  # most rows are seldom updated
        "composition": {"params": [], "lr": rate / 4},  # one step moves every piece
        "rest": {"params": []},
    }
    for key, weight in model.named_parameters():
        if weight in tables:
            group = "tables"
        elif weight.ndim == 2:
            group = "layers" if ".layers." in key else "composition"
        else:
            group = "rest"
        if weight.requires_grad:
            groups[group]["params"].append(weight)
    return Muon(list(groups.values()), rate, betas, eps=1e-9, weight_decay=0.0, fused=True)
