"""The photographed and printed art that this machine has. With none of it, everything is drawn."""

from dataclasses import dataclass, field
from pathlib import Path

from datasets.art.hands import SKIN_TONES, Cutout, Person, photographed_hands
from datasets.art.printed import Printed, photographed, sheets
from datasets.dice import Colour, Dice
from referee.errors import UnusableInput
from referee.video.frame import Picture
from referee.video.photos import read_photo

HELD_OUT_DECK = "scandinavian"
"""Never trained on, so that it can show what teaching a deck is worth."""


@dataclass(frozen=True)
class Stock:
    photographed: list[Printed] = field(default_factory=list)
    sheets: list[Printed] = field(default_factory=list)
    hands: list[Cutout] = field(default_factory=list)
    tables: list[Picture] = field(default_factory=list)

    @property
    def printed(self) -> list[Printed]:
        """Every deck to borrow from, the photographed ones twice: they are what real tables hold."""
        return self.photographed * 2 + self.sheets

    def person(self, dice: Dice, skin: Colour | None = None, photographed: float = 0.7) -> Person:
        skin = skin or dice.near(dice.choice(dice.choice(list(SKIN_TONES.values()))), 6)
        return Person(dice, self.hands if dice.chance(photographed) else [], skin)


def load_stock(art: Path | None, cache: Path | None = None) -> Stock:
    """`art` holds any of decks/NAME/, hands/ and tables/. Debian's decks are rendered into `cache`, if given."""
    rendered = sheets(cache) if cache else []
    if art is None:
        return Stock(sheets=rendered)
    if not any((art / part).is_dir() for part in ("decks", "hands", "tables")):
        raise UnusableInput(f"{art} holds none of the folders decks, hands and tables")
    return Stock(
        [photographed(folder) for folder in sorted(art.glob("decks/*/")) if folder.name != HELD_OUT_DECK],
        rendered,
        photographed_hands(art / "hands") if (art / "hands").is_dir() else [],
        [read_photo(path) for path in sorted(art.glob("tables/*.jpg"))],
    )
