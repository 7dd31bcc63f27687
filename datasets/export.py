"""Writes scenes in Ultralytics' format, as WORK/data/KIND/data.yaml.

index_detector and card_detector are the pose data of those two models. indices and cards are detection data whose
classes are card names, boxed by their indices or whole, for a stock model.
"""

from pathlib import Path

import click

from datasets import scene_flags
from datasets.training.yolo_data import LABELLINGS, write_dataset


@click.command(help=__doc__)
@click.argument("kinds", nargs=-1, required=True, type=click.Choice(list(LABELLINGS)))
@scene_flags.options(most_shards=20)
def main(
    kinds: tuple[str, ...], photos: tuple[Path, ...], art: Path | None, work: Path, scenes: int, most: int, workers: int
) -> None:
    with scene_flags.open_shards(photos, art, work, scenes, most) as shards:
        for kind in kinds:
            click.echo(write_dataset(LABELLINGS[kind], shards, most, work / "data" / kind, workers))


if __name__ == "__main__":
    main()
