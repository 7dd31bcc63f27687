"""`referee doctor`."""

import sys
from collections.abc import Callable
from pathlib import Path

import click

from referee.cli import _flags
from referee.files.folders import demo_file
from referee.rules.spelling import one_line
from referee.table import default_table, load_table


@click.command()
@_flags.source
@_flags.model
@_flags.deck
@click.option("--mute", is_flag=True, help="Open the speaker, but play nothing.")
def doctor(source: str | None, model: Path | None, deck: str | None, mute: bool) -> None:
    """Check camera, speaker, model and speed, and say how to mend each.

    The exit status is 1 if anything needs mending.
    """
    from referee.app import doctor as checks
    from referee.app import opening

    def speed() -> checks.Finding:
        table = load_table(demo_file("table.toml"))
        return checks.speed(opening.new_pipeline(table, model), demo_file("mp4"), table)

    everything: dict[str, Callable[[], checks.Finding]] = {
        "table": checks.table,
        "camera": lambda: checks.camera(source),
        "speaker": lambda: checks.speaker(aloud=not mute),
        "model": lambda: checks.model(lambda: opening.new_pipeline(default_table(), model, deck)),
        "speed": speed,
        "disk": checks.disk,
    }
    healthy = True
    for name, check in everything.items():
        finding = checks.examine(check)
        healthy &= finding.ok
        mark = click.style("ok  ", fg="green") if finding.ok else click.style("MEND", fg="red", bold=True)
        click.echo(f"{mark}  {name:8} {one_line(finding.text)}")
    sys.exit(0 if healthy else 1)
