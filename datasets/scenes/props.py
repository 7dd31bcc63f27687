"""A fresh set of cards, arms and tables for a few hundred scenes."""

import math

import cv2

from datasets.art.drawn import Maker, drawn_back
from datasets.art.face import Face
from datasets.art.stock import Stock
from datasets.art.tables import litter, table_top
from datasets.dice import Dice
from datasets.scenes.canvas import placed
from referee.video.frame import Picture


class Props:
    def __init__(self, dice: Dice, stock: Stock, *, decks: int, arms: int, tables: int) -> None:
        self.dice, self.stock = dice, stock
        self.drawn: list[list[Face]] = []
        for _ in range(decks):
            maker = Maker(dice, stock.printed)
            faces = dice.sample(list(maker.deck().values()), 53)
            self.drawn.append([*faces, maker.joker(), maker.joker(), *(maker.foreign() for _ in range(5))])
        self.backs = [drawn_back(dice) for _ in range(tables // 2 + 1)]
        self.tables = [table_top(dice, stock.tables) for _ in range(tables)]
        self.people = [stock.person(dice) for _ in range(arms)]
        self.arms = [person.arm(flat=dice.chance(0.65)) for person in self.people]

    def deck(self) -> list[Face]:
        source = self.dice.random()
        if source < 0.24 and self.stock.photographed:
            return list(self.dice.choice(self.stock.photographed).deck.values())
        if source > 0.93 and self.stock.sheets:
            return list(self.dice.choice(self.stock.sheets).deck.values())
        return self.dice.choice(self.drawn)

    def table(self, size: int, litter_size: float) -> Picture:
        dice, top = self.dice, self.dice.choice(self.tables)
        anchor = (dice.uniform(0, len(top)), dice.uniform(0, len(top)))
        view = placed(anchor, complex(size, size) / 2, dice.uniform(0, math.tau), dice.scale(0.45, 1.6))
        picture = cv2.warpAffine(top, view[:2], (size, size), borderMode=cv2.BORDER_REFLECT)
        while dice.chance(0.3):
            litter(picture, dice, litter_size)
        return picture
