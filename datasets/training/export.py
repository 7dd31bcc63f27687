"""From PyTorch to ONNX."""

import warnings
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn


def export_onnx(network: nn.Module, example: Tensor, free: dict[int, str], outputs: list[str], path: Path) -> None:
    """`free` names the input's axes that may have any length."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the tracer warns of every shape check
        torch.onnx.export(
            network.eval(),
            (example,),
            str(unfinished),
            input_names=["picture"],
            output_names=outputs,
            dynamic_axes={"picture": free},
            opset_version=17,
            dynamo=False,
        )
    model = onnx.load_model(unfinished, format="protobuf")
    for node in model.graph.node:
        node.doc_string = ""  # a stack trace, with this machine's paths
    onnx.save_model(model, unfinished, format="protobuf")
    unfinished.replace(path)
