"""Times each network on one thread in ONNX Runtime (float and INT8), OpenCV's DNN module and OpenVINO.

The inputs are those that the networks get in the demo. INT8 is calibrated on some, and measured on the others.
"""

import importlib
import importlib.util
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import Any

import click
import cv2
import numpy as np

from datasets.quantise import recorded_inputs
from datasets.training.quantise import Inputs, is_quantised, quantise
from referee.app import Options, open_game
from referee.files.folders import demo_file
from referee.sight import network

Run = Callable[[Inputs], np.ndarray]
MOST_INPUTS = 150


def inputs_in_the_demo(model: Path | None) -> dict[Path, list[Inputs]]:
    """By the network's file."""
    with recorded_inputs() as given, tempfile.TemporaryDirectory() as folder:
        files = demo_file("mp4"), demo_file("table.toml"), demo_file("rules.toml")
        with open_game(Options(*files, None, Path(folder, "game"), fast=True, mute=True, model=model)) as game:
            game.run()
    return given


def onnx_runtime(path: Path) -> Run:
    session = network.open_session(path.read_bytes(), path, threads=1)
    return lambda inputs: session.run(None, inputs)[0]


def int8(path: Path, examples: Sequence[Inputs]) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        quantise(path, examples, small := Path(folder, path.name))
        return onnx_runtime(small)


def opencv_dnn(path: Path) -> Run:
    model = cv2.dnn.readNetFromONNX(str(path))

    def run(inputs: Inputs) -> np.ndarray:
        for name, batch in inputs.items():
            model.setInput(batch, name)
        return model.forward(model.getUnconnectedOutLayersNames())[0]

    return run


def open_vino(path: Path) -> Run:
    openvino: Any = importlib.import_module("openvino")
    model = openvino.Core().compile_model(str(path), "CPU", {"INFERENCE_NUM_THREADS": 1})
    return lambda inputs: model(inputs)[0]


@click.command(help=__doc__)
@click.option("--model", type=click.Path(exists=True, file_okay=False, path_type=Path), help="As for `referee play`.")
def main(model: Path | None) -> None:
    for path, given in inputs_in_the_demo(model).items():
        examples, batches = given[: len(given) // 2], given[len(given) // 2 :][:MOST_INPUTS]
        runs = {"ONNX Runtime": onnx_runtime(path)}
        if not is_quantised(path):
            runs |= {"INT8": int8(path, examples), "OpenCV DNN": opencv_dnn(path)}
        if importlib.util.find_spec("openvino"):
            runs["OpenVINO"] = open_vino(path)
        exact = list(map(runs["ONNX Runtime"], batches))
        for title, run in runs.items():
            times, errors = [], []
            for batch, wanted in zip(batches, exact, strict=True):
                started = time.process_time()
                said = run(batch)
                times.append(time.process_time() - started)
                errors.append(np.abs(said - wanted).mean() / wanted.std())
            took = median(times) * 1000
            click.echo(f"{path.stem:17} {title:13} {took:5.2f} ms   outputs off by {np.mean(errors):.1%}")


if __name__ == "__main__":
    main()
