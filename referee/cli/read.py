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
    from referee.sight.decks import load_deck
    from referee.sight.drawing import save_drawing
    from referee.sight.photo import PhotoReader
    from referee.video.photos import read_photo

    reader, failed = PhotoReader(model, load_deck(deck) if deck else ()), False
    for image in images:
        try:
            picture = read_photo(Path(image))
        except UnusableInput as error:
            click.echo(f"referee: {one_line(str(error))}", err=True)
            failed = True
            continue
        seen = reader.cards_in(picture)
        if as_json:
            cards = [{"card": str(each.card), "confidence": round(each.confidence, 3)} for each in seen]
            click.echo(json.dumps({"file": image, "cards": cards}))
        else:
            click.echo(f"{one_line(image)}: {' '.join(str(each.card) for each in seen) or 'no cards'}")
        if draw:
            save_drawing(picture, seen, draw, Path(image).stem)
    sys.exit(UNUSABLE_INPUT if failed else 0)
