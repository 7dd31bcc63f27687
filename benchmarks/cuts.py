"""Cuts eight seconds round each clear race out of clips that have truth files, and referees them with no set-up.

No names are given. The referee's "Player 2" is whoever truly made most of the flips that it gave them, or with no
such flips, whoever sits nearest to their seat. Each path is a folder of clips, or one video.
"""

import cmath
import math
import os
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import takewhile
from multiprocessing import get_context
from pathlib import Path
from statistics import multimode

import click

from benchmarks.evaluator import CLEAR_LEAD, _scrambles, matched, same_card, score
from datasets.clips import Clip, Event, clips_in
from datasets.rng import Rng
from referee.app import Options, open_game
from referee.files.folders import HOME_VARIABLE
from referee.setup.seating import middle_of
from referee.table import Table
from referee.video.clips import write_clip
from referee.video.frame import Frame
from referee.video.opening import open_source
from referee.watch.shoulders import apart

SECONDS = 8.0
BEFORE = (2.0, 6.0)
"""The race comes between so many seconds into its cut."""
SAME_SLAP = 0.3


def races(clip: Clip) -> Iterator[Event]:
    fps = clip.truth[0]["fps"]
    return (
        each
        for each in _scrambles(clip.truth)
        if each["verdict"] == "good" and CLEAR_LEAD <= each["lead"] * fps < math.inf
    )


def refereed(clip: Clip, start: float, with_table: bool) -> tuple[list[Event], Table]:
    """The events of the cut from there, on the clip's clock, and the table that it was judged at."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ[HOME_VARIABLE], video, events = folder, Path(folder, "cut.mp4"), list[Event]()
        with open_source(clip.video, fast=True) as source:
            frames = takewhile(lambda each: each.t < start + SECONDS, (f for f in source if isinstance(f, Frame)))
            kept = [each for each in frames if each.t >= start]
        write_clip(video, kept, crf=18, preset="ultrafast")
        table, rules = clip.table if with_table else None, clip.file(".rules.toml")
        with open_game(Options(video, table, rules, mute=True, fast=True)) as loop:
            loop.announcer.listen(lambda event: events.append(event | {"t": event["t"] + kept[0].t}))
            loop.run()
        return events, loop.survey.table if loop.survey else clip.table


def true_name(name: str | None, events: list[Event], table: Table, clip: Clip) -> str | None:
    if name not in table.places:
        return None
    truth, said = ([each for each in told if each["type"] == "flip"] for told in (clip.truth, events))
    pairs = matched(truth, [each for each in said if each["player"] == name], 0.5, 1.5, same_card)
    flippers = multimode(true["player"] for true, flip in pairs if true and flip)

    def way(place: tuple[float, float]) -> float:
        return cmath.phase(complex(*place) - middle_of(clip.table.zone))

    return min(
        flippers or clip.table.names, key=lambda true: apart(way(clip.table.places[true]), way(table.places[name]))
    )


def scored(clip: Clip, with_table: bool) -> tuple[Counter[str], list[str]]:
    counts, errors = Counter[str](), []
    for race in races(clip):
        start = max(0, race["t"] - Rng(f"{clip.name} {race['t']}").uniform(*BEFORE))
        events, table = refereed(clip, start, with_table)
        slaps = [
            each | {"player": true_name(each.get("player"), events, table, clip)}
            for each in events
            if each["type"] == "slap"
        ]
        first = next((each for each in slaps if abs(each["t"] - race["t"]) < SAME_SLAP), None)
        named = first and first["verdict"] != "too_close" and first["player"]
        outcome = "no arm" if not named else "right arm" if named == race["player"] else "wrong arm"
        unjust = score(clip.truth, [each for each in slaps if each["verdict"] == "bad"]).counts["unjust fines"]
        open_verdict = outcome == "right arm" and first is not None and first["verdict"] == "ignored"
        counts.update({"races": 1, outcome: 1, "of those, not ruled good": open_verdict, "unjust fines": unjust})
        if outcome != "right arm" or unjust:
            errors.append(f"{clip.name} from {start:.2f} s: {outcome} at {race['t']:.2f} s, {unjust} unjust fines")
    return counts, errors


@click.command(help=__doc__)
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--table", is_flag=True, help="Give each cut its clip's table file, for comparison.")
@click.option("--errors", is_flag=True, help="List every error.")
@click.option("--jobs", type=click.IntRange(1), help="Cores to use.  [default: all]")
def main(paths: tuple[Path, ...], table: bool, errors: bool, jobs: int | None) -> None:
    clips, total = clips_in(paths), Counter[str]()
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        for counts, wrong in pool.map(scored, clips, [table] * len(clips)):
            total.update(counts)
            for line in wrong if errors else ():
                click.echo(line)
    if not total["races"]:
        raise click.UsageError("there is no clip with a clear race there")
    for name in ("races", "right arm", "of those, not ruled good", "wrong arm", "no arm", "unjust fines"):
        click.echo(f"  {name:26} {total[name]}")


if __name__ == "__main__":
    main()
