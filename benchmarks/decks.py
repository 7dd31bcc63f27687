"""Reads the validation set: seeded scenes of drawn decks that no training saw, by kind of deck and size of index."""

from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

import click
import cv2
import numpy as np

from datasets.art.drawn import Maker, drawn_back
from datasets.art.stock import Stock, load_stock
from datasets.dice import Dice
from datasets.scenes.trial_scenes import pile_scene, scale_for
from referee.rules.cards import DECK
from referee.sight.finder import Finder
from referee.sight.photo import cards_in
from referee.sight.reader import Reader
from referee.video.frame import Picture

KINDS: dict[str, Callable[[Maker], bool]] = {
    "standard": lambda maker: not maker.jumbo and len(maker.corners) == 1,
    "jumbo": lambda maker: maker.jumbo,
    "four corners": lambda maker: len(maker.corners) == 2,
    "four colours": lambda maker: maker.inks["C"] != maker.inks["S"],
    "worn": lambda maker: maker.worn,
    "black": lambda maker: maker.dark,
    "jokers": lambda _: True,
    "backs": lambda _: True,
}
RANK_HEIGHTS = {"6-10 px": (6, 10), "10-24 px": (10, 24)}


def scenes(kind: str, heights: tuple[int, int], stock: Stock) -> Iterator[tuple[Picture, list[str]]]:
    """Each picture with the names in it, the top card's last. Every scene has a deck of its own."""
    for number in count():
        dice = Dice(f"validation-{kind}-{heights}-{number}")
        maker = next(filter(KINDS[kind], (Maker(dice, stock.printed) for _ in count())))
        cards = dice.sample(DECK, dice.randint(1, 3))
        faces, names = [maker.face(card.rank or "", card.suit or "") for card in cards], [str(card) for card in cards]
        scale = scale_for(faces[0], dice.scale(*heights))
        if kind == "jokers":
            faces[-1], names[-1] = maker.joker(), "JOKER"
        elif kind == "backs":
            faces, names = [drawn_back(dice)] * len(faces), []
        yield pile_scene(dice, faces, scale, stock.tables), names


@click.command(help=__doc__)
@click.option("--art", type=click.Path(exists=True, path_type=Path), help="Photographed decks/ and tables/.")
@click.option("--model", type=click.Path(exists=True, path_type=Path))
@click.option("--scenes", "each", default=100, show_default=True, help="Scenes of each kind and size.")
@click.option("--failures", type=click.Path(dir_okay=False), help="Draw the failures into this picture.")
def main(art: Path | None, model: Path | None, each: int, failures: str | None) -> None:
    stock, finder, reader, failed = load_stock(art), Finder(model), Reader(model), []
    for kind in KINDS:
        for size, heights in RANK_HEIGHTS.items():
            right = invented = 0
            for _, (picture, names) in zip(range(each), scenes(kind, heights, stock), strict=False):
                said = {str(seen.card) for seen in cards_in(picture, finder, reader)}
                found, extra = not names or names[-1] in said, said - set(names)
                right, invented = right + found, invented + bool(extra)
                if extra or not found:
                    failed.append(_captioned(picture, f"{' '.join(names[-1:])} > {' '.join(sorted(said))}"))
            click.echo(f"{kind:13} {size:9} top card read {right / each:6.1%}   a card invented {invented / each:5.1%}")
    if failures and failed:
        failed += [failed[0] * 0] * (-len(failed) % 8)
        cv2.imwrite(failures, np.vstack([np.hstack(failed[i : i + 8]) for i in range(0, len(failed), 8)]))


def _captioned(picture: Picture, caption: str) -> Picture:
    framed = cv2.copyMakeBorder(cv2.resize(picture, (240, 240)), 18, 0, 0, 0, cv2.BORDER_CONSTANT)
    return cv2.putText(framed, caption, (2, 14), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (255, 255, 255))


if __name__ == "__main__":
    main()
