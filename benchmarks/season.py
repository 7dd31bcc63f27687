"""Times the list and the standings of a long season, and the calls of a game while highlights are being made."""

import json
import os
import secrets
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import click

from referee.app import Options, open_game
from referee.files.folders import HOME_VARIABLE, demo_file, games_folder
from referee.game.archive import find_game, records_in
from referee.game.clearing import clear_old_clips
from referee.game.past import past_game
from referee.game.record.entries import Deal
from referee.game.record.lines import to_line
from referee.game.record.reading import RECORD_NAME
from referee.replay.highlights import highlights_of
from referee.replay.video_jobs import VideoJobs
from referee.rules.cards import DECK
from referee.rules.history import History
from referee.rules.house import HouseRules
from referee.rules.plays import End, Flip, Landing, Pickup, Play, Scramble
from referee.rules.state import deal
from referee.season.index import Index, stamp_of
from referee.season.index_file import write_rows
from referee.season.summary import summary_of

FAMILY = ("Ann", "Bob", "Cy", "Di", "Åsa", "José")
DISTINCT_GAMES = 100  # The other games have the same plays as these, under deals of their own.
SERVER = """
import sys
from referee.web.server import open_page
with open_page(None, port=0) as site:
    print(site.access.address, flush=True)
    sys.stdin.read()
"""


def random_plays(rng: Random, players: Sequence[str], most: int) -> list[Play]:
    """A game with races, dead heats and bad slaps, which the table ends if nobody has won by then."""
    game, t = History(deal(players, HouseRules())), 0.0
    while len(game.steps) < most and not (state := game.state).over:
        t = round(t + rng.uniform(0.8, 1.5), 3)
        if state.pile.too_close:
            game.play(Pickup(rng.choice(state.pile.claimants), t))
        elif state.pile.cards and rng.random() < (0.9 if state.pile.combos else 0.03):
            names = rng.sample(players, rng.randint(1, len(players)))
            times = sorted(round((state.pile.flipped_at or 0) + rng.uniform(0.25, 0.8), 4) for _ in names)
            margin = round(times[1] - times[0], 4) if names[1:] else None
            tied = tuple(names[:2]) if margin is not None and margin < 0.02 else ()
            game.play(Scramble(tuple(map(Landing, names, times)), tied, margin, 0.02, sure=0.9))
        else:
            game.play(Pickup(state.owed_to, t) if state.owed_to else Flip(rng.choice(DECK), state.turn, t))
    return [each.play for each in game.steps] + ([] if game.state.over else [End(t)])


def write_game(folder: Path, started: datetime, players: Sequence[str], plays: Sequence[Any]) -> Path:
    folder.mkdir(parents=True)
    first = Deal(started, tuple(players), HouseRules(), secrets.token_hex(8))
    (folder / RECORD_NAME).write_bytes(b"".join(map(to_line, (first, *plays))))
    return folder


def write_season(games: int, indexed: bool) -> None:
    """The index is filled by copying the summaries of the first games, which saves minutes."""

    def started(number: int) -> datetime:
        return datetime(2026, 1, 1, 19, tzinfo=UTC) + timedelta(hours=number)

    rng, parent, played = Random(1), games_folder(), list[tuple[list[str], bytes]]()
    for number in range(games):
        if number < DISTINCT_GAMES:
            players = rng.sample(FAMILY, rng.randint(2, 4))
            played.append((players, b"".join(map(to_line, random_plays(rng, players, 600)))))
        players, lines = played[number % DISTINCT_GAMES]
        with (write_game(parent / str(number), started(number), players, ()) / RECORD_NAME).open("ab") as record:
            record.write(lines)
    if indexed:
        distinct = [summary_of(past_game(parent / str(number))) for number in range(len(played))]
        rows = {
            name: (stamp_of(at), distinct[int(name) % DISTINCT_GAMES]._replace(game=name, started=started(int(name))))
            for name, at in records_in(parent).items()
        }
        write_rows(Index(parent).file, rows)


@contextmanager
def scratch_home() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home
        yield


@contextmanager
def fresh_referee() -> Iterator[Callable[[str], Any]]:
    """Gives the function that asks its page's server."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    command = [sys.executable, "-c", SERVER]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        address = server.stdout.readline().strip()
        yield lambda path: json.load(opener.open(address + path))


def timed(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("sizes", nargs=-1, type=click.IntRange(min=1))
def listing(sizes: tuple[int, ...]) -> None:
    """Once indexed: the first request of a referee that has just started, and later ones. Medians of three."""
    for games in sizes or (2_000, 20_000):
        with scratch_home():
            write_season(games, indexed=True)
            rounds = []
            for _ in range(3):
                with fresh_referee() as ask:
                    seconds = [timed(ask, path) for path in ("games", "season/standings", "games")]
                    assert ask("season/standings")["games"] == games
                rounds.append([*seconds, timed(find_game), timed(clear_old_clips, 2000)])
            names = ("first list", "standings", "list again", "find_game", "clear_old_clips")
            figures = (
                f"{name} {median(each):.3f} s" for name, each in zip(names, zip(*rounds, strict=True), strict=True)
            )
            click.echo(f"{games:,} games: {', '.join(figures)}")


@main.command()
@click.argument("games", type=click.IntRange(min=1), default=2_000)
def indexing(games: int) -> None:
    """The first reading of every record, while a page asks for the list as it does."""
    with scratch_home():
        write_season(games, indexed=False)
        with fresh_referee() as ask:
            start, answers = time.perf_counter(), [timed(ask, "games")]
            while ask("games")["waiting"]:
                time.sleep(1.5)
                answers.append(timed(ask, "games"))
            click.echo(
                f"{games:,} games read in {time.perf_counter() - start:.0f} s; slowest list {max(answers):.2f} s"
            )


def demo_calls(seconds: float) -> tuple[list[float], Path]:
    """How long after each flip and slap the referee had ruled on it, by the source's own clock."""
    options = Options(source=demo_file("mp4"), table=demo_file("table.toml"), rules=demo_file("rules.toml"), mute=True)
    delays = []

    def hear(event: dict[str, Any]) -> None:
        if event["type"] == "flip" or event.get("verdict") == "good":
            delays.append(loop.source.now() - event["t"])

    with open_game(options) as loop:
        loop.announcer.listen(hear)
        while not loop.source.ended and loop.game.view().clock < seconds:
            loop.step()
    return sorted(delays), loop.game.folder


@main.command()
@click.option("--seconds", type=click.FloatRange(min=12), default=62.0, help="Of the demo, in real time.")
def calls(seconds: float) -> None:
    """Plays the demo alone, and then while the highlights of the game before are made over and over."""

    def keep_making() -> None:
        jobs = VideoJobs()
        while not over.wait(0.7):
            if jobs.is_ready(video, None):
                video.path.unlink()
                next(made)

    def report(how: str, delays: Sequence[float]) -> None:
        figures = (
            f"median {median(delays):.3f} s, p95 {delays[len(delays) * 95 // 100]:.3f} s, worst {delays[-1]:.3f} s"
        )
        click.echo(f"{how}: {len(delays)} flips and good slaps, {figures}")

    with scratch_home():
        alone, folder = demo_calls(seconds)
        report("alone", alone)
        video, over, made = highlights_of(past_game(folder)), threading.Event(), count()
        threading.Thread(target=keep_making, daemon=True).start()
        beside, _ = demo_calls(seconds)
        over.set()
        report(f"beside the making of {next(made)} videos and a part of one", beside)


if __name__ == "__main__":
    main()
