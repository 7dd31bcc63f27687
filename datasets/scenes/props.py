"""A fresh set of cards, arms and tables for a few hundred scenes."""

import math
from functools import cached_property

import cv2

from datasets.art.drawn import ALPHABETS, Maker, drawn_back
from datasets.art.face import Face
from datasets.art.oddments import oddment, tiles
from datasets.art.printed import Printed
from datasets.art.sprite import Sprite
from datasets.art.stock import Stock
from datasets.art.tables import litter, table_top
from datasets.art.unusual import BlackMaker, LowVisionMaker
from datasets.rng import Rng
from datasets.scenes.canvas import Canvas, placed
from referee.video.frame import Image

BLACK_SHARE, LOW_VISION_SHARE = 0.24, 0.22
"""Of the drawn decks. These are far rarer on real tables, but take more learning."""


class Props:
    def __init__(self, rng: Rng, stock: Stock, *, decks: int, arms: int, tables: int) -> None:
        self.rng, self.stock, self._decks = rng, stock, decks
        self.backs = [drawn_back(rng) for _ in range(tables // 2 + 1)]
        self.backs += [back for each in stock.rendered for back in each.backs]
        self.tables = [table_top(rng, stock.tables) for _ in range(tables)]
        self.oddments = [oddment(rng, stock.clutter) for _ in range(tables // 2 + 1)]
        self.people = [stock.person(rng) for _ in range(arms)]
        self.arms = [person.arm(flat=rng.chance(0.65)) for person in self.people]

    @cached_property
    def drawn(self) -> list[list[Face]]:
        """Decks whose suits stand under their ranks, with a few letters of no rank."""
        makers = [self._maker(any_layout=False) for _ in range(self._decks)]
        return [[*m.deck().values(), m.joker(), m.joker(), *(m.foreign() for _ in range(5))] for m in makers]

    @cached_property
    def any_drawn(self) -> list[list[Face]]:
        """Whole decks of any country and layout."""
        rng, decks = self.rng, []
        for _ in range(self._decks):
            maker = self._maker(any_layout=True)
            faces = maker.deck(rng.choice(ALPHABETS) if rng.chance(0.2) else "AJQK")
            # A court takes far more learning than a pip card does.
            courts = [face for name, face in faces.items() if name[0] in "JQK"]
            decks.append([*faces.values(), *courts, *(maker.joker() for _ in range(5))])
        return decks

    @cached_property
    def tiles(self) -> list[Sprite]:
        return [tiles(self.rng) for _ in self.oddments]

    def _maker(self, any_layout: bool) -> Maker:
        """Unless `any_layout`, the suits stand under the ranks."""
        rng, printed, fonts = self.rng, self.stock.printed, self.stock.fonts
        kind, beside = rng.random(), any_layout and rng.chance(0.14)
        if kind < LOW_VISION_SHARE * (1 if any_layout else 0.5):
            return LowVisionMaker(rng, printed, None if any_layout else "under", fonts)
        maker = BlackMaker if kind > 1 - BLACK_SHARE else Maker
        return maker(rng, printed, rng.chance(0.6) if beside else None, beside, fonts)

    def deck(self) -> list[Face]:
        """One whose indices are all labelled."""
        return self._one_of(self.drawn, [each for each in self.stock.rendered if each.deck["2S"].corners])

    def any_deck(self) -> list[Face]:
        return self._one_of(self.any_drawn, self.stock.rendered)

    def _one_of(self, drawn: list[list[Face]], rendered: list[Printed]) -> list[Face]:
        source = self.rng.random()
        if source < 0.2 and self.stock.photographed:
            return self.rng.choice(self.stock.photographed).faces
        return self.rng.choice(rendered).faces if source > 0.78 and rendered else self.rng.choice(drawn)

    def build(self) -> tuple[float, float]:
        """How an arm is stretched across and along, so that a few real hands stand for many."""
        return self.rng.scale(0.82, 1.22), self.rng.scale(0.88, 1.08)

    def strew(self, canvas: Canvas, scale: float, chance: float) -> None:
        """Lays oddments, at the scale that a card's sprite would have."""
        rng, size = self.rng, len(canvas.picture)
        while rng.chance(chance):
            thing, at = rng.choice(self.oddments), complex(rng.uniform(0, size), rng.uniform(0, size))
            anchor = (rng.uniform(0, thing.width), rng.uniform(0, thing.height))
            canvas.lay(thing, placed(anchor, at, rng.uniform(0, math.tau), scale * rng.uniform(0.8, 1.2)))

    def table(self, size: int, litter_size: float) -> Image:
        rng, top = self.rng, self.rng.choice(self.tables)
        zoom = rng.scale(0.45, 1.6)
        if self.stock.clutter and rng.chance(0.14):
            top, zoom = rng.choice(self.stock.clutter), rng.scale(0.8, 2)
        anchor = (rng.uniform(0, len(top)), rng.uniform(0, len(top)))
        view = placed(anchor, complex(size, size) / 2, rng.uniform(0, math.tau), zoom)
        picture = cv2.warpAffine(top, view[:2], (size, size), borderMode=cv2.BORDER_REFLECT)
        while rng.chance(0.3):
            litter(picture, rng, litter_size)
        return picture
