"""Drawn decks of the kinds that look least like the others: black cards, and cards for players with low vision."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from datasets.art.drawn import GOLD, LAYOUTS, SILVER, Maker
from datasets.art.face import HEIGHT, WIDTH, Corner, Face, card_sprite
from datasets.art.ink import bolder, fitted, plain, stamp
from datasets.art.patterns import repeating
from datasets.art.printed import Printed
from datasets.rng import Colour, Rng
from referee.rules.cards import SUITS
from referee.video.frame import Image

WHITE = (228, 228, 228)
BRIGHT_INKS: list[Colour] = [(45, 40, 215), (45, 40, 215), (35, 30, 160), GOLD, GOLD, (200, 140, 40), (150, 90, 230)]


class BlackMaker(Maker):
    """Pale, red or metallic ink on black, where a suit's colour may say nothing."""

    def __init__(
        self,
        rng: Rng,
        printed: Sequence[Printed] = (),
        jumbo: bool | None = None,
        beside: bool = False,
        fonts: Sequence[Path] = (),
    ) -> None:
        super().__init__(rng, printed, jumbo, beside, fonts)
        grey = rng.scale(14, 62)
        self.dark, self.paper = True, rng.near((grey, grey, grey), 4)
        self.panel = self.paper
        pale = rng.near(rng.choice([WHITE, WHITE, SILVER, SILVER, GOLD]), 10)
        bright = pale if rng.chance(0.12) else rng.near(rng.choice(BRIGHT_INKS), 14)
        self.inks = {"S": pale, "C": pale, "H": bright, "D": bright}
        self.figures = rng.choice(["lines", "lines", "negative", "tinted", "colour"])
        self.ground = plain(WIDTH, HEIGHT, self.paper)
        if rng.chance(0.35):  # embossed plastic
            sheen = rng.near((grey + 16, grey + 16, grey + 16), 4)
            self.ground = np.ascontiguousarray(repeating(rng, WIDTH, HEIGHT, self.paper, sheen, rng.randint(5, 30)))
        if rng.chance(0.2):
            inset = rng.randint(0, 6)
            cv2.rectangle(self.ground, (inset, inset), (WIDTH - 1 - inset, HEIGHT - 1 - inset), pale, rng.randint(1, 3))

    def _blank(self) -> Image:
        return np.maximum(super()._blank(), self.ground)

    def _court_figure(self, figure: Image, suit: str) -> Image:
        if self.figures == "tinted":
            return super()._court_figure(figure, suit)
        grey = cv2.cvtColor(figure, cv2.COLOR_BGR2GRAY)
        if self.figures == "colour":
            cover, ink = np.clip((240 - figure.min(axis=2, keepdims=True).astype(np.float32)) / 40, 0, 1), figure
        else:
            lines = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, np.ones((5, 5), np.uint8))
            cover = np.clip(lines / np.float32(110) if self.figures == "lines" else 1 - grey / 255, 0, 1)[..., None]
            ink = plain(grey.shape[1], len(grey), self.inks[suit])
        return np.asarray(cover * ink + (1 - cover) * np.array(self.paper), np.uint8)


