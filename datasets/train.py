"""Makes the scenes, trains the networks and exports them. Run it again to go on where it stopped."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
import torch

from datasets import scene_flags
from datasets.scene_flags import FOLDER, NEW_FOLDER
from datasets.training.classifier import ClassifierTask
from datasets.training.loop import Task, train
from datasets.training.progress import Plan
from datasets.training.reader import ReaderTask
from datasets.training.shards import Shards
from datasets.training.surveyor import SurveyorTask
from datasets.training.weights import load_weights, save_weights
from datasets.training.yolo.finder import FinderTrainer
from datasets.training.yolo.outliner import OutlinerTrainer
from datasets.training.yolo.task import YoloTask
from referee.sight.finder import Finder
from referee.sight.network import SHIPPED

ROUNDS = {"finder": 170, "reader": 200, "surveyor": 260, "outliner": 640, "classifier": 720}
TUNING_ROUNDS = 20
RATE, TUNING_RATE = 4e-3, 1e-3


def task_of(name: str, shards: Shards, out: Path) -> Task | YoloTask:
    if name == "reader":
        return ReaderTask(shards, Finder(out if (out / "finder.onnx").is_file() else None))
    tasks: dict[str, Callable[[Shards], Task | YoloTask]] = {
        "finder": partial(YoloTask, FinderTrainer),
        "outliner": partial(YoloTask, OutlinerTrainer),
        "surveyor": SurveyorTask,
        "classifier": ClassifierTask,
    }
    return tasks[name](shards)


@click.command(help=__doc__)
@click.argument("networks", nargs=-1, type=click.Choice(list(ROUNDS)))
@click.option(
    "--tune", type=FOLDER, help="Start from the weights in this folder, such as models, and not from nothing."
)
@click.option("--out", type=NEW_FOLDER, default="runs/model", show_default=True, help="The folder for --model.")
@click.option("--rounds", type=click.IntRange(0), help="Rounds for each network, in place of the recipe's.")
@click.option("--minutes", type=click.FloatRange(0, min_open=True), default=math.inf, help="The most for each network.")
@click.option("--threads", type=click.IntRange(1), help="Cores to use.  [default: all]")
@click.option("--bf16", is_flag=True, help="Twice as quick on a GPU or a CPU with bfloat16, and slower on any other.")
@click.option("--device", default="cpu", show_default=True, help="Such as cuda.")
@scene_flags.options(most_shards=110)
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
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    torch.backends.cudnn.benchmark = True
    threads = threads or torch.get_num_threads()
    with scene_flags.open_shards(photos, art, work, scenes, most) as shards:
        for name in networks or ROUNDS:
            torch.set_num_threads(threads)  # Ultralytics changes it when it validates or exports
            task = task_of(name, shards, out)
            if tune:
                weights = tune / f"{name}.npz"
                load_weights(task.network, weights if weights.exists() else SHIPPED / weights.name)
            planned = rounds if rounds is not None else TUNING_ROUNDS if tune else ROUNDS[name]
            plan = Plan(planned, TUNING_RATE if tune else RATE, minutes, device, bf16, workers)
            run = work / f"{name}{'-tuned' if tune else ''}"
            if isinstance(task, YoloTask):
                task.train(plan, work / "data" / name, run)
            else:
                train(task, plan, run.with_suffix(".pt"))
            task.export(out / f"{name}.onnx")
            save_weights(task.network, out / f"{name}.npz")


if __name__ == "__main__":
    main()
