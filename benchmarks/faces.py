"""Finds and reads the top card of piles that no training saw, for each kind of deck and under coloured shadows."""

from collections.abc import Callable
from pathlib import Path

import click
import cv2
import numpy as np

from datasets.art.drawn import Maker
from datasets.art.face import WIDTH, Face
from datasets.art.stock import Stock, load_stock
from datasets.art.unusual import BlackMaker, LowVisionMaker
from datasets.rng import Rng
from datasets.scenes.shadows import coloured_shadow
from datasets.scenes.trial_scenes import pile_scene
from referee.sight.faces import FaceReader
from referee.sight.networks import Networks
from referee.sight.sighting import Box

CARDS_OF_A_DECK = 10


def _drawn(maker: Callable[[Rng, Stock], Maker]) -> Callable[[Rng, Stock], list[Face]]:
    return lambda rng, stock: [face for name, face in maker(rng, stock).deck().items() if name != "JOKER"]


def _white(rng: Rng, stock: Stock) -> Maker:
    while (maker := Maker(rng, stock.printed, fonts=stock.fonts)).dark:
        pass
    return maker


def _rendered(rng: Rng, stock: Stock) -> list[Face]:
    return list(rng.choice(stock.rendered).deck.values())


KINDS = {
    "rendered": _rendered,
    "shadowed": _rendered,
    "ordinary": _drawn(_white),
    "black": _drawn(lambda rng, stock: BlackMaker(rng, stock.printed, fonts=stock.fonts)),
    "low-vision": _drawn(lambda rng, stock: LowVisionMaker(rng, stock.printed, fonts=stock.fonts)),
}


def measure(kind: str, stock: Stock, networks: Networks, decks: int) -> np.ndarray:
    """The shares of piles in which a card is seen, the top card's rank is right, and its whole name is."""
    rng, results = Rng(f"faces-{kind}"), []
    for _ in range(decks):
        deck = KINDS[kind](rng, stock)
        for _ in range(CARDS_OF_A_DECK):
            pile, width = rng.sample(deck, 3), rng.uniform(60, 96)
            picture = pile_scene(rng, pile, width / WIDTH, stock.tables)
            picture = coloured_shadow(picture, rng) if kind == "shadowed" else picture
            faces = FaceReader(False, networks).find(picture, Box(0, 0, *picture.shape[1::-1]), width, ())
            seen = [face.reading.card for face in faces if face.fits > 0.5 and face.back < 0.5]
            ranked = bool(seen) and seen[0].rank == pile[-1].means
            results.append((bool(seen), ranked, ranked and seen[0].suit == pile[-1].suit))
    return np.asarray(np.mean(results, axis=0))


@click.command(help=__doc__)
@click.option("--art", required=True, type=click.Path(exists=True, path_type=Path), help="It holds rendered-decks/.")
@click.option("--model", "models", type=click.Path(exists=True, path_type=Path))
@click.option("--decks", type=click.IntRange(1), default=50, show_default=True, help="Of each kind, for 10 piles each.")
def main(art: Path, models: Path | None, decks: int) -> None:
    cv2.setNumThreads(1)
    stock, networks = load_stock(art, held_out=True), Networks(models)
    for kind in KINDS:
        seen, ranked, named = measure(kind, stock, networks, decks)
        click.echo(f"{kind:11} seen {seen:6.1%}  rank right {ranked:6.1%}  named {named:6.1%}")


if __name__ == "__main__":
    main()
