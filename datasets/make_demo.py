"""python -m datasets.make_demo: films the clip that `referee demo` plays."""

from itertools import count, pairwise
from pathlib import Path

import click

from datasets.art.drawn import Maker
from datasets.art.ink import plain
from datasets.art.patterns import shaded
from datasets.art.stock import load_stock
from datasets.rng import Rng
from datasets.simulator.camera import Camera
from datasets.simulator.film import Film
from datasets.simulator.games import NAMES
from datasets.simulator.habits import Habits
from datasets.simulator.script import Script
from datasets.simulator.writing import write_game
from referee.files.folders import demo_file
from referee.rules.events import ChallengeWon, Slap, Verdict
from referee.rules.house import HouseRules

SECONDS = 58
CLOSE = 0.03
"""Seconds between the first two hands of the close slap, at the most."""
FELT = (72, 105, 38)
SKINS = ((140, 160, 205), (58, 84, 128), (100, 138, 188))


def shows_everything(script: Script) -> bool:
    """An early good slap, a bad one, a close one and two challenges won."""
    events = list(script.history.events())
    slaps = [(event.verdict, event.t or 0) for event in events if isinstance(event, Slap)]
    leads = [late - good for (verdict, good), (then, late) in pairwise(slaps) if (verdict, then) == ("good", "late")]
    return (
        len(leads) >= 3
        and slaps[0][0] == Verdict.GOOD
        and slaps[0][1] < 8
        and leads[0] > 3 * CLOSE > 3 * min(leads)
        and sum(verdict == Verdict.BAD for verdict, _ in slaps) == 1
        and sum(isinstance(event, ChallengeWon) for event in events) >= 2
    )


@click.command(help=__doc__)
@click.option("--art", type=click.Path(exists=True, path_type=Path), help="Photographed decks/ and hands/.")
def main(art: Path | None) -> None:
    habits = Habits(pace=1.25, looseness=0.22, fidgets=0.05)
    scripts = (Script(Rng(f"demo-{seed}"), NAMES[:3], HouseRules(), habits, SECONDS) for seed in count())
    script = next(filter(shows_everything, scripts))
    rng, stock = Rng("demo"), load_stock(art)
    deck = stock.photographed[-2].deck if len(stock.photographed) > 1 else Maker(rng, jumbo=False).deck()
    people = [stock.person(Rng(f"player-{seat}"), skin, photographed=1) for seat, skin in enumerate(SKINS)]
    felt = shaded(
        plain(1280, 1280, FELT), 1 + 0.025 * rng.clouds(1280, 1280, 500, 500) + 0.04 * rng.clouds(1280, 1280, 3, 3)
    )
    film = Film(rng, script.stage, Camera(1280, 720, card_width=108, noise=0.6, crf=26), felt, deck, people)
    folder = demo_file("mp4").parent
    write_game(folder, "demo", script, film, preset="veryfast")
    (folder / "demo.staging.json").unlink()
    (folder / "demo.truth.jsonl").replace(Path(__file__).parent.parent / "tests" / "demo.truth.jsonl")


if __name__ == "__main__":
    main()
