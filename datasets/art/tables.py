"""Table tops, photographed or drawn, and the things that people leave on them."""

from collections.abc import Sequence

import cv2
import numpy as np

from datasets.art.hands import SKIN_TONES
from datasets.art.ink import plain
from datasets.art.patterns import repeating, scribble, shaded, stray_text
from datasets.dice import Colour, Dice
from referee.video.frame import Picture

WOODS: list[Colour] = [(95, 145, 195), (130, 175, 215), (45, 80, 140), (25, 40, 75), (215, 220, 222), (60, 120, 190)]
CLOTHS: list[Colour] = [(25, 15, 175), (50, 120, 20), (170, 80, 15), (20, 20, 20), (30, 180, 225), (110, 30, 110)]


def table_top(dice: Dice, photos: Sequence[Picture], size: int = 512) -> Picture:
    kind = dice.random()
    if photos and kind < 0.5:
        top = cv2.resize(dice.choice(photos), (size, size), interpolation=cv2.INTER_AREA)
        if dice.chance(0.45):
            top = _recoloured(top, dice.colour(20, 240) if dice.chance(0.6) else dice.near(dice.choice(WOODS), 12))
        return top
    if kind > 0.9:
        return _planks(dice, size)
    grain = dice.clouds(size, size, size // dice.randint(1, 5), size // dice.randint(1, 5)) * dice.scale(0.005, 0.18)
    if dice.chance(0.35):
        top = plain(size, size, dice.near(dice.choice(WOODS), 10))
        rings = np.sin(dice.clouds(size, size, 1, 5) * dice.uniform(4, 20))
        grain = grain / 3 + rings * dice.uniform(0, 0.1) + dice.clouds(size, size, 5, size // 4) * dice.uniform(0, 0.1)
    elif dice.chance(0.25):
        top = plain(size, size, dice.near(dice.choice(CLOTHS), 15))
    elif dice.chance(0.35):
        top = plain(size, size, dice.near((232, 232, 232), 8) if dice.chance(0.3) else dice.colour())
    else:
        ground = dice.near((235, 238, 238), 6) if dice.chance(0.45) else dice.colour()
        figure = dice.choice([dice.colour(), dice.near(dice.choice(CLOTHS), 15), dice.near(ground, 30)])
        top = repeating(dice, size, size, ground, figure, round(size * dice.scale(0.015, 0.2)))
    return shaded(top, 1 + grain + dice.clouds(size, size, 5, 5) * dice.uniform(0, 0.06))


def _planks(dice: Dice, size: int) -> Picture:
    """Boards as wide as an arm, each of its own shade of a skin's colour."""
    top, x = plain(size, size, dice.near(dice.choice(dice.choice(list(SKIN_TONES.values()))), 8)), 0
    light = 1 + dice.clouds(size, size, size // dice.randint(3, 12), 4) * dice.uniform(0.01, 0.08)
    pitch, unevenness, gap = dice.uniform(0.04, 0.14) * size, dice.uniform(0.03, 0.16), dice.uniform(0.3, 0.9)
    while x < size:
        width = round(pitch * dice.uniform(0.8, 1.2))
        light[:, x : x + width] *= dice.gauss(1, unevenness)
        light[:, x : x + 2] *= gap
        x += width
    return shaded(top, light)


def litter(picture: Picture, dice: Dice, size: float) -> None:
    """Adds print, keys, glasses or odd shapes about `size` pixels big."""
    height, width = picture.shape[:2]
    x, y, kind = dice.randrange(-width // 4, width), dice.randrange(height), dice.random()
    if kind < 0.35:
        if dice.chance(0.6):
            paper = dice.near((235, 235, 235), 10)
            cv2.rectangle(picture, (x - 6, round(y - size)), (round(x + size * 8), round(y + size * 3)), paper, -1)
        stray_text(picture, dice, (x, y), size * dice.uniform(0.5, 1.1), dice.choice([(20, 20, 20), dice.colour()]))
    elif kind < 0.5:
        key, pitch = dice.choice([(225, 228, 230), (30, 30, 30)]), max(4, round(size * dice.uniform(1.4, 2.4)))
        for left in range(x, x + pitch * dice.randint(2, 6), pitch):
            for top in range(y, y + pitch * 3, pitch):
                cv2.rectangle(picture, (left, top), (left + pitch * 5 // 6, top + pitch * 5 // 6), key, -1)
                sign, ink = dice.choice("AQJK23456789WERTZ"), tuple(255 - part for part in key)
                cv2.putText(picture, sign, (left + 2, top + pitch // 2), 0, pitch / 60, ink, 1, cv2.LINE_AA)
    elif kind < 0.7:
        glass, radius = picture.copy(), round(size * dice.uniform(1, 2.5))
        cv2.circle(glass, (x, y), radius, dice.colour(), -1, cv2.LINE_AA)
        cv2.circle(glass, (x, y), radius, dice.colour(150, 255), max(1, radius // 7), cv2.LINE_AA)
        clear = dice.uniform(0, 0.6)
        cv2.addWeighted(picture, clear, glass, 1 - clear, 0, picture)
    else:
        scribble(picture, dice, [dice.colour() for _ in range(3)], dice.randint(1, 14), size)


def _recoloured(picture: Picture, colour: Colour) -> Picture:
    gains = np.array(colour) / (np.array(cv2.mean(picture)[:3]) + 4)
    return cv2.transform(picture, np.diag(gains))
