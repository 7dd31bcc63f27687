"""`referee pack`."""

import os
from concurrent.futures import as_completed
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from referee.errors import UnusableInput
from referee.files.atomic import replacing, unused_path
from referee.rules.spelling import one_line

if TYPE_CHECKING:
    from referee.packs.packer import Contents, Packer


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option(
    "--game-dir",
    "games",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Also the mistakes of this game outside the data folder. It may be repeated.",
)
def pack(file: Path | None, games: tuple[Path, ...]) -> None:
    """Pack the saved mistakes and warm-ups into one zip.

    The clips are cropped to the table, and the names are replaced. Nothing is sent.
    """
    from referee.outputs import why_unwritable
    from referee.packs.archive import FILE_NAME, MB
    from referee.packs.packer import NO_ROOM, NOTHING_SAVED, Packer

    file = file or unused_path(Path(), Path(FILE_NAME).stem, ".zip")
    if os.path.lexists(file):
        raise UnusableInput(f"{file} is there already; name another file")
    if why := why_unwritable(file):
        raise UnusableInput(f"can't write {file}: {why}")
    with closing(Packer()) as packer:
        contents = _cropped(packer, games)
        for clip, why in contents.passed_over:
            click.echo(one_line(f"Passed over {clip.origin}: {why}."), err=True)
        if not contents.clips:
            cause = "none of what was saved can be packed" if contents.passed_over else NOTHING_SAVED
            raise UnusableInput(f"there is nothing to pack: {cause}")
        with replacing(file) as draft, draft.open("wb") as stream:
            packer.write([each.saved.key for each in contents.clips], stream, games)
    for each in contents.clips:
        click.echo(one_line(f"Packed {each.saved.origin}."))
    if contents.left_off:
        click.echo(f"There is no room for {contents.left_off} more: {NO_ROOM}.", err=True)
    size = file.stat().st_size / MB
    click.echo(f"{file} has {size:.1f} MB. Watch its clips before you send it; Past games can leave some out.")


def _cropped(packer: "Packer", games: tuple[Path, ...]) -> "Contents":
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    while (contents := packer.contents(games)).waiting:
        jobs, unseen = contents.waiting, not console.is_terminal
        for _ in track(as_completed(jobs), "Cropping", len(jobs), console=console, transient=True, disable=unseen):
            pass
    return contents
