"""What several networks and their losses are built of."""

from torch import Tensor, nn


def conv(inputs: int, outputs: int, size: int = 3, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    padding = dilation * (size - 1) // 2
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


def weighted_mean(values: Tensor, weights: Tensor) -> Tensor:
    """It selects nothing, so a GPU needn't wait to learn how many there are."""
    return (values * weights).sum() / weights.sum().clamp(min=1)
