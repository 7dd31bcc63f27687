"""Makes the scenes, trains the networks and exports them. Run it again to go on where it stopped."""

from pathlib import Path

import click
import cv2
import torch

from datasets.training.finder import FinderCourse
from datasets.training.loop import Course, train
from datasets.training.own_photos import own_photos
from datasets.training.reader import ReaderCourse
from datasets.training.shards import Shards
from datasets.training.surveyor import SurveyorCourse
from datasets.training.weights import load_weights, save_weights
from referee.errors import UnusableInput
from referee.sight.finder import Finder

ROUNDS = {"finder": 170, "reader": 200, "surveyor": 260}
TUNING_ROUNDS = 20
RATE, TUNING_RATE = 4e-3, 1e-3
NEW_FOLDER = click.Path(file_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def _course(name: str, shards: Shards, out: Path) -> Course:
    if name == "reader":
        return ReaderCourse(shards, Finder(out if (out / "finder.onnx").is_file() else None))
    return FinderCourse(shards) if name == "finder" else SurveyorCourse(shards)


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
@click.option("--scenes", type=click.IntRange(8), default=1000, show_default=True, help="Scenes in a round.")
@click.option("--threads", type=click.IntRange(1), help="Cores to use.  [default: all]")
def main(
    networks: tuple[str, ...],
    tune: Path | None,
    photos: tuple[Path, ...],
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
    try:
        shards = Shards(work / "scenes", art, scenes, [photo for folder in photos for photo in own_photos(folder)])
        for name in networks or ROUNDS:
            course = _course(name, shards, out)
            if tune:
                load_weights(course.network, tune / f"{name}.npz")
            planned = rounds if rounds is not None else TUNING_ROUNDS if tune else ROUNDS[name]
            train(course, planned, TUNING_RATE if tune else RATE, work / f"{name}{'-tuned' if tune else ''}.pt")
            course.export(out / f"{name}.onnx")
            save_weights(course.network, out / f"{name}.npz")
    except UnusableInput as error:
        click.echo(f"train: {error}", err=True)
        raise SystemExit(2) from error


if __name__ == "__main__":
    main()
