"""The photographed and printed art that this machine has. With none of it, everything is drawn."""

from dataclasses import dataclass, field
from pathlib import Path

from datasets.art.hands import SKIN_TONES, Cutout, Person, photographed_hands
from datasets.art.lettering import fonts_in
from datasets.art.printed import Printed, photographed, pictures_in, rendered, sheets
from datasets.art.real_hands import real_frames
from datasets.rng import Colour, Rng
from referee.errors import UnusableInput
from referee.video.frame import Image
from referee.video.photos import read_photo

TAUGHT_DECK = "scandinavian"
"""Never trained on, so that it can show what teaching a deck is worth."""
HELD_OUT_DECKS = ("adler-german", "jumbo-4colour-side-by-side", "neoclassical-4colour", "plastic", "tigullio")
"""Rendered decks that are only measured on."""
HELD_OUT_HANDS = slice(0, None, 4)
FOLDERS = ("decks", "rendered-decks", "hands", "real-hands", "tables")


@dataclass(frozen=True)
class Stock:
    photographed: list[Printed] = field(default_factory=list)
    rendered: list[Printed] = field(default_factory=list)
    hands: list[Cutout] = field(default_factory=list)
    """Photographed from above, against a plain ground."""
    real_hands: list[Cutout] = field(default_factory=list)
    """Cut from frames of people at a table."""
    tables: list[Image] = field(default_factory=list)
    clutter: list[Image] = field(default_factory=list)
    fonts: list[Path] = field(default_factory=list)
    """With none, drawn decks use the installed fonts."""

    @property
    def printed(self) -> list[Printed]:
        """Every deck to borrow from, the photographed ones thrice: they are what real tables hold."""
        return self.photographed * 3 + self.rendered

    def person(self, rng: Rng, skin: Colour | None = None, photographed: float = 0.8) -> Person:
        skin = skin or rng.near(rng.choice(rng.choice(list(SKIN_TONES.values()))), 6)
        if not rng.chance(photographed):
            return Person(rng, [], skin)
        real = rng.sample(self.real_hands, min(len(self.real_hands), len(self.hands) * 2 // 3))
        return Person(rng, self.hands + real, skin)


def check_art(art: Path) -> None:
    if not any((art / part).is_dir() for part in FOLDERS):
        raise UnusableInput(f"{art} holds none of the folders {', '.join(FOLDERS)}")


def load_stock(art: Path | None, cache: Path | None = None, held_out: bool = False) -> Stock:
    """`art` holds any of FOLDERS. Debian's decks are rendered into `cache`, if given.

    With `held_out`, it has only the decks and hands that it otherwise lacks.
    """
    debian = sheets(art, cache) if cache and not held_out else []
    if art is None:
        return Stock(rendered=debian)
    check_art(art)
    hands = photographed_hands(art / "hands") if (art / "hands").is_dir() else []
    aside = hands[HELD_OUT_HANDS]
    del hands[HELD_OUT_HANDS]
    frames = real_frames(art / "real-hands", held_out)
    drawings = [path for path in sorted(art.glob("rendered-decks/*/")) if (path.name in HELD_OUT_DECKS) == held_out]
    return Stock(
        [photographed(path) for path in sorted(art.glob("decks/*/")) if path.name != TAUGHT_DECK and not held_out],
        debian + [rendered(path) for path in drawings],
        aside if held_out else hands,
        frames.hands,
        [read_photo(path) for path in pictures_in(art / "tables")],
        frames.clutter,
        fonts_in(art / "fonts"),
    )
