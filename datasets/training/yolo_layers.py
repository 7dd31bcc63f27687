"""The two detectors' building blocks. They are YOLOv8's, with the names that its weights have."""

from collections import OrderedDict

import torch
from torch import Tensor, nn

from datasets.training.layers import conv

NO_OBJECT = -4.0
"""The logit that every cell's score starts from, since few cells hold anything."""


def yolo_conv(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    convolution, _, activation = conv(inputs, outputs, size, stride)
    return nn.Sequential(OrderedDict(conv=convolution, bn=nn.BatchNorm2d(outputs, eps=1e-3), act=activation))


class Bottleneck(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.cv1, self.cv2 = yolo_conv(channels, channels), yolo_conv(channels, channels)

    def forward(self, maps: Tensor) -> Tensor:
        added: Tensor = self.cv2(self.cv1(maps))
        return maps + added


class PoseHead(nn.Module):
    """Gives each cell's score and then its keypoints. It lacks YOLO's upright boxes, which sight has no use for."""

    def __init__(self, channels: int, keypoints: int) -> None:
        super().__init__()
        score = nn.Conv2d(channels, 1, 1)
        assert score.bias is not None
        nn.init.constant_(score.bias, NO_OBJECT)
        self.cv3 = _branch(channels, channels, score)
        self.cv4 = _branch(channels, channels // 4, nn.Conv2d(channels // 4, 2 * keypoints, 1))

    def forward(self, maps: Tensor) -> Tensor:
        return torch.cat([self.cv3[0](maps), self.cv4[0](maps)], 1)


def _branch(inputs: int, width: int, last: nn.Module) -> nn.ModuleList:
    return nn.ModuleList([nn.Sequential(yolo_conv(inputs, width), yolo_conv(width, width), last)])
