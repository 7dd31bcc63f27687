"""Turns the networks of a model folder to INT8, with the ranges that they meet in those clips. The .npz files stay."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

import click
import onnxruntime

from datasets.clips import clips_in
from datasets.scene_flags import FOLDER
from datasets.training.quantise import Inputs, is_quantised, quantise
from referee.sight import network
from referee.video.frame import Frame
from referee.video.opening import open_source
from referee.watch.geometry.placement import Placement
from referee.watch.loading import Models
from referee.watch.observer import Observer


@contextmanager
def recorded_inputs(every: int = 1) -> Iterator[dict[Path, list[Inputs]]]:
    """One in so many of those that any network gets which is loaded within the block, by its file."""
    given, calls, open_session = defaultdict[Path, list[Inputs]](list), Counter[Path](), network.open_session

    def recording(content: bytes, path: Path, threads: int) -> onnxruntime.InferenceSession:
        session = open_session(content, path, threads)
        run = session.run

        def recorded(outputs: None, inputs: Inputs) -> Any:
            given[path] += [inputs] if calls[path] % every == 0 else []
            calls[path] += 1
            return run(outputs, inputs)

        session.run = recorded
        return session

    with patch.object(network, "open_session", recording):
        yield given


@click.command(help=__doc__)
@click.argument("models", type=FOLDER)
@click.argument("clips", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--only", multiple=True, type=click.Choice(network.NAMES), help="This network, and not all that are there."
)
@click.option("--frames", default=200, show_default=True, help="From the start of each clip.")
def main(models: Path, clips: tuple[Path, ...], only: tuple[str, ...], frames: int) -> None:
    with recorded_inputs(every=5) as given:
        loaded = Models(models)
        for clip in clips_in(clips):
            observer = Observer(Placement(clip.table), loaded)
            with open_source(clip.video, fast=True) as source:
                for frame in islice((each for each in source if isinstance(each, Frame)), frames):
                    observer.observe(frame)
    for path, inputs in given.items():
        if path.parent.samefile(models) and path.stem in (only or network.NAMES) and not is_quantised(path):
            quantise(path, inputs, path)
            click.echo(f"{path}: INT8, from {len(inputs)} inputs")


if __name__ == "__main__":
    main()