class LowVisionMaker(Maker):
    """Huge indices and no pips. They stand in two corners, or one fills the card."""

    def __init__(
        self, rng: Rng, printed: Sequence[Printed] = (), layout: str | None = None, fonts: Sequence[Path] = ()
    ) -> None:
        """`layout` is where the suit stands, `under` or `beside` the rank, or else `middle` for a single index."""
        super().__init__(rng, printed, False, False, fonts)
        self.layout = layout or rng.choice(["under", "under", "beside", "beside", "middle"])
        self.small_indices = self.corners if self.layout == "middle" and rng.chance(0.6) else []
        self.framed, self.figured = False, self.layout != "middle" and rng.chance(0.35)
        self.lone_pip = self.layout == "under" and rng.chance(0.3)
        self.bands = {suit: rng.near(self.inks[suit], 25) for suit in SUITS} if rng.chance(0.12) else {}
        low, high = {"under": (0.19, 0.38), "beside": (0.22, 0.42), "middle": (0.33, 0.52)}[self.layout]
        tall = HEIGHT * rng.uniform(low, high)
        wide = min(tall * rng.uniform(0.5, 0.85), WIDTH * {"under": 0.36, "beside": 0.4, "middle": 0.55}[self.layout])
        self.huge_ten, self.huge_suit = wide * rng.uniform(1.05, 1.3), min(tall * rng.uniform(0.5, 0.9), WIDTH * 0.38)
        x = WIDTH * rng.uniform(0.025, 0.07) + max(self.huge_ten, self.huge_suit) / 2
        y = HEIGHT * rng.uniform(0.025, 0.06) + tall / 2
        step = tall * rng.uniform(0.55, 0.68) + self.huge_suit / 2
        suit_at = (x, y + step)
        if self.layout == "beside":
            right = WIDTH * 0.96 - self.huge_suit / 2
            suit_at = (rng.uniform(min(right, x + (self.huge_ten + self.huge_suit) / 2 + 4), right), y)
        elif self.layout == "middle":
            x, y = WIDTH / 2, HEIGHT / 2 - step / 2 + (tall - self.huge_suit) / 4
            suit_at = (x, y + step)
        self.huge = Corner((x, y), suit_at, (wide, tall))

    def face(self, rank: str, suit: str) -> Face:
        picture, colour = self._blank(), self.inks[suit]
        if self.bands:
            cv2.rectangle(picture, (0, 0), (WIDTH - 1, HEIGHT - 1), self.bands[suit], 9)
        if self.figured and rank not in LAYOUTS and rank not in ("A", "1", "T"):
            self._print_small_court(picture, suit)
        letter = bolder(self.lettering(rank), self.spread)
        wide, tall = self.huge.rank_size
        width = self.huge_ten if rank == "10" else min(wide, 1.2 * tall * letter.shape[1] / letter.shape[0])
        pip = fitted(self.pips[suit], self.huge_suit * 0.9, self.huge_suit)
        corners = [self.huge] if self.layout == "middle" else [self.huge, self.huge.opposite()]
        for corner, turn in zip(corners, (1, -1), strict=False):
            stamp(picture, fitted(letter, width, tall)[::turn, ::turn], *corner.rank_at, colour)
            stamp(picture, pip[::turn, ::turn], *corner.suit_at, colour)
            if self.lone_pip:
                x, y = corner.rank_at
                stamp(picture, pip[::turn, ::turn], WIDTH - 1 - x, y - turn * (tall - self.huge_suit) / 2, colour)
        if not self.small_indices:
            return Face(card_sprite(picture), rank, suit, tuple(corners))
        small = fitted(letter, self.ten_width if rank == "10" else self.rank_width, self.rank_height)
        return self._finished(
            picture, rank, suit, small, fitted(self.pips[suit], self.suit_width, self.suit_height), colour
        )

    def _print_small_court(self, picture: Image, suit: str) -> None:
        """A head in each of the corners that the indices leave free, or a strip of a figure between them."""
        court = self.courts.get(self.rng.choice("JQK") + suit)
        if court is None or self.dark or self.lone_pip:
            return
        if self.layout == "beside":
            edge = round(self.huge.rank_at[1] + self.huge.rank_size[1] / 2 + 3)
            picture[edge:-edge, 40:-40] = np.minimum(picture[edge:-edge, 40:-40], court[edge:-edge, 40:-40])
            return
        head = cv2.resize(court[30:130, 50:150], (WIDTH * 2 // 5, HEIGHT * 3 // 10))
        for view in (picture, picture[::-1, ::-1]):
            spot = view[12 : 12 + len(head), -12 - head.shape[1] : -12]
            spot[:] = np.minimum(spot, head)
