"""Flips every card of each rendered deck that no training saw, jokers too, and scores what the referee calls."""

from dataclasses import replace
from pathlib import Path

import click

from benchmarks.evaluator import matched, same_card
from datasets.art.face import Deck
from datasets.art.stock import HELD_OUT_DECKS, Stock, load_stock
from datasets.art.tables import table_top
from datasets.clips import Event
from datasets.rng import Rng
from datasets.simulator.camera import Camera
from datasets.simulator.film import Film
from datasets.simulator.habits import Habits
from datasets.simulator.stage import Stage
from referee.game.fines import decide
from referee.rules.history import History
from referee.rules.house import HouseRules
from referee.rules.plays import Completion, Flip, Payment, Revision, Scramble
from referee.rules.state import deal
from referee.video.frame import Frame
from referee.watch.loading import Models
from referee.watch.pipeline import Pipeline
from referee.watch.questions import Purpose

PLAYERS = ["Ann", "Bob"]
PILE = 9
"""Cards to a pile. Each pile has a table, a slant and a tightness of its own."""
RULES = HouseRules(jokers=2, slaps=(), chances={})


def flipped(rng: Rng, deck: Deck, names: list[str], stock: Stock, models: Path | None) -> tuple[list[Event], ...]:
    """The true flips of one pile, and the referee's."""
    stage, t, truth = Stage(rng, PLAYERS, Habits(neat=rng.choice([0, 1]))), 1.0, []
    for turn, name in enumerate(names):
        t = stage.flip(PLAYERS[turn % 2], name, t + 0.9, travel=0.35)
        truth.append({"t": t, "card": name.rstrip("12") if name.startswith("JOKER") else name})
    end = stage.take("Ann", stage.reach("Ann", t + 0.9, Purpose.COLLECT))
    camera = replace(Camera(560, 480, fps=15), card_width=rng.uniform(70, 96), tilt=rng.uniform(0, 0.6))
    film = Film(rng, stage, camera, table_top(rng, stock.tables), deck, [stock.person(rng) for _ in PLAYERS])
    pipeline, game, said = Pipeline(film.table(), Models(models)), History(deal(PLAYERS, RULES)), list[Event]()
    for t in camera.times(end):
        for report in pipeline.see(Frame(film.picture(t), t), game.state.hint()):
            if not isinstance(report, Revision | Completion | Payment):
                game.play(decide(report) if isinstance(report, Scramble) else report)
            if isinstance(report, Flip):
                said.append({"t": report.t, "card": str(report.card)})
    return truth, said


@click.command(help=__doc__)
@click.option("--art", required=True, type=click.Path(exists=True, path_type=Path), help="It holds rendered-decks/.")
@click.option("--model", "models", type=click.Path(exists=True, path_type=Path))
def main(art: Path, models: Path | None) -> None:
    stock = load_stock(art, held_out=True)
    for name, printed in zip(HELD_OUT_DECKS, stock.rendered, strict=True):
        rng, pairs = Rng(name), []
        deck = printed.deck | {f"JOKER{n}": joker for n, joker in enumerate(printed.jokers, 1)}
        cards = rng.sample(list(deck), len(deck))
        for first in range(0, len(cards), PILE):
            truth, said = flipped(rng, deck, cards[first : first + PILE], stock, models)
            pairs += matched(truth, said, 0.5, 0.8, same_card)
        wrong = [
            f"{true['card']} as {said['card']}" for true, said in pairs if true and said and not same_card(true, said)
        ]
        missed, invented = (sum(pair[side] is None for pair in pairs) for side in (1, 0))
        named = f"named {len(cards) - len(wrong) - missed}/{len(cards)}, missed {missed}, invented {invented}"
        click.echo(f"{name:28} {named}  {', '.join(wrong)}")


if __name__ == "__main__":
    main()
