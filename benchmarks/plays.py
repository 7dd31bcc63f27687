"""Referees whole games on their plays alone, with a table's lapses and a camera's faults put in."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import click

from benchmarks.endings import Close, People, ending_figures
from benchmarks.evaluator import Score, score
from datasets.clips import Event
from datasets.plays.faulty_camera import Faults, FaultyCamera
from datasets.plays.table import Lapses, PlayedGame, any_house_rules
from datasets.rng import Rng
from referee.game.ledger import Ledger
from referee.game.news import News
from referee.game.progress import Game, NoRecord
from referee.game.record.entries import Deal
from referee.rules.events import Corrected, GameOver, Objection, PileWon, Slap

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
SCORED = (Slap, PileWon, GameOver)
HEARD = (*SCORED, Corrected, Objection)


def refereed(played: PlayedGame, camera: FaultyCamera, people: People) -> list[Event]:
    dealt, said = played.history.dealt, list[Event]()
    game = Game(Ledger(Deal(datetime.now(), dealt.names, dealt.rules)), NoRecord(), Path())
    now = 0.0

    def note(news: News) -> None:
        said.extend(each.as_json() | {"decided": now} for each in news.events if isinstance(each, HEARD))

    game.listen(note)
    game.listen(people.hear)
    for act in (*played.acts, None):
        for now in _seconds(game.view().clock, min(act.t or 0, people.leave) if act else people.leave):
            people.wait(game, now)
        if now >= people.leave:
            break
        if act and (seen := camera.see(act, game.view().state)):
            game.report(seen)
    return said


def _seconds(start: float, end: float) -> Iterator[float]:
    yield from range(int(start) + 1, int(end))
    yield end


def scored(seed: int, mistakes: bool = True, house_rules: bool = False, close: Close = Close.ANSWER) -> Score:
    rng = Rng(seed)
    rules = any_house_rules(rng) if house_rules else None
    burnt = BURNT if rules and rules.out_of_turn == "burn" else 0
    played = PlayedGame(rng, LAPSES if mistakes else Lapses(out_of_turn=burnt), rules, Rng(f"breaks {seed}"))
    people = People(Rng(f"people {seed}"), played, close)
    said = refereed(played, FaultyCamera(rng, FAULTS if mistakes else Faults()), people)
    truth = [event.as_json() for event in played.truth() if isinstance(event, SCORED)]
    result = score([{"type": "about", "unseen": True}, *(event for event in truth if event["t"] < people.leave)], said)
    result.add(people.score)
    result.counts.update(corrections=sum(event["type"] == "correction" for event in said), plays=len(played.acts))
    ends = [(*event["winners"], event["decided"] - truth[-1]["t"]) for event in said if event["type"] == "game_over"]
    told = f"{ends[0][0]} won, {ends[0][-1]:+.0f} s from the true end" if ends else "no end"
    wrong = bool(ends) if close is Close.CUT else not result.counts["endings right"]
    result.errors = [f"seed {seed}: {told}"] * wrong
    return result


@click.command(help=__doc__)
@click.option("--games", default=1000, show_default=True, type=click.IntRange(1))
@click.option("--first", default=50_000, show_default=True, help="The first seed. Some below it were studied.")
@click.option("--no-mistakes", is_flag=True, help="A table that keeps the rules, and a camera that sees everything.")
@click.option("--house-rules", is_flag=True, help="Other house rules for each game, and not the standard.")
@click.option(
    "--close",
    type=click.Choice([close.value for close in Close]),
    default=Close.ANSWER.value,
    show_default=True,
    help="The table answers who has won, or only deals again; or it is on film, whole or cut off at any moment.",
)
@click.option("--jobs", type=click.IntRange(1), help="Cores to use.  [default: all]")
def main(games: int, first: int, no_mistakes: bool, house_rules: bool, close: str, jobs: int | None) -> None:
    total = Score()
    play = partial(scored, mistakes=not no_mistakes, house_rules=house_rules, close=Close(close))
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        for result in pool.map(play, range(first, first + games), chunksize=10):
            total.add(result)
            for error in result.errors:
                click.echo(error)
    click.echo(f"{games} games, {total.counts['plays']} plays")
    figures = total.figures() | ending_figures(total) | {"corrections": total.counts["corrections"]}
    for name, figure in figures.items():
        if not name.startswith("false"):
            click.echo(f"  {name:24} {figure}")


if __name__ == "__main__":
    main()
