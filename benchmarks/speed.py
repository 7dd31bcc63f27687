"""Times the whole referee and each of its stages on a clip, beside stock YOLOv8n in PyTorch and in ONNX Runtime."""

import json
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, suppress
from functools import wraps
from itertools import islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

import click
import cv2
import psutil

from datasets.training.yolo import YOLO
from referee.app import Options, open_game
from referee.files.folders import demo_file
from referee.replay.replays import Replays
from referee.replay.worker import Worker
from referee.sight.card_classifier import CardClassifier
from referee.sight.card_detector import CardDetector
from referee.sight.index_classifier import IndexClassifier
from referee.sight.index_detector import IndexDetector
from referee.sight.network import open_session
from referee.sight.perception import Perception
from referee.sight.segmenter import Segmenter
from referee.sight.touch import TouchSense
from referee.video.decoding import Decoder
from referee.video.frame import Frame, Image
from referee.video.opening import open_source
from referee.voice.voice import Voice
from referee.watch.chain import Chain

STAGES = {
    "decoding": (Decoder, "read"),
    "sight": (Perception, "look"),
    "  segmenter": (Segmenter, "segment"),
    "  touch": (TouchSense, "felt"),
    "  card_detector": (CardDetector, "find"),
    "  card_classifier": (CardClassifier, "read"),
    "  index_detector": (IndexDetector, "find"),
    "  index_classifier": (IndexClassifier, "read"),
    "watch": (Chain, "see"),
    "ring": (Replays, "add"),
    "replays": (Worker, "_do"),
    "voice": (Voice, "advance"),
}
STOCK_FRAMES = 60
STOCK_SIZE = (640, 384)
"""What Ultralytics makes of a 720p frame."""


def beside(clip: Path, kind: str) -> Path:
    return clip.with_suffix(f".{kind}.toml")


def frames(clip: Path) -> Iterator[Frame]:
    with open_source(clip, fast=True) as source:
        yield from (frame for frame in source if isinstance(frame, Frame))


def stages(clip: Path, model: Path | None) -> tuple[dict[str, float], int]:
    """CPU seconds in each stage, and the number of frames."""
    spent, calls = defaultdict[str, float](float), defaultdict[str, int](int)

    def timed(stage: str, method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def call(*arguments: Any, **named: Any) -> Any:
            started = time.thread_time()
            result = method(*arguments, **named)
            spent[stage] += time.thread_time() - started
            calls[stage] += 1
            return result

        return call

    with ExitStack() as stack:
        for stage, (owner, name) in STAGES.items():
            stack.enter_context(patch.object(owner, name, timed(stage, getattr(owner, name))))
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        files = clip, beside(clip, "table"), beside(clip, "rules")
        options = Options(*files, None, folder / "game", fast=True, mute=True, model=model)
        stack.enter_context(open_game(options)).run()
    return spent, calls["ring"]


def whole(clip: Path, model: Path | None) -> tuple[float, float, float]:
    """Of `referee play` as a process: CPU seconds, peak megabytes, and seconds to its first call on a frame."""
    with tempfile.TemporaryDirectory() as folder:
        events = Path(folder, "events.jsonl")
        files = [
            "--source",
            clip,
            "--table",
            beside(clip, "table"),
            "--rules",
            beside(clip, "rules"),
            "--events",
            events,
            *(("--model", model) if model else ()),
        ]
        outputs = ["--game-dir", Path(folder, "game"), "--audio-out", Path(folder, "voice.wav"), "--no-ui", "--fast"]
        command = [str(word) for word in (sys.executable, "-m", "referee", "play", *files, *outputs)]
        started, watching, peak, cpu = time.monotonic(), 0.0, 0, 0.0
        with psutil.Popen(command, stdout=subprocess.DEVNULL) as process, suppress(psutil.NoSuchProcess):
            while process.poll() is None:
                peak, cpu = max(peak, process.memory_info().rss), sum(process.cpu_times()[:2])
                if not watching and events.exists() and events.stat().st_size:
                    watching = time.monotonic() - started
                time.sleep(0.02)
        if not any(json.loads(line)["type"] == "flip" for line in events.read_text(encoding="utf-8").splitlines()):
            raise click.ClickException(f"the referee saw no flip in {clip}")
    return cpu, peak / 2**20, watching


def stock(clip: Path) -> dict[str, float]:
    """CPU seconds a frame. Its weights are untrained, which spares it the sorting of boxes and so flatters it."""
    model, pictures = YOLO("yolov8n.yaml"), [frame.picture for frame in islice(frames(clip), STOCK_FRAMES)]

    def cost(run: Callable[[Image], object]) -> float:
        for picture in pictures[:5]:
            run(picture)
        started = time.process_time()
        for picture in pictures:
            run(picture)
        return (time.process_time() - started) / len(pictures)

    in_pytorch = cost(lambda picture: model.predict(picture, verbose=False))
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        exported = Path(model.export(format="onnx", imgsz=STOCK_SIZE[::-1], simplify=False, verbose=False))
        session = open_session(exported.read_bytes(), exported, threads=1)
    in_onnx = cost(lambda picture: session.run(None, {"images": cv2.dnn.blobFromImage(picture, 1 / 255, STOCK_SIZE)}))
    return {"PyTorch": in_pytorch, "ONNX Runtime": in_onnx}


@click.command(help=__doc__)
@click.argument("clip", type=click.Path(exists=True, dir_okay=False, path_type=Path), default=demo_file("mp4"))
@click.option("--model", type=click.Path(exists=True, path_type=Path), help="As for `referee play`.")
def main(clip: Path, model: Path | None) -> None:
    cpu, peak, watching = whole(clip, model)
    spent, count = stages(clip, model)
    for stage in STAGES:
        click.echo(f"{stage:22}{spent[stage] / count * 1000:7.2f} ms a frame")
    click.echo(f"{'whole referee':22}{cpu / count * 1000:7.2f} ms a frame, with its start")
    for runtime, cost in stock(clip).items():
        click.echo(f"{f'YOLOv8n, {runtime}':22}{cost * 1000:7.2f} ms a frame: {cost * count / cpu:.1f} times as much")
    click.echo(f"peak memory {peak:.0f} MB, watching after {watching:.2f} s")


if __name__ == "__main__":
    main()
