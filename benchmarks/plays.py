"""Referees whole games on their plays alone, with a table's lapses and a camera's faults put in."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import click

from benchmarks.evaluator import Score, score
from benchmarks.faulty_camera import Faults, FaultyCamera
from benchmarks.table import Lapses, PlayedGame, any_house_rules
from datasets.clips import Event
from datasets.rng import Rng
from referee.game.ledger import Ledger
from referee.game.news import News
from referee.game.progress import Game, NoRecord
from referee.game.record.entries import Deal
from referee.rules.events import SECONDS_DECIMALS, Corrected, GameOver, PileWon, Slap

LAPSES = Lapses(overruled=0.025, unpaid=1 / 3, out_of_turn=0.002)
FAULTS = Faults(
    dropped=0.015,
    misread=0.015,
    wrong_flipper=0.02,
    misled=0.15,
    missed_slaps=0.025,
    missed_pickups=0.02,
    wrong_taker=0.1,
    no_taker=0.1,
    unseen_payments=0.5,
    too_close=0.02,
)
BURNT = 0.005
"""Of flips, at a table that keeps its rule of burning those that are out of turn."""
AFTERWARDS = 120
"""Seconds for which the camera goes on watching after the last pile."""
SCORED = (Slap, PileWon, GameOver)


def refereed(played: PlayedGame, camera: FaultyCamera) -> list[Event]:
    dealt, said = played.history.dealt, list[Event]()
    game = Game(Ledger(Deal(datetime.now(), dealt.names, dealt.rules)), NoRecord(), Path())
    now = 0.0

    def note(news: News) -> None:
        said.extend(each.as_json() | {"decided": now} for each in news.events if isinstance(each, (*SCORED, Corrected)))

    game.listen(note)
    for act in (*played.acts, None):
        for now in _seconds(game.view().clock, act.t or 0 if act else game.view().clock + AFTERWARDS):
            game.tick(now)
        if act and (seen := camera.see(act, game.view().state)):
            game.report(seen)
    return said


def _seconds(start: float, end: float) -> Iterator[float]:
    yield from range(int(start) + 1, int(end))
    yield end


def scored(seed: int, mistakes: bool = True, house_rules: bool = False) -> Score:
    rng = Rng(seed)
    rules = any_house_rules(rng) if house_rules else None
    burnt = BURNT if rules and rules.out_of_turn == "burn" else 0
    played = PlayedGame(rng, LAPSES if mistakes else Lapses(out_of_turn=burnt), rules)
    said = refereed(played, FaultyCamera(rng, FAULTS if mistakes else Faults()))
    truth = [event.as_json() for event in played.history.events() if isinstance(event, SCORED)]
    result = score([{"type": "about", "unseen": True}, *truth], said)
    ends = [
        round(event["decided"], SECONDS_DECIMALS) - truth[-1]["t"] for event in said if event["type"] == "game_over"
    ]
    result.delays["ending"] += [delay for delay in ends if delay >= 0]
    result.counts.update(
        early=any(delay < 0 for delay in ends),
        corrections=sum(event["type"] == "correction" for event in said),
        plays=len(played.acts),
    )
    wrong = not result.counts["endings right"]
    result.errors = [f"seed {seed}: ended {ends[0]:+.0f} s from the truth" if ends else f"seed {seed}: no end"] * wrong
    return result


@click.command(help=__doc__)
@click.option("--games", default=1000, show_default=True, type=click.IntRange(1))
@click.option("--first", default=30_000, show_default=True, help="The first seed. Some below it were studied.")
@click.option("--no-mistakes", is_flag=True, help="A table that keeps the rules, and a camera that sees everything.")
@click.option("--house-rules", is_flag=True, help="Other house rules for each game, and not the standard.")
@click.option("--jobs", type=click.IntRange(1), help="Cores to use.  [default: all]")
def main(games: int, first: int, no_mistakes: bool, house_rules: bool, jobs: int | None) -> None:
    total = Score()
    play = partial(scored, mistakes=not no_mistakes, house_rules=house_rules)
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        for result in pool.map(play, range(first, first + games), chunksize=10):
            total.add(result)
            for error in result.errors:
                click.echo(error)
    click.echo(f"{games} games, {total.counts['plays']} plays")
    figures = total.figures() | {"early endings": total.counts["early"], "corrections": total.counts["corrections"]}
    for name, figure in figures.items():
        if not name.startswith("false"):
            click.echo(f"  {name:16} {figure}")


if __name__ == "__main__":
    main()
