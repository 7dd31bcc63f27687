"""A card as it is laid on a canvas, with the places of its indices."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from datasets.art.sprite import Sprite
from referee.video.frame import Image

WIDTH, HEIGHT = 200, 280
CENTRE = (WIDTH / 2, HEIGHT / 2)
OUTLINE = np.array([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)], float)
"""The corners, clockwise from the top left."""


@dataclass(frozen=True)
class Corner:
    """One index, in the card's pixels."""

    rank_at: tuple[float, float]
    suit_at: tuple[float, float]
    rank_size: tuple[float, float]

    def opposite(self) -> "Corner":
        (rank_x, rank_y), (suit_x, suit_y) = self.rank_at, self.suit_at
        far_x, far_y = WIDTH - 1, HEIGHT - 1
        return Corner((far_x - rank_x, far_y - rank_y), (far_x - suit_x, far_y - suit_y), self.rank_size)


@dataclass(frozen=True)
class Face:
    sprite: Sprite
    rank: str = ""
    """What the index prints: a rank, a foreign letter or JOKER. A back has none."""
    suit: str = ""
    corners: tuple[Corner, ...] = ()
    means: str = ""
    """The rank that a foreign letter stands for in this deck."""


Deck = dict[str, Face]
"""Faces by the card's name."""


def card_sprite(picture: Image) -> Sprite:
    return Sprite(picture, _outline())


@cache
def _outline() -> Image:
    radius = WIDTH // 16
    inner = np.zeros((HEIGHT, WIDTH), np.uint8)
    inner[radius + 1 : -radius - 1, radius + 1 : -radius - 1] = 255
    rounded = cv2.dilate(inner, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1, 2 * radius + 1)))
    return cv2.GaussianBlur(rounded, (3, 3), 0)
