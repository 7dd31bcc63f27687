"""Table tops, photographed or drawn, and the things that people leave on them."""

from collections.abc import Sequence

import cv2
import numpy as np

from datasets.art.hands import SKIN_TONES
from datasets.art.ink import plain
from datasets.art.patterns import repeating, scribble, shaded, stray_text
from datasets.rng import Colour, Rng
from referee.video.frame import Image

WOODS: list[Colour] = [(95, 145, 195), (130, 175, 215), (45, 80, 140), (25, 40, 75), (215, 220, 222), (60, 120, 190)]
CLOTHS: list[Colour] = [(25, 15, 175), (50, 120, 20), (170, 80, 15), (20, 20, 20), (30, 180, 225), (110, 30, 110)]


def table_top(rng: Rng, photos: Sequence[Image], size: int = 512) -> Image:
    kind = rng.random()
    if photos and kind < 0.5:
        top = cv2.resize(rng.choice(photos), (size, size), interpolation=cv2.INTER_AREA)
        if rng.chance(0.45):
            top = _recoloured(top, rng.colour(20, 240) if rng.chance(0.6) else rng.near(rng.choice(WOODS), 12))
        return top
    if kind > 0.9:
        return _planks(rng, size)
    grain = rng.clouds(size, size, size // rng.randint(1, 5), size // rng.randint(1, 5)) * rng.scale(0.005, 0.18)
    if rng.chance(0.35):
        top = plain(size, size, rng.near(rng.choice(WOODS), 10))
        rings = np.sin(rng.clouds(size, size, 1, 5) * rng.uniform(4, 20))
        grain = grain / 3 + rings * rng.uniform(0, 0.1) + rng.clouds(size, size, 5, size // 4) * rng.uniform(0, 0.1)
    elif rng.chance(0.25):
        top = plain(size, size, rng.near(rng.choice(CLOTHS), 15))
    elif rng.chance(0.35):
        top = plain(size, size, rng.near((232, 232, 232), 8) if rng.chance(0.3) else rng.colour())
    else:
        ground = rng.near((235, 238, 238), 6) if rng.chance(0.45) else rng.colour()
        figure = rng.choice([rng.colour(), rng.near(rng.choice(CLOTHS), 15), rng.near(ground, 30)])
        top = repeating(rng, size, size, ground, figure, round(size * rng.scale(0.015, 0.2)))
    return shaded(top, 1 + grain + rng.clouds(size, size, 5, 5) * rng.uniform(0, 0.06))


def _planks(rng: Rng, size: int) -> Image:
    """Boards as wide as an arm, each of its own shade of a skin's colour."""
    top, x = plain(size, size, rng.near(rng.choice(rng.choice(list(SKIN_TONES.values()))), 8)), 0
    light = 1 + rng.clouds(size, size, size // rng.randint(3, 12), 4) * rng.uniform(0.01, 0.08)
    pitch, unevenness, gap = rng.uniform(0.04, 0.14) * size, rng.uniform(0.03, 0.16), rng.uniform(0.3, 0.9)
    while x < size:
        width = round(pitch * rng.uniform(0.8, 1.2))
        light[:, x : x + width] *= rng.gauss(1, unevenness)
        light[:, x : x + 2] *= gap
        x += width
    return shaded(top, light)


def litter(picture: Image, rng: Rng, size: float) -> None:
    """Adds print, keys, glasses or odd shapes about `size` pixels big."""
    height, width = picture.shape[:2]
    x, y, kind = rng.randrange(-width // 4, width), rng.randrange(height), rng.random()
    if kind < 0.35:
        if rng.chance(0.6):
            paper = rng.near((235, 235, 235), 10)
            cv2.rectangle(picture, (x - 6, round(y - size)), (round(x + size * 8), round(y + size * 3)), paper, -1)
        stray_text(picture, rng, (x, y), size * rng.uniform(0.5, 1.1), rng.choice([(20, 20, 20), rng.colour()]))
    elif kind < 0.5:
        key, pitch = rng.choice([(225, 228, 230), (30, 30, 30)]), max(4, round(size * rng.uniform(1.4, 2.4)))
        for left in range(x, x + pitch * rng.randint(2, 6), pitch):
            for top in range(y, y + pitch * 3, pitch):
                cv2.rectangle(picture, (left, top), (left + pitch * 5 // 6, top + pitch * 5 // 6), key, -1)
                sign, ink = rng.choice("AQJK23456789WERTZ"), tuple(255 - part for part in key)
                cv2.putText(picture, sign, (left + 2, top + pitch // 2), 0, pitch / 60, ink, 1, cv2.LINE_AA)
    elif kind < 0.7:
        glass, radius = picture.copy(), round(size * rng.uniform(1, 2.5))
        cv2.circle(glass, (x, y), radius, rng.colour(), -1, cv2.LINE_AA)
        cv2.circle(glass, (x, y), radius, rng.colour(150, 255), max(1, radius // 7), cv2.LINE_AA)
        clear = rng.uniform(0, 0.6)
        cv2.addWeighted(picture, clear, glass, 1 - clear, 0, picture)
    else:
        scribble(picture, rng, [rng.colour() for _ in range(3)], rng.randint(1, 14), size)


def _recoloured(picture: Image, colour: Colour) -> Image:
    gains = np.array(colour) / (np.array(cv2.mean(picture)[:3]) + 4)
    return cv2.transform(picture, np.diag(gains))
