"""From a float ONNX network to one that convolves in 8-bit integers, which takes about two thirds of the time."""

import logging
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import onnx
from onnxruntime import quantization

from datasets.training.export import save_onnx

Inputs = Mapping[str, np.ndarray]
"""One batch for each of a network's inputs, by name."""
IN_INTEGERS = ("Conv", "Relu", "Add", "Resize", "Concat", "MaxPool")


def is_quantised(path: Path) -> bool:
    return any(node.op_type == "QuantizeLinear" for node in onnx.load(path).graph.node)


def quantise(source: Path, batches: Iterable[np.ndarray | Inputs], target: Path) -> None:
    """Writes `source` in INT8 to `target`, which may be the same file. Its inputs and outputs stay as they are.

    The batches set each layer's range, so they should be a few hundred of all that the network will see. A bare array
    is for a network with one input. Weights get seven bits, or their sums would overflow on a CPU without VNNI.
    """
    if is_quantised(source):
        raise ValueError(f"{source} is in INT8 already: export it again from its weights")
    model = onnx.load(source)
    first = model.graph.input[0].name
    examples = ({first: batch} if isinstance(batch, np.ndarray) else dict(batch) for batch in batches)

    class Examples(quantization.CalibrationDataReader):  # type: ignore[misc]
        def get_next(self) -> Inputs | None:
            return next(examples, None)

    for place, node in enumerate(model.graph.node):
        node.name = f"{node.op_type}_{place}"  # The quantiser goes by names, which an exporter may leave empty.
    with tempfile.TemporaryDirectory() as folder:
        named, small = Path(folder, "float.onnx"), Path(folder, "int8.onnx")
        onnx.save(model, named)
        logging.root.addFilter(_is_no_advice)
        try:
            quantization.quantize_static(
                named,
                small,
                Examples(),
                op_types_to_quantize=list(IN_INTEGERS),
                nodes_to_quantize=_trunk(model.graph),
                per_channel=True,
                reduce_range=True,
                activation_type=quantization.QuantType.QUInt8,
            )
        finally:
            logging.root.removeFilter(_is_no_advice)
        save_onnx(onnx.load(small), target)


def _trunk(graph: onnx.GraphProto) -> list[str]:
    """The nodes after a first convolution that lead to a last one.

    A first convolution has too few channels to be quicker in integers. A last one gives scores beside distances, which
    one scale would round too coarsely.
    """
    depths: dict[str, int] = {}
    for node in graph.node:
        depth = max((depths.get(name, 0) for name in node.input), default=0) + (node.op_type == "Conv")
        depths |= dict.fromkeys(node.output, depth)
    convolved: set[str] = set()
    trunk = []
    for node in reversed(graph.node):
        leads_on = not convolved.isdisjoint(node.output)
        if leads_on or node.op_type == "Conv":
            convolved.update(node.input)
        if leads_on and node.op_type in IN_INTEGERS and depths[node.output[0]] > 1:
            trunk.append(node.name)
    return trunk


def _is_no_advice(record: logging.LogRecord) -> bool:
    """The quantiser always advises a step that the exporter has taken already."""
    return "pre-processing" not in record.getMessage()
