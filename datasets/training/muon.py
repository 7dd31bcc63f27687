"""The Muon optimiser: PyTorch's own takes no convolutions, and insists on bfloat16, which crawls on many CPUs."""

import torch
from torch import Tensor, nn

MOMENTUM = 0.92
DECAY = 0.04


class Muon(torch.optim.Adam):
    """Orthogonalised momentum for the hidden layers' weights, and Adam for the rest, at the one group's rate."""

    def __init__(self, network: nn.Module, rate: float, bf16: bool) -> None:
        learning = [weight for weight in network.parameters() if weight.requires_grad]
        super().__init__([weight for weight in learning if not _hidden(weight)], rate, betas=(0.9, 0.98), fused=True)
        self.precision = torch.bfloat16 if bf16 else torch.float32
        self.hidden = [weight for weight in learning if _hidden(weight)]
        self.momenta = [torch.zeros_like(weight) for weight in self.hidden]

    def zero_grad(self, set_to_none: bool = True) -> None:
        super().zero_grad(set_to_none)
        for weight in self.hidden:
            weight.grad = None

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        super().step()
        rate = self.param_groups[0]["lr"]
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
