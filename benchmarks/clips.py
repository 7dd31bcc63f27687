"""Referees clips that have truth files, and scores the events. Each path is a folder of clips, or one video.

The watch runs on cached sightings, so after the first time a change to it is scored with no inference.
"""

import os
import subprocess
import sys
import tempfile
import wave
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import click
import numpy as np

from benchmarks.evaluator import Score, score
from datasets.clips import Clip, Replay, clips_in, events_in, sightings
from referee.files.folders import HOME_VARIABLE
from referee.watch.loading import Models

STEEP = 50
"""Degrees off vertical, from which games are also scored apart."""
AUDIBLE = 300
"""Of a 16-bit sample."""


def played(clip: Clip, models: Path | None, live: bool, no_table: bool = False) -> Score:
    with tempfile.TemporaryDirectory() as folder:
        flags: dict[str, Any] = {"source": clip.video, "rules": clip.file(".rules.toml")}
        flags |= {"players": ",".join(clip.table.names)} if no_table else {"table": clip.file(".table.toml")}
        flags |= {flag: Path(folder, flag) for flag in ("game-dir", "events", "audio-out")}
        flags |= {"model": models} if models else {}
        command = [sys.executable, "-m", "referee", "play", "--no-ui", *(f"--{flag}={x}" for flag, x in flags.items())]
        command += [] if live else ["--fast"]
        home = os.environ | {HOME_VARIABLE: folder}  # so that no saved table has a say
        subprocess.run(command, check=True, env=home, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        result = score(clip.truth_with_flinches, events_in(flags["events"]))
        result.counts.update(talking=round(talking(flags["audio-out"])), listened=round(clip.truth[0]["seconds"]))
        return result


def talking(path: Path) -> float:
    """The seconds with a sound in them, by tenths."""
    with wave.open(str(path)) as sound:
        samples = np.frombuffer(sound.readframes(sound.getnframes()), np.int16)
        tenths = np.arange(0, len(samples), sound.getframerate() * sound.getnchannels() // 10)
    return np.count_nonzero(np.maximum.reduceat(samples, tenths) > AUDIBLE) / 10


def scored(clip: Clip, models: Path | None, whole: bool, live: bool, no_table: bool) -> Score:
    if whole or live or no_table:
        return played(clip, models, live, no_table)
    return score(clip.truth_with_flinches, Replay(clip, sightings(clip, models)).run(Models(models).watch))


@click.command(help=__doc__)
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--model", "models", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--whole", is_flag=True, help="Run `referee play --fast`, with its voice, and use no cache.")
@click.option("--live", is_flag=True, help="The same in real time, so that delays include the computing.")
@click.option("--no-table", is_flag=True, help="As --whole, with the players' names in place of the table file.")
@click.option("--errors", is_flag=True, help="List every error.")
@click.option("--jobs", type=click.IntRange(1), help="Cores to use.  [default: all, or one with --live]")
def main(
    paths: tuple[Path, ...],
    models: Path | None,
    whole: bool,
    live: bool,
    no_table: bool,
    errors: bool,
    jobs: int | None,
) -> None:
    clips, total, steep = clips_in(paths), Score(), Score()
    if not clips:
        raise click.UsageError("there is no NAME.truth.jsonl there")
    with ProcessPoolExecutor(jobs or (1 if live else None), get_context("spawn")) as pool:
        results = pool.map(partial(scored, models=models, whole=whole, live=live, no_table=no_table), clips)
        for clip, result in zip(clips, results, strict=True):
            total.add(result)
            steep.add(result if clip.truth[0].get("slant", 0) >= STEEP else Score())
            for error in result.errors if errors else ():
                click.echo(f"{clip.name}: {error}")
    click.echo(f"{len(clips)} clips, {sum(clip.truth[0]['seconds'] for clip in clips) / 60:.1f} minutes")
    for name, figure in total.figures().items():
        apart = steep.figures().get(name) if steep.counts else None
        click.echo(f"  {name:18} {figure:36}" + (f"from {STEEP}°: {apart}" if apart else ""))


if __name__ == "__main__":
    main()
