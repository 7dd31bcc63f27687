"""The Muon optimiser: PyTorch's own takes no convolutions, and insists on bfloat16, which crawls on many CPUs."""

import torch
from torch import Tensor, nn

MOMENTUM = 0.92
DECAY = 0.04


class Optimiser:
    """Orthogonalised momentum for the hidden layers' weights, and Adam for the rest."""

    def __init__(self, network: nn.Module, precision: torch.dtype) -> None:
        self.precision = precision
        learning = [weight for weight in network.parameters() if weight.requires_grad]
        self.hidden = [weight for weight in learning if _hidden(weight)]
        self.momenta = [torch.zeros_like(weight) for weight in self.hidden]
        self.adam = torch.optim.Adam([w for w in learning if not _hidden(w)], betas=(0.9, 0.98), fused=True)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        for weight, momentum in zip(self.hidden, self.momenta, strict=True):
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 1 - MOMENTUM)
            update = _orthogonal(weight.grad.lerp(momentum, MOMENTUM).reshape(len(weight), -1).to(self.precision))
            weight.mul_(1 - rate * DECAY).sub_(
                update.view(weight.shape).float(), alpha=rate * 0.2 * max(update.shape) ** 0.5
            )


def _hidden(weight: Tensor) -> bool:
    return weight.ndim > 1 and min(weight.shape[:2]) >= 12


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps that bring every singular value near 1."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T.contiguous()
    matrix = matrix / (matrix.square().sum().sqrt() + 1e-12)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445)
    return matrix
