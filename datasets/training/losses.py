"""Means over the examples that have a label."""

from torch import Tensor
from torch.nn import functional


def mean_where(values: Tensor, counted: Tensor) -> Tensor:
    """The mean of `values[counted]`, or 0 if there are none. Unlike indexing, it doesn't wait for the GPU."""
    return (values * counted).sum() / counted.sum().clamp(min=1)


def named_loss(logits: Tensor, names: Tensor, smoothing: float) -> Tensor:
    """The cross entropy of the examples whose name is known. The others have a name of -1."""
    losses = functional.cross_entropy(logits, names.clamp(min=0), reduction="none", label_smoothing=smoothing)
    return mean_where(losses, names >= 0)
