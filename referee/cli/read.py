"""`referee read`."""

import json
import sys
from pathlib import Path

import click

from referee.cli import UNUSABLE_INPUT, _flags
from referee.errors import UnusableInput
from referee.rules.spelling import one_line


@click.command()
@click.argument("images", nargs=-1, required=True, metavar="IMAGE...")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each image.")
@click.option("--draw", type=_flags.FOLDER, help="Write each photo to this folder, with what was found drawn on it.")
@_flags.model
@_flags.deck
def read(images: tuple[str, ...], as_json: bool, draw: Path | None, model: Path | None, deck: str | None) -> None:
    """Name the cards in photos, at any size and angle.

    A photo that can't be used is reported, the others are still read, and the exit status is 2.
    """
    from referee.photos import read_photos
    from referee.watch.loading import Models

    failed = False
    for image, seen in read_photos(images, Models(model, deck), draw):
        if isinstance(seen, UnusableInput):
            click.echo(f"referee: {one_line(str(seen))}", err=True)
            failed = True
        elif as_json:
            cards = [{"card": str(each.card), "confidence": round(each.confidence, 3)} for each in seen]
            click.echo(json.dumps({"file": image, "cards": cards}))
        else:
            click.echo(f"{one_line(image)}: {' '.join(str(each.card) for each in seen) or 'no cards'}")
    sys.exit(UNUSABLE_INPUT if failed else 0)
