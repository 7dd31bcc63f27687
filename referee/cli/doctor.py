"""`referee doctor`."""

import sys
from pathlib import Path

import click

from referee.cli import _flags
from referee.rules.spelling import one_line


@click.command()
@_flags.source
@_flags.model
@_flags.deck
@click.option("--mute", is_flag=True, help="Open the speaker, but play nothing.")
def doctor(source: str | None, model: Path | None, deck: str | None, mute: bool) -> None:
    """Check camera, speaker, model and speed, and say how to mend each.

    The exit status is 1 if anything needs mending.
    """
    from referee.app import Options
    from referee.cli._phone import resources_with_phone
    from referee.doctor import examine

    healthy = True
    resources = resources_with_phone()
    for name, finding in examine(Options(source=source, model=model, deck=deck, mute=mute), resources):
        healthy &= finding.ok
        mark = click.style("ok  ", fg="green") if finding.ok else click.style("MEND", fg="red", bold=True)
        click.echo(f"{mark}  {name:8} {one_line(finding.text)}")
    sys.exit(0 if healthy else 1)
