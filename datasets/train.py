"""python -m datasets.train: makes the scenes, trains the three networks and exports them. Run it again to resume."""

from pathlib import Path

import click
import cv2
import torch

from datasets.training.finder import FinderCourse
from datasets.training.loop import Course, train
from datasets.training.reader import ReaderCourse
from datasets.training.shards import Shards
from datasets.training.surveyor import SurveyorCourse

ROUNDS = {"finder": 170, "reader": 200, "surveyor": 260}
RATE = 4e-3
FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.argument("networks", nargs=-1, type=click.Choice(list(ROUNDS)))
@click.option("--art", type=FOLDER, help="Photographed decks/, hands/ and tables/ to use beside the drawn ones.")
@click.option("--work", type=FOLDER, default="runs", show_default=True, help="Scenes and checkpoints go here.")
@click.option("--out", type=FOLDER, default="runs/model", show_default=True, help="The folder for --model.")
@click.option("--rounds", type=click.IntRange(0), help="Rounds for each network, in place of the recipe's.")
@click.option("--scenes", type=click.IntRange(8), default=1000, show_default=True, help="Scenes in a round.")
@click.option("--threads", type=click.IntRange(1), help="Cores to use. Default: all.")
def main(
    networks: tuple[str, ...],
    art: Path | None,
    work: Path,
    out: Path,
    rounds: int | None,
    scenes: int,
    threads: int | None,
) -> None:
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    if threads:
        torch.set_num_threads(threads)
    shards = Shards(work / "scenes", art, scenes)
    for name in networks or ROUNDS:
        course: Course = {"finder": FinderCourse, "reader": ReaderCourse, "surveyor": SurveyorCourse}[name](shards)
        train(course, ROUNDS[name] if rounds is None else rounds, RATE, work / f"{name}.pt")
        course.export(out / f"{name}.onnx")


if __name__ == "__main__":
    main()
