"""Writes scenes in Ultralytics' format, as WORK/data/KIND/data.yaml.

It is detection data for a stock model. The classes are card names, and a box holds an index or a whole card.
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
