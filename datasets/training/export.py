"""From PyTorch to ONNX."""

import io
import warnings
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from referee.files.atomic import save_bytes


def export_onnx(
    network: nn.Module,
    example: Tensor,
    free: dict[int, str],
    outputs: list[str],
    path: Path,
    told: dict[str, Tensor] | None = None,
) -> None:
    """`free` names the inputs' axes that may have any length, and `told` has an example of each further input."""
    inputs = {"picture": example} | (told or {})
    exported = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the tracer warns of every shape check
        torch.onnx.export(
            network.eval(),
            tuple(inputs.values()),
            exported,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=dict.fromkeys(inputs, free),
            opset_version=17,
            dynamo=False,
        )
    save_onnx(onnx.load_from_string(exported.getvalue()), path)


def save_onnx(model: onnx.ModelProto, path: Path) -> None:
    """Without its stack traces and metadata, which hold this machine's paths and the date."""
    del model.metadata_props[:]
    for node in model.graph.node:
        node.doc_string = ""
    save_bytes(path, model.SerializeToString())
