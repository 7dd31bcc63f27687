"""Makes the scenes, trains the networks and exports them. Run it again to go on where it stopped."""

import math
from collections.abc import Callable
from pathlib import Path

import click
import cv2
import torch

from datasets.training.classifier import ClassifierCourse
from datasets.training.finder import FinderCourse
from datasets.training.loop import Course, Plan, train
from datasets.training.outliner import OutlinerCourse
from datasets.training.own_photos import own_photos
from datasets.training.reader import ReaderCourse
from datasets.training.shards import Shards
from datasets.training.surveyor import SurveyorCourse
from datasets.training.weights import load_weights, save_weights
from referee.errors import UnusableInput
from referee.sight.finder import Finder
from referee.sight.network import SHIPPED

ROUNDS = {"finder": 170, "reader": 200, "surveyor": 260, "outliner": 640, "classifier": 720}
TUNING_ROUNDS = 20
RATE, TUNING_RATE = 4e-3, 1e-3
NEW_FOLDER = click.Path(file_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def _course(name: str, shards: Shards, out: Path) -> Course:
    if name == "reader":
        return ReaderCourse(shards, Finder(out if (out / "finder.onnx").is_file() else None))
    courses: dict[str, Callable[[Shards], Course]] = {
        "finder": FinderCourse,
        "surveyor": SurveyorCourse,
        "outliner": OutlinerCourse,
        "classifier": ClassifierCourse,
    }
    return courses[name](shards)


@click.command(help=__doc__)
@click.argument("networks", nargs=-1, type=click.Choice(list(ROUNDS)))
@click.option(
    "--tune", type=FOLDER, help="Start from the weights in this folder, such as models, and not from nothing."
)
@click.option("--photos", type=FOLDER, multiple=True, help="Your own pictures in YOLO format, as extra data.")
@click.option("--art", type=FOLDER, help="Photographed decks/, hands/ and tables/ to use beside the drawn ones.")
@click.option("--work", type=NEW_FOLDER, default="runs", show_default=True, help="Scenes and checkpoints go here.")
@click.option("--out", type=NEW_FOLDER, default="runs/model", show_default=True, help="The folder for --model.")
@click.option("--rounds", type=click.IntRange(0), help="Rounds for each network, in place of the recipe's.")
@click.option("--minutes", type=click.FloatRange(0, min_open=True), default=math.inf, help="The most for each network.")
@click.option("--scenes", type=click.IntRange(8), default=1000, show_default=True, help="Scenes in a round.")
@click.option("--shards", "most", type=click.IntRange(1), default=110, show_default=True, help="Rounds of new scenes.")
@click.option("--threads", type=click.IntRange(1), help="Cores to use.  [default: all]")
@click.option("--bf16", is_flag=True, help="Twice as quick on a GPU or a CPU with bfloat16, and slower on any other.")
@click.option("--device", default="cpu", show_default=True, help="Such as cuda.")
@click.option("--workers", type=click.IntRange(0), default=0, help="Processes that make batches for a GPU.")
def main(
    networks: tuple[str, ...],
    tune: Path | None,
    photos: tuple[Path, ...],
    art: Path | None,
    work: Path,
    out: Path,
    rounds: int | None,
    minutes: float,
    scenes: int,
    most: int,
    threads: int | None,
    bf16: bool,
    device: str,
    workers: int,
) -> None:
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    torch.backends.cudnn.benchmark = True
    if threads:
        torch.set_num_threads(threads)
    try:
        shards = Shards(
            work / "scenes", art, scenes, [photo for folder in photos for photo in own_photos(folder)], most
        )
        for name in networks or ROUNDS:
            course = _course(name, shards, out)
            if tune:
                weights = tune / f"{name}.npz"
                load_weights(course.network, weights if weights.exists() else SHIPPED / weights.name)
            planned = rounds if rounds is not None else TUNING_ROUNDS if tune else ROUNDS[name]
            checkpoint = work / f"{name}{'-tuned' if tune else ''}.pt"
            train(course, Plan(planned, TUNING_RATE if tune else RATE, minutes, device, bf16, workers), checkpoint)
            course.export(out / f"{name}.onnx")
            save_weights(course.network, out / f"{name}.npz")
    except UnusableInput as error:
        click.echo(f"train: {error}", err=True)
        raise SystemExit(2) from error


if __name__ == "__main__":
    main()
