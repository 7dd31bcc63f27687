"""The flags that say which scenes `datasets.train` and `datasets.export` make."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from pathlib import Path

import click
import cv2

from datasets.training.own_photos import own_photos
from datasets.training.shards import Shards
from referee.errors import UnusableInput

NEW_FOLDER = click.Path(file_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
Command = Callable[..., None]


def options(most_shards: int) -> Callable[[Command], Command]:
    flags = (
        click.option("--photos", type=FOLDER, multiple=True, help="Your own pictures in YOLO format, as extra data."),
        click.option("--art", type=FOLDER, help="Photographed decks/, hands/ and tables/, beside the drawn ones."),
        click.option("--work", type=NEW_FOLDER, default="runs", show_default=True, help="For scenes and checkpoints."),
        click.option("--scenes", type=click.IntRange(8), default=1000, show_default=True, help="Scenes in a round."),
        click.option(
            "--shards",
            "most",
            type=click.IntRange(1),
            default=most_shards,
            show_default=True,
            help="Rounds of new scenes.",
        ),
        click.option("--workers", type=click.IntRange(0), default=0, help="Processes that make scenes and batches."),
    )
    return lambda command: reduce(lambda inner, flag: flag(inner), reversed(flags), command)


@contextmanager
def open_shards(
    photos: Sequence[Path], art: Path | None, work: Path, scenes: int, most: int, stored: bool = True
) -> Iterator[Shards]:
    """Input that can't be used, here or within the block, ends the command with one line and status 2."""
    cv2.setNumThreads(1)
    try:
        own = [photo for folder in photos for photo in own_photos(folder)]
        yield Shards(work / "scenes", art, scenes, own, most, stored=stored)
    except UnusableInput as error:
        click.echo(f"train: {error}", err=True)
        raise SystemExit(2) from error
