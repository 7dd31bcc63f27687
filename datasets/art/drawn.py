"""Decks that nobody has printed: standard and jumbo, two corners or four, four colours, jokers and backs."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from datasets.art.face import HEIGHT, WIDTH, Corner, Deck, Face, card_sprite
from datasets.art.ink import Ink, bolder, fitted, plain, stamp
from datasets.art.lettering import stroked, typeset
from datasets.art.patterns import repeating, scribble, shaded, stray_text
from datasets.art.pips import drawn_pips, star
from datasets.art.printed import Printed
from datasets.rng import Colour, Rng
from referee.rules.cards import RANKS, SUITS
from referee.sight.labels import FOREIGN_LETTERS
from referee.video.frame import Image

# The pips of a card's upper half and middle row, from -1 to 1 across and up. The lower half mirrors the upper.
SIDES = [(-1.0, 1.0), (1.0, 1.0)]
FOUR_ROWS = [*SIDES, (-1, 1 / 3), (1, 1 / 3)]
WAIST = [(-1.0, 0.0), (1.0, 0.0)]
LAYOUTS: dict[str, list[tuple[float, float]]] = {
    "2": [(0, 1)],
    "3": [(0, 1), (0, 0)],
    "4": SIDES,
    "5": [*SIDES, (0, 0)],
    "6": SIDES + WAIST,
    "7": [*SIDES, *WAIST, (0, 0.5)],
    "8": [*SIDES, *WAIST, (0, 0.5)],
    "9": [*FOUR_ROWS, (0, 0)],
    "10": [*FOUR_ROWS, (0, 2 / 3)],
}
COURT_COLOURS: list[Colour] = [(30, 30, 200), (40, 200, 240), (150, 70, 20), (20, 20, 20), (245, 245, 245)]
BACK_COLOURS: list[Colour] = [(40, 30, 180), (150, 70, 25), (90, 85, 200), (170, 115, 80), (40, 100, 30), (30, 30, 30)]
ALPHABETS = ("ABDK", "ABDK", "1VDR", "AVDR", "ABVH", "AWDK", "TBДK")
"""The ace, jack, queen and king of German, French, Dutch, Polish and Russian decks."""
SILVER, GOLD = (150, 150, 145), (50, 150, 195)


class Maker:
    """One card maker's taste, kept through a whole deck."""

    def __init__(
        self,
        rng: Rng,
        printed: Sequence[Printed] = (),
        jumbo: bool | None = None,
        beside: bool = False,
        fonts: Sequence[Path] = (),
    ) -> None:
        """With `beside` the suit stands beside the rank, as in casinos, and not under it."""
        self.rng, self.fonts = rng, fonts
        self.jokers = [joker.sprite.level(0)[..., :3] for each in printed for joker in each.jokers]
        self.jumbo = rng.chance(0.25) if jumbo is None else jumbo
        self.courts = rng.choice(printed).pictures if printed and rng.chance(0.9) else {}
        self.lettering = stroked(rng, fonts) if rng.chance(0.5) else typeset(rng, fonts)
        self.letters = dict(rng.choice(printed).letters) if printed and rng.chance(0.22) else {}
        self.pips = drawn_pips(rng) | (rng.choice(printed).pips if printed and rng.chance(0.45) else {})
        self.spread = rng.choice([0, 0, 0, 1, 2, 3])
        self.paper = rng.near((238, 243, 245) if rng.chance(0.85) else (205, 230, 240), 4)
        black = rng.near(rng.choice([(22, 20, 20), (45, 40, 38), (55, 35, 28)]), 5)
        red = rng.near(rng.choice([(40, 30, 205), (45, 30, 160), (55, 65, 235), (75, 45, 215)]), 10)
        self.inks = {"S": black, "C": black, "H": red, "D": red}
        if rng.chance(0.1):
            self.inks["C"] = rng.near((60, 130, 25), 14)
            self.inks["D"] = rng.near(rng.choice([(190, 90, 25), (190, 90, 25), (20, 130, 240)]), 14)
            self.inks["S"] = rng.colour(20, 190) if rng.chance(0.4) else black
        self.dark = rng.chance(0.07)
        if self.dark:
            self.paper, black = rng.near((28, 27, 27), 7), rng.near(rng.choice([(225, 225, 225), SILVER, GOLD]), 10)
            red = rng.near(rng.choice([GOLD, GOLD, (45, 40, 215), (200, 140, 40)]), 14)
            self.inks = {"S": black, "C": black, "H": red, "D": red}
        self.rank_height = HEIGHT * (rng.uniform(0.14, 0.22) if self.jumbo else rng.uniform(0.075, 0.13))
        self.rank_width = min(WIDTH * (0.19 if self.jumbo else 0.125), self.rank_height * rng.uniform(0.5, 0.9))
        self.suit_height = self.rank_height * rng.uniform(0.58, 0.92)
        self.suit_width = min(self.suit_height * rng.uniform(0.75, 1), self.rank_width * 1.25)
        self.ten_width = self.rank_width * rng.uniform(1.05, 1.5)
        x = WIDTH * rng.uniform(0.012, 0.05) + max(self.ten_width, self.suit_width) / 2
        y = HEIGHT * rng.uniform(0.025, 0.06) + self.rank_height / 2
        step = self.rank_height * (0.5 + rng.uniform(0.06, 0.3)) + self.suit_height / 2
        self.corners = [Corner((x, y), (x, y + step), (self.rank_width, self.rank_height))]
        if rng.chance(0.1 if self.jumbo else 0.3):
            self.corners.append(Corner((WIDTH - 1 - x, y), (WIDTH - 1 - x, y + step), self.corners[0].rank_size))
        self.margin = min(WIDTH * 0.28, x + self.ten_width / 2 + WIDTH * rng.uniform(0.005, 0.04))
        self.pip_width = (WIDTH - 2 * self.margin) * rng.uniform(0.25, 0.34)
        self.top = HEIGHT * (rng.uniform(0.12, 0.26) if self.jumbo else rng.uniform(0.06, 0.13))
        if beside:
            suit_x = x + self.ten_width / 2 + self.suit_width * rng.uniform(0.55, 0.9)
            self.corners = [Corner((x, y), (suit_x, y), self.corners[0].rank_size)]
            self.top = max(self.top, y + self.rank_height * rng.uniform(0.5, 0.9))
        self.framed, self.worn = rng.chance(0.7 if self.jumbo else 0.08), rng.chance(0.25)
        self.panel = rng.near((205, 238, 243), 10) if rng.chance(0.5) and not self.dark else self.paper
        tall = min(self.pip_width * rng.uniform(1, 1.45), (HEIGHT - 2 * self.top) / 4.1)
        self.large = {suit: fitted(pip, self.pip_width, tall) for suit, pip in self.pips.items()}
        self.layouts = LAYOUTS | ({"8": FOUR_ROWS} if rng.chance(0.12) else {})

    def deck(self, alphabet: str = "AJQK") -> Deck:
        letters = dict(zip("AJQK", alphabet, strict=True))
        faces = {r + s: replace(self.face(letters.get(r, r), s), means=r) for r in RANKS for s in SUITS}
        return faces | {"JOKER": self.joker()}

    def foreign(self) -> Face:
        return self.face(self.rng.choice(FOREIGN_LETTERS), self.rng.choice(SUITS))

    def face(self, rank: str, suit: str) -> Face:
        picture, colour = self._blank(), self.inks[suit]
        if rank in LAYOUTS:
            self._print_pips(picture, rank, suit)
        elif rank in ("A", "1", "T"):
            size = self.pip_width * self.rng.choice([1, 1, 1.5, 2.4, 3])
            stamp(picture, fitted(self.pips[suit], size, size * 1.15), WIDTH / 2, HEIGHT / 2, colour)
            if suit == "S":
                stray_text(picture, self.rng, (round(self.margin), HEIGHT * 3 // 4), 9, colour)
        else:
            self._print_court(picture, rank, suit)
        if rank not in self.letters:
            self.letters[rank] = self.lettering(rank)
        letter = bolder(self.letters[rank], self.spread)
        natural = self.rank_height * letter.shape[1] / letter.shape[0]
        width = self.ten_width if rank == "10" else min(self.rank_width * (1.15 if rank in "AKQ" else 1), natural * 1.2)
        letter, pip = (
            fitted(letter, width, self.rank_height),
            fitted(self.pips[suit], self.suit_width, self.suit_height),
        )
        return self._finished(picture, rank, suit, letter, pip, colour)

    def joker(self) -> Face:
        rng, picture = self.rng, self._blank()
        colour, kind = self.inks[rng.choice("SH")], rng.random()
        self._print_jester(picture, colour)
        (x, y), step = self.corners[0].rank_at, math.dist(self.corners[0].rank_at, self.corners[0].suit_at)
        size = min(self.rank_width, step * rng.uniform(0.55, 0.9))
        word = rng.choice(["JOKER", "JOKER", "JOKER", "Joker"])
        lettering, marks = typeset(rng, self.fonts), list[tuple[Ink, float, float]]()
        if kind < 0.22:
            marks.append((fitted(_badge(rng), self.ten_width, self.ten_width), x, y))
        elif kind < 0.3:
            marks.append((fitted(lettering("$"), self.rank_width, self.rank_height * 1.1), x, y))
        elif kind < 0.5:
            word, tall = rng.choice(["Joker", "Joker", "JOKER"]), step * rng.uniform(0.6, 1.1)
            wide = min(WIDTH * 0.8, tall * rng.uniform(2.8, 4.4))
            x, y = rng.choice([x, (WIDTH - wide) / 2 + wide / 12]), y + rng.uniform(0, tall / 2)
            marks.append((fitted(lettering(word), wide, tall), x + wide * 5 / 12, y))
            for _ in range(rng.choice([0, 0, 2, 4])):
                marks.append((fitted(star(rng), size * 0.6, size * 0.6), rng.uniform(8, x), rng.uniform(8, 60)))
        if kind >= 0.5 or (kind < 0.22 and rng.chance(0.4)):
            first = y if kind >= 0.5 else y + self.ten_width
            pitch = size * rng.uniform(1.1, 1.35)
            marks += [(fitted(lettering(c), size * 0.9, size), x, first + i * pitch) for i, c in enumerate(word)]
        if rng.chance(0.2):
            marks.append((fitted(_badge(rng), size, size), WIDTH - x, y))
        for ink, mark_x, mark_y in marks:
            stamp(picture, ink, mark_x, mark_y, colour)
            stamp(picture, ink[::-1, ::-1], WIDTH - mark_x, HEIGHT - mark_y, colour)
        corner = Corner((x, y), (x, y + step), self.corners[0].rank_size)
        return Face(card_sprite(picture), "JOKER", "", (corner, corner.opposite()))

    def _print_jester(self, picture: Image, colour: Colour) -> None:
        """Any picture at all: what makes a joker is that it has no rank."""
        rng, kind, edge = self.rng, self.rng.random(), round(HEIGHT * self.rng.uniform(0.1, 0.28))
        figure = picture[edge:-edge, round(self.margin) : -round(self.margin)]
        height, width = figure.shape[:2]
        borrowed = self.jokers if kind < 0.35 else [self.courts[name] for name in self.courts if name[0] in "JQK"]
        if kind < 0.55 and borrowed and not self.dark:
            art = rng.choice(borrowed)[35:-35, 36:-36][:: rng.choice([1, 1, -1]), :: rng.choice([1, -1])]
            art = art[..., rng.choice([[0, 1, 2], [0, 1, 2], [1, 1, 1], [2, 1, 0], [0, 2, 1]])]
            figure[:] = np.minimum(cv2.resize(np.ascontiguousarray(art), (width, height)), figure)
        elif kind > 0.85:
            count, reach = rng.randint(4, 14), rng.uniform(0.25, 0.42) * width
            for n in range(count):
                suit, angle, size = rng.choice(SUITS), n * math.tau / count, rng.uniform(0.1, 0.3) * width
                x, y = width / 2 + reach * math.cos(angle), height / 2 + reach * math.sin(angle)
                stamp(figure, fitted(self.pips[suit], size, size), x, y, self.inks[suit])
        else:
            palette = rng.choice([COURT_COLOURS, [colour, self.paper], [rng.colour() for _ in range(4)]])
            scribble(figure, rng, palette, rng.randint(12, 60), rng.uniform(9, 24))
        if rng.chance(0.25):
            stamp(
                picture,
                fitted(typeset(rng, self.fonts)("JOKER"), width * 0.7, 22),
                WIDTH / 2,
                HEIGHT - edge + 12,
                colour,
            )

    def _blank(self) -> Image:
        picture = plain(WIDTH, HEIGHT, self.paper)
        if self.framed:
            near, far = (round(self.margin), round(self.top)), (round(WIDTH - self.margin), round(HEIGHT - self.top))
            cv2.rectangle(picture, near, far, self.panel, -1)
            cv2.rectangle(picture, near, far, self.inks["S"], 1)
        return picture

    def _print_pips(self, picture: Image, rank: str, suit: str) -> None:
        pip = self.large[suit]
        across = WIDTH / 2 - self.margin - self.pip_width * (0.65 if self.framed else 0.5)
        up = HEIGHT / 2 - self.top - self.pip_width * 0.7
        for x, y in self.layouts[rank]:
            stamp(picture, pip, WIDTH / 2 + x * across, HEIGHT / 2 - y * up, self.inks[suit])
            if y and (rank, y) != ("7", 0.5):
                stamp(picture, pip[::-1], WIDTH / 2 + x * across, HEIGHT / 2 + y * up, self.inks[suit])

    def _print_court(self, picture: Image, rank: str, suit: str) -> None:
        left, top = round(self.margin), round(self.top)
        panel = picture[top:-top, left:-left]
        height, width = panel.shape[:2]
        # Any figure under any letter, so that the index classifier learns the index and not one maker's queen.
        court = self.courts.get(self.rng.choice(["J", "Q", "K", rank, rank]) + suit)
        if court is not None:
            figure = court[HEIGHT // 10 : -HEIGHT // 10, WIDTH * 18 // 100 : -WIDTH * 18 // 100]
            panel[:] = self._court_figure(cv2.resize(figure, (width, height)), suit)
        else:
            scribble(panel[height // 8 :], self.rng, COURT_COLOURS, 70, 11)
            stamp(panel, self.large[suit], self.pip_width * 0.6, self.pip_width * 0.7, self.inks[suit])
            panel[-(height // 2) :] = panel[: height // 2][::-1, ::-1]
        if self.rng.chance(0.8):
            cv2.rectangle(panel, (0, 0), (width - 1, height - 1), self.rng.choice(COURT_COLOURS[2:4]), 1)

    def _court_figure(self, figure: Image, suit: str) -> Image:
        """A figure that was drawn on white, as this deck prints it."""
        ground = plain(figure.shape[1], len(figure), self.inks["H"] if self.dark else self.paper)
        return cv2.multiply(figure, ground, scale=1 / 255)

    def _finished(self, picture: Image, rank: str, suit: str, letter: Ink, pip: Ink, colour: Colour) -> Face:
        opposite = [corner.opposite() for corner in self.corners]
        for corners, turn in ((self.corners, 1), (opposite, -1)):
            for corner in corners:
                stamp(picture, letter[::turn, ::turn], *corner.rank_at, colour)
                stamp(picture, pip[::turn, ::turn], *corner.suit_at, colour)
        if self.worn:
            scratches = picture.copy()
            scribble(scratches, self.rng, [self.paper, (150, 170, 180)], 14, 6)
            picture = cv2.addWeighted(picture, 0.7, scratches, 0.3, 0)
            picture = shaded(picture, 0.93 + 0.04 * self.rng.clouds(WIDTH, HEIGHT, 4, 5))
        return Face(card_sprite(picture), rank, suit, (*self.corners, *opposite))


def _badge(rng: Rng) -> Ink:
    """A star, alone or in a disc, or rings."""
    kind, disc = rng.random(), np.zeros((64, 64), np.uint8)
    if kind < 0.5:
        return star(rng)
    cv2.circle(disc, (32, 32), 28, (255,), -1 if kind < 0.75 else 6, cv2.LINE_AA)
    inner = np.pad(fitted(star(rng) if rng.chance(0.6) else disc, 40, 40), 12)
    return cv2.absdiff(disc, inner)


def drawn_back(rng: Rng) -> Face:
    ground = rng.near(rng.choice(BACK_COLOURS), 15) if rng.chance(0.75) else rng.colour()
    figure = (235.0, 235.0, 235.0) if rng.chance(0.65) else rng.near(ground, 45)
    picture = repeating(rng, WIDTH, HEIGHT, ground, figure, rng.randint(5, 24))
    if rng.chance(0.4):
        scribble(picture[HEIGHT // 4 : -HEIGHT // 4, WIDTH // 4 : -WIDTH // 4], rng, [ground, figure], 25, 16)
    if rng.chance(0.2):
        stray_text(picture, rng, (30, HEIGHT // 2), rng.uniform(14, 30), figure)
    if rng.chance(0.85):
        cv2.rectangle(picture, (0, 0), (WIDTH - 1, HEIGHT - 1), (240, 242, 243), rng.randint(12, 30))
    return Face(card_sprite(np.ascontiguousarray(picture)))
