"""Makes the scenes, trains the networks and exports them. Run it again to go on where it stopped."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import click
import torch

from datasets import scene_flags
from datasets.scene_flags import FOLDER, NEW_FOLDER
from datasets.scenes.touch_scenes import LEFT_OUT, Diet
from datasets.solid.rig import NO_RIG, has_rig, load_rig
from datasets.training.bags import Bag, MixedTouchTask, stamp_of
from datasets.training.card_classifier import CardClassifierTask
from datasets.training.card_detector import CardDetectorTask
from datasets.training.episodes import Episodes, Together
from datasets.training.index_classifier import IndexClassifierTask
from datasets.training.index_detector import IndexDetectorTask
from datasets.training.loop import Task, train
from datasets.training.progress import Plan
from datasets.training.segmenter import SegmenterTask
from datasets.training.shards import Shards
from datasets.training.touch import TouchTask
from datasets.training.weights import load_weights, save_weights
from referee.sight.index_detector import IndexDetector
from referee.sight.network import model_file

ROUNDS = {
    "index_detector": 170,
    "index_classifier": 200,
    "card_detector": 640,
    "card_classifier": 720,
    "segmenter": 500,
    "touch": 500,
}
OF_HANDS: dict[str, Callable[[Episodes], Task]] = {"segmenter": SegmenterTask, "touch": TouchTask}
TUNING_ROUNDS = 20
RATE, TUNING_RATE = 4e-3, 1e-3


def task_of(name: str, shards: Shards, out: Path) -> Task:
    if name == "index_classifier":
        return IndexClassifierTask(shards, IndexDetector(out if (out / "index_detector.onnx").is_file() else None))
    tasks: dict[str, Callable[[Shards], Task]] = {
        "index_detector": IndexDetectorTask,
        "card_detector": CardDetectorTask,
        "card_classifier": CardClassifierTask,
    }
    return tasks[name](shards)


def tasks_of(names: Sequence[str], shards: Shards, out: Path, diet: Diet, bags: Sequence[Bag]) -> Iterator[list[Task]]:
    """Those that train at once. Each is made only when its turn comes, since it may need the one before."""
    yield from ([task_of(name, shards, out)] for name in names if name not in OF_HANDS)
    mixed = {"touch": partial(MixedTouchTask, bags=bags)} if bags else {}
    if of_hands := [task for name, task in (OF_HANDS | mixed).items() if name in names]:
        rig = load_rig(shards.folder) if diet.cutouts < 1 and has_rig(shards.folder) else None
        if not rig and diet.cutouts < 1:
            click.echo(f"All arms will be cut-outs, which have no depth. {NO_RIG}", err=True)
        episodes = Episodes(shards, rig, diet)
        yield [task(episodes) for task in of_hands]


def _bags_in(packs: Sequence[Path]) -> list[Bag]:
    from datasets.training.real_episodes import bags_in  # Only this needs PyAV, which a training machine may lack.

    return bags_in(packs)


def _say_how_real_episodes_go(tasks: Sequence[Task], when: str) -> None:
    for task in tasks:
        if isinstance(task, MixedTouchTask):
            click.echo(f"{task.name} {when}, {task.standing()}")


def _usable_device(_context: click.Context, _flag: click.Parameter, device: str) -> str:
    try:
        torch.zeros(1, device=device)
    except (RuntimeError, AssertionError) as error:
        raise click.BadParameter(f"PyTorch can't use {device}: {str(error).splitlines()[0]}") from error
    return device


@click.command(help=__doc__)
@click.argument("networks", nargs=-1, type=click.Choice(list(ROUNDS)), metavar=f"[{'|'.join(ROUNDS)}]...")
@click.option(
    "--tune", type=FOLDER, help="Start from the weights in this folder, such as models, and not from nothing."
)
@click.option(
    "--pack",
    "packs",
    type=click.Path(path_type=Path),
    multiple=True,
    help="A pack of real mistakes and drills, which the touch network learns from too. It may be repeated.",
)
@click.option("--out", type=NEW_FOLDER, default="runs/model", show_default=True, help="The folder for --model.")
@click.option("--rounds", type=click.IntRange(0), help="Rounds for each network, in place of the recipe's.")
@click.option("--minutes", type=click.FloatRange(0, min_open=True), default=math.inf, help="The most for each network.")
@click.option(
    "--piece",
    type=click.FloatRange(0, min_open=True),
    default=math.inf,
    help="Stop after about so many minutes. The same command then goes on.",
)
@click.option(
    "--reuse",
    type=click.IntRange(1),
    default=1,
    help="Store no scenes. Keep the latest examples in memory, and learn from each up to so many times.",
)
@click.option("--batches", type=click.IntRange(1), help="Batches so many times a CPU's size.  [default: 4 on a GPU]")
@click.option("--rate", type=click.FloatRange(0, min_open=True), help="The learning rate, in place of the recipe's.")
@click.option("--threads", type=click.IntRange(1), help="Cores to use.  [default: all]")
@click.option("--bf16", is_flag=True, help="Twice as quick on a GPU or a CPU with bfloat16, and slower on any other.")
@click.option("--device", default="cpu", show_default=True, callback=_usable_device, help="Such as cuda.")
@click.option(
    "--without", type=click.Choice(list(LEFT_OUT)), help="Keep this from the segmenter and the touch network."
)
@click.option("--seed", default="", help="Any word, for other scenes than those of an earlier run.")
@scene_flags.options(most_shards=110)
def main(
    networks: tuple[str, ...],
    tune: Path | None,
    packs: tuple[Path, ...],
    photos: tuple[Path, ...],
    art: Path | None,
    work: Path,
    out: Path,
    rounds: int | None,
    minutes: float,
    piece: float,
    reuse: int,
    batches: int | None,
    rate: float | None,
    scenes: int,
    most: int,
    threads: int | None,
    bf16: bool,
    device: str,
    without: str | None,
    seed: str,
    workers: int,
) -> None:
    if packs and networks and "touch" not in networks:
        raise click.UsageError("only the touch network learns from --pack, so name it too")
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    torch.set_num_threads(threads or torch.get_num_threads())
    deadline = time.monotonic() + piece * 60
    with scene_flags.open_shards(photos, art, work, scenes, most, stored=reuse == 1) as shards:
        bags = _bags_in(packs) if packs else []
        _ = shards.stock  # It is loaded once, before the workers fork and the minutes start.
        shards.prefix, names = seed, list(networks or ROUNDS)
        torch.manual_seed(0)
        for tasks in tasks_of(names, shards, out, LEFT_OUT[without] if without else Diet(), bags):
            for each in tasks if tune else ():
                load_weights(each.network, model_file(f"{each.name}.npz", tune))
            task, first = Together(tasks) if len(tasks) > 1 else tasks[0], tasks[0].name
            plan = Plan(
                rounds if rounds is not None else TUNING_ROUNDS if tune else ROUNDS[first],
                rate or (TUNING_RATE if tune else RATE),
                minutes,
                device,
                bf16,
                workers,
                reuse,
                (deadline - time.monotonic()) / 60,
                batches,
            )
            real = stamp_of(bags) if any(each.name == "touch" for each in tasks) else ""
            _say_how_real_episodes_go(tasks, "at the start")
            finished = train(task, plan, work / f"{task.name}{'-tuned' if tune else ''}{real}.pt")
            _say_how_real_episodes_go(tasks, "now")
            for each in tasks:
                save_weights(each.network, out / f"{each.name}.npz")
                each.export(out / f"{each.name}.onnx")
            if not finished:
                click.echo(f"{task.name} is not finished. Run the same command again to go on.")
                return


if __name__ == "__main__":
    main()
