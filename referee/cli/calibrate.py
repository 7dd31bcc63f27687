"""`referee calibrate`."""

from dataclasses import replace
from pathlib import Path

import click

from referee.cli import _flags
from referee.errors import UnusableInput
from referee.files.folders import table_file
from referee.rules.spelling import one_line

INSTRUCTIONS = "The first player flips one card where the pile goes. Then each player slaps it once, or you just play."


@click.command()
@_flags.source
@click.option("--table", type=_flags.FILE, help="Where to write the table file.  [default: your settings folder]")
@_flags.model
@click.option("--no-ui", is_flag=True, help="No page: a card gives the zone, and slaps or play the seats.")
@click.option(
    "--players", metavar="ANN,BOB", callback=_flags.names, help="With --no-ui: clockwise from the first flip."
)
@click.option("--mute", is_flag=True, help="No sound.")
@_flags.page
def calibrate(
    source: str | None,
    table: Path | None,
    model: Path | None,
    no_ui: bool,
    players: tuple[str, ...] | None,
    mute: bool,
    share: bool,
    port: int | None,
    no_browser: bool,
) -> None:
    """Set the table up: choose the camera, lay a card, and let each player slap it."""
    from referee.outputs import spare_the_inputs

    spare_the_inputs({"--table": table or table_file()}, (source, model), is_table=True)
    if no_ui:
        _unattended(source, table or table_file(), model, players)
        return
    if players:
        raise UnusableInput("--players goes with --no-ui; on the page, names are given before the deal")
    from referee.cli._running import run_from_the_start

    run_from_the_start(share, port, no_browser, table_path=table, calibrate=True, source=source, model=model, mute=mute)


def _unattended(wanted: str | None, path: Path, model: Path | None, players: tuple[str, ...] | None) -> None:
    from referee.cli._phone import resources_with_phone
    from referee.game.agreement import kept_agreement
    from referee.setup.unattended import calibrate_unattended
    from referee.table import kept_table, save_set_up
    from referee.video.camera import lasting_name
    from referee.video.phone.link import PHONE
    from referee.watch.loading import Models

    models, resources = Models(model), resources_with_phone()
    with resources.open_to_read_through(wanted) as source:
        models.networks()  # a model that can't be used is refused before anybody is told to play
        if not source.recorded:
            click.echo(INSTRUCTIONS)
        table, checks = calibrate_unattended(source, models, players, kept_agreement().value.rules)
    wanted = PHONE if resources.is_phone(wanted) else wanted
    camera = None if source.recorded else lasting_name(source.name, wanted, resources.list_cameras())
    save_set_up(replace(table, camera=camera), kept_table(path))
    for check in checks:
        mark = {True: "ok  ", False: "MEND", None: "?   "}[check.ok]
        click.echo(f"{mark}  {check.subject:11} {check.finding} {check.remedy}".rstrip())
    click.echo(one_line(f"Seats for {', '.join(table.names)} are in {path}."))
