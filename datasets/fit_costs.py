"""Fits the costs of the reconciler's search on simulated games, and writes them into its `costs.py`.

Each game has a table and a camera with faults of their own. After every flip and pickup, the hypotheses that agree with
the table are to be the likeliest. Each pass searches with the costs of the last, in new games.
"""

import re
from concurrent.futures import ProcessPoolExecutor
from dataclasses import fields
from datetime import datetime
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import click
import numpy as np

from datasets.fitting.linear import Choice, Likelihood, Sum
from datasets.plays.faulty_camera import Faults, FaultyCamera
from datasets.plays.table import Lapses, PlayedGame, any_house_rules
from datasets.rng import Rng
from referee.game.ledger import Ledger
from referee.game.progress import Game, NoRecord
from referee.game.reconciling import costs, hypotheses
from referee.game.record.entries import Deal
from referee.rules.plays import Flip, Pickup
from referee.rules.position import Position

NAMES = [name for name in vars(costs) if name.isupper()]
MAY_BE_NEGATIVE = ("TIME_FOR_IT", "TIME_FOR_A_LEAD", "UNSURE_FIRST", "MISREAD")
STIFFNESS = 2.0
DEAREST = 7.0
"""No claim costs more, since real tables do things that these never do."""
MOST_HYPOTHESES = 16
HOUSE_RULES = 0.4
"""Of games."""
OUTLOOK = hypotheses.outlook

LAPSES = Lapses(
    overruled=0.04,
    unpaid=0.35,
    out_of_turn=0.008,
    let_stand=0.25,
    other_leader=0.35,
    wrong_leader=0.006,
    played_on=0.006,
    misplayed=0.003,
    cut_short=0.3,
    misdealt=0.25,
)
FAULTS = Faults(
    dropped=0.012,
    misread=0.012,
    wrong_flipper=0.018,
    misled=0.15,
    missed_slaps=0.04,
    missed_pickups=0.03,
    wrong_taker=0.06,
    no_taker=0.08,
    unseen_payments=0.4,
    too_close=0.025,
    far_flipper=0.005,
    missed_hands=0.08,
    wrong_slapper=0.35,
    doubted=0.4,
    invented=0.008,
    blind=0.003,
    waited=0.03,
)
SPREAD = 0.25, 2.2
"""A game has each of those rates times a factor from and to these."""


def varied(rng: Rng, usual: Lapses | Faults) -> dict[str, Any]:
    return {field.name: getattr(usual, field.name) * rng.scale(*SPREAD) for field in fields(usual)}


def search_with(weights: np.ndarray) -> None:
    """Changes the search of this process. It also keeps piles of other sizes apart, or their costs would never meet."""
    for name, weight, terms in zip(NAMES, weights, np.eye(len(NAMES)), strict=True):
        setattr(costs, name, Sum.of(weight, terms))
    vars(hypotheses).update(MOST_HYPOTHESES=MOST_HYPOTHESES, outlook=lambda each: (OUTLOOK(each), sum(each.held)))


def choices_in(seed: str, weights: np.ndarray) -> list[Choice]:
    search_with(weights)
    rng, choices = Rng(seed), []
    played = PlayedGame(rng, Lapses(**varied(rng, LAPSES)), any_house_rules(rng) if rng.chance(HOUSE_RULES) else None)
    camera, dealt = FaultyCamera(rng, Faults(**varied(rng, FAULTS))), played.history.dealt
    game = Game(Ledger(Deal(datetime.now(), dealt.names, dealt.rules)), NoRecord(), Path())
    for act in played.acts:
        game.tick(act.t or 0, seeing=False)
        for report in camera.reports(act, game.view().state):
            game.report(report)
            if isinstance(report, Flip | Pickup) and report.t == act.t and (truth := played.agreed.get(act.t)):
                rivals = game.reconciler.hypotheses
                right = [agrees(each.position, truth.position) for each in rivals]
                if any(right) and not all(right):
                    choices.append(Choice.between([each.cost for each in rivals], right, weights))
        if game.view().state.over:
            break
    return choices


def agrees(*positions: Position) -> bool:
    """Whether they expect the same plays, with as many cards on the table and the same players out."""
    settled = (each if each.owed is None else each.taken(each.owed) for each in positions)
    expected = {
        (each.turn, each.challenger, each.chances - each.used, sum(each.held), *map(bool, each.held))
        for each in settled
    }
    return len(expected) == 1


def save(weights: np.ndarray) -> None:
    path = Path(costs.__file__)
    source = path.read_text(encoding="utf-8")
    for name, weight in zip(NAMES, weights, strict=True):
        source = re.sub(rf"(?m)^{name} = .*", f"{name} = {weight:.2f}", source)
    path.write_text(source, encoding="utf-8", newline="\n")


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(1), default=300, show_default=True, help="In each pass.")
@click.option("--passes", type=click.IntRange(1), default=4, show_default=True)
@click.option("--jobs", type=click.IntRange(1), help="Cores to use.  [default: all]")
def main(games: int, passes: int, jobs: int | None) -> None:
    weights, choices = np.array([getattr(costs, name) for name in NAMES]), list[Choice]()
    bounds = [(-DEAREST if name in MAY_BE_NEGATIVE else 0, DEAREST) for name in NAMES]
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        for number in range(passes):
            seeds = [f"costs {number} {game}" for game in range(games)]
            new = [choice for each in pool.map(partial(choices_in, weights=weights), seeds) for choice in each]
            click.echo(f"pass {number + 1}/{passes}: loss {Likelihood(new).loss(weights)[0] / len(new):.4f} before it")
            choices = choices[-len(new) :] + new
            weights = Likelihood(choices).best(weights, bounds, STIFFNESS)
            save(weights)


if __name__ == "__main__":
    main()
