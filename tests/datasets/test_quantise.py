import numpy as np
import pytest

pytest.importorskip("torch", reason="needs the train extra")

import onnx
import torch
from torch import nn

from datasets.training.export import export_onnx
from datasets.training.layers import conv
from datasets.training.quantise import quantise
from referee.sight.network import open_session


class Small(nn.Module):
    def __init__(self):
        super().__init__()
        self.first, self.second, self.third, self.last = conv(3, 8), conv(8, 8), conv(8, 8), nn.Conv2d(8, 2, 1)

    def forward(self, picture):
        features = self.second(self.first(picture))
        return self.last(features + self.third(features))


def batches(count, side=16):
    return np.random.default_rng(side).random((count, 1, 3, side, side), np.float32)


def said(path, batch):
    return open_session(path.read_bytes(), path, threads=1).run(["cells"], {"picture": batch})[0]


@pytest.fixture
def exported(tmp_path):
    torch.manual_seed(0)
    export_onnx(Small(), torch.zeros(1, 3, 16, 16), {2: "height", 3: "width"}, ["cells"], tmp_path / "float.onnx")
    return tmp_path / "float.onnx"


def test_the_quantised_network_says_nearly_the_same_of_a_picture_of_another_size(exported, tmp_path):
    quantise(exported, batches(20), small := tmp_path / "int8.onnx")
    exact, rough = (said(path, batches(1, side=24)[0]) for path in (exported, small))
    assert 0 < np.abs(rough - exact).mean() < 0.05 * (exact - exact.mean(axis=(2, 3), keepdims=True)).std()


def test_the_inner_convolutions_get_weights_of_seven_bits_and_the_outer_ones_stay_float(exported):
    quantise(exported, ({"picture": batch} for batch in batches(2)), exported)
    kernels = [onnx.numpy_helper.to_array(each) for each in onnx.load(exported).graph.initializer if each.dims[3:]]
    assert {kernel.shape[:2] for kernel in kernels if kernel.dtype == np.float32} == {(8, 3), (2, 8)}
    assert [np.abs(kernel).max() for kernel in kernels if kernel.dtype == np.int8] == [64, 64]


def test_a_network_is_not_quantised_twice(exported):
    quantise(exported, batches(2), exported)
    with pytest.raises(ValueError, match="INT8 already"):
        quantise(exported, batches(2), exported)
