"""Times the three networks on one thread in ONNX Runtime (float and INT8), OpenCV's DNN module and OpenVINO."""

import importlib
import importlib.util
import logging
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

import click
import cv2
import numpy as np
import onnxruntime
from onnxruntime import quantization

from datasets.art.stock import Stock
from datasets.rng import Rng
from datasets.scenes.card_scenes import card_scene
from datasets.scenes.hand_scenes import hand_scene
from datasets.scenes.props import Props
from datasets.training.index_crops import scene_samples
from referee.sight.crops import planes
from referee.sight.network import SHIPPED

Run = Callable[[np.ndarray], np.ndarray]
INPUTS = 60


def inputs(name: str) -> Iterator[np.ndarray]:
    """Batches of the size that a game gives this network."""
    props = Props(Rng("runtimes"), Stock(), decks=3, arms=8, tables=8)
    while True:
        if name != "index_classifier":
            yield planes((card_scene if name == "index_detector" else hand_scene)(props)[0])[None]
        elif len(crops := [sample.crop for sample in scene_samples(*card_scene(props), props.rng)]) >= 3:
            yield np.ascontiguousarray(np.stack(crops[:3]).transpose(0, 3, 1, 2), np.float32)


def onnx_runtime(path: Path) -> Run:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    return lambda batch: session.run(None, {"picture": batch})[0]


def int8(path: Path) -> Run:
    class Examples:
        batches = islice(inputs(path.stem), INPUTS, 3 * INPUTS)

        def get_next(self) -> dict[str, np.ndarray] | None:
            return next(({"picture": batch} for batch in self.batches), None)

    with tempfile.TemporaryDirectory() as folder:
        small, unsigned = Path(folder, path.name), quantization.QuantType.QUInt8
        quantization.quantize_static(
            path, small, Examples(), per_channel=True, reduce_range=True, activation_type=unsigned
        )
        return onnx_runtime(small)


def opencv_dnn(path: Path) -> Run:
    network = cv2.dnn.readNetFromONNX(str(path))

    def run(batch: np.ndarray) -> np.ndarray:
        network.setInput(batch)
        return network.forward(network.getUnconnectedOutLayersNames())[0]

    return run


def open_vino(path: Path) -> Run:
    openvino: Any = importlib.import_module("openvino")
    model = openvino.Core().compile_model(str(path), "CPU", {"INFERENCE_NUM_THREADS": 1})
    return lambda batch: model(batch)[0]


@click.command(help=__doc__)
def main() -> None:
    cv2.setNumThreads(1)
    logging.disable(logging.WARNING)
    runtimes = {"ONNX Runtime": onnx_runtime, "INT8": int8, "OpenCV DNN": opencv_dnn}
    if importlib.util.find_spec("openvino"):
        runtimes["OpenVINO"] = open_vino
    for name in ("segmenter", "index_detector", "index_classifier"):
        path, batches = SHIPPED / f"{name}.onnx", list(islice(inputs(name), INPUTS))
        exact = list(map(onnx_runtime(path), batches))
        for title, load in runtimes.items():
            run, times, errors = load(path), [], []
            for batch, wanted in zip(batches, exact, strict=True):
                started = time.process_time()
                said = run(batch)
                times.append(time.process_time() - started)
                errors.append(np.abs(said - wanted).mean() / wanted.std())
            click.echo(f"{name:9} {title:13} {median(times) * 1000:5.2f} ms   outputs off by {np.mean(errors):.1%}")


if __name__ == "__main__":
    main()
