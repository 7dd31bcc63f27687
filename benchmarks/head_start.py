"""Gives a player of a clip a head start, runs `referee play --fast`, and scores the first word on each race."""

import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import median

import click

from datasets.clips import Clip, Event, clips_in, events_in
from referee.files.folders import HOME_VARIABLE
from referee.rules.head_starts import MOST_MS
from referee.setup.seating import with_head_start
from referee.table import save_table
from referee.watch.scrambles import WINDOW

NARROW = 0.15
"""Seconds under which a race was lost narrowly."""


def played(clip: Clip, player: str, ms: int, folder: Path) -> list[Event]:
    save_table(with_head_start(clip.table, player, ms), folder / "table.toml")
    flags = {"source": clip.video, "rules": clip.file(".rules.toml"), "table": folder / "table.toml"}
    flags |= {flag: folder / flag for flag in ("game-dir", "events", "audio-out")}
    command = [sys.executable, "-m", "referee", "play", "--no-ui", "--fast", *(f"--{k}={x}" for k, x in flags.items())]
    home = os.environ | {HOME_VARIABLE: str(folder)}
    subprocess.run(command, check=True, env=home, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    return events_in(flags["events"])


def races_in(truth: list[Event]) -> list[dict[str, float]]:
    """For each legal slap, when each player's hand landed."""
    races: list[dict[str, float]] = []
    for slap in (event for event in truth if event["type"] == "slap" and event["verdict"] in ("good", "late")):
        races += [{}] if slap["verdict"] == "good" else []
        races[-1][slap["player"]] = slap["t"]
    return races


@click.command(help=__doc__)
@click.argument("video", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--player", default="Bob", show_default=True)
@click.option("--ms", type=click.IntRange(0, MOST_MS), default=250, show_default=True)
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="Leave the game in this new folder.")
def main(video: Path, player: str, ms: int, keep: Path | None) -> None:
    (clip,) = clips_in([video])
    with tempfile.TemporaryDirectory() as folder:
        events = played(clip, player, ms, keep or Path(folder))
    rulings = [event for event in events if event["type"] == "slap" and event["verdict"] in ("good", "too_close")]
    counts, delays = Counter[str](), {True: list[float](), False: list[float]()}
    for race in races_in(clip.truth):
        first, due = min(race.values()), min(race, key=lambda name: race[name] - ms / 1000 * (name == player))
        ruled = next((each for each in rulings if abs(each["t"] - first) < WINDOW), None)
        winner = ruled["player"] if ruled and ruled["verdict"] == "good" else None
        narrow = 0 < race.get(player, first) - first < NARROW
        counts.update(races=1, right=winner == due, narrow=narrow, won=narrow and winner == player)
        delays[due == player] += [ruled["decided"] - race[due]] if ruled else []
    click.echo(f"{player} wins {counts['won']} of the {counts['narrow']} races lost by under {NARROW} s")
    click.echo(f"{counts['right']} of {counts['races']} races go to the right player")
    for who, seconds in ((player, delays[True]), ("another", delays[False])):
        click.echo(f"from the winning hand to the ruling, for {who}: {median(seconds or [0]):.2f} s at the median")


if __name__ == "__main__":
    main()
