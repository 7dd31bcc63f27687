"""Things that lie beside cards and are taken for them: banknotes, notes, coasters, phones, keys and date stamps."""

from collections.abc import Sequence
from string import ascii_letters

import cv2
import numpy as np

from datasets.art.ink import fitted, plain, stamp
from datasets.art.lettering import typeset
from datasets.art.patterns import repeating, scribble, shaded, stray_text
from datasets.art.sprite import Sprite
from datasets.rng import Rng
from referee.video.frame import Image

TILED = 1000
"""The side of a sprite of tiles, in pixels."""


def oddment(rng: Rng, photos: Sequence[Image]) -> Sprite:
    """At the scale of a card's sprite."""
    kind = rng.random()
    if kind < 0.25:
        return _banknote(rng, photos)
    if kind < 0.45:
        return _cutlery(rng)
    return _date_stamp(rng) if kind < 0.6 else _slab(rng, photos)


def tiles(rng: Rng) -> Sprite:
    """Keys or tiles in rows, each about as large as a card, and blank or with a small legend."""
    height, gap, lettering = rng.randint(190, 330), round(rng.scale(6, 50)), typeset(rng)
    grey = rng.randint(130, 245)
    face = rng.near((grey, grey, grey), 6) if rng.chance(0.75) else rng.colour(15, 240)
    ink = rng.colour(0, 70) if sum(face) > 300 else rng.colour(190, 255)
    picture, legends = plain(TILED, TILED, face), rng.choice([0, 0.8, 1])
    joint, rim = np.multiply(face, rng.uniform(0.05, 0.7)).tolist(), np.multiply(face, rng.uniform(0.6, 1)).tolist()
    width, stagger, bevel = round(height * rng.scale(0.7, 1.4)), rng.chance(0.6), rng.randint(0, 70)
    place = rng.choice([0.3, 0.5]), rng.choice([0.25, 0.5, 0.75])
    for top in range(0, TILED, height):
        for left in range(-rng.randrange(width) * stagger, TILED, width):
            for colour, thickness in ((rim, gap + bevel), (joint, gap)):
                cv2.rectangle(picture, (left, top), (left + width, top + height), colour, thickness)
            if rng.chance(legends):
                legend, tall = lettering("".join(rng.choices(ascii_letters, k=rng.choice([1, 1, 3])))), height / 7
                legend = fitted(legend, tall * legend.shape[1] / len(legend), tall)
                stamp(picture, legend, left + width * place[0], top + height * place[1], ink)
    light = 1 + rng.uniform(0, 0.15) * rng.clouds(TILED, TILED, 5, 5)
    return Sprite(shaded(picture, light), np.full((TILED, TILED), 255, np.uint8))


def _banknote(rng: Rng, photos: Sequence[Image]) -> Sprite:
    paper, ink = rng.near((195, 210, 205), 18), rng.colour(20, 130)
    picture = repeating(rng, 480, 210, paper, rng.near(paper, 25), rng.randint(5, 14))
    if photos:
        picture[35:175, 170:310] = picture[35:175, 170:310] // 2 + cv2.resize(rng.choice(photos), (140, 140)) // 2
    cv2.rectangle(picture, (14, 14), (465, 195), ink, rng.randint(2, 16))
    scribble(picture, rng, [ink, paper], 25, 12)
    value, tall = typeset(rng)(rng.choice(["1", "2", "5", "10", "20", "50", "100"])), rng.uniform(25, 50)
    for x, y in ((50, 45), (430, 45), (50, 165), (430, 165)):
        stamp(picture, fitted(value, tall * value.shape[1] / len(value), tall), x, y, ink)
    stray_text(picture, rng, (90, 60), 14, ink)
    return Sprite(picture, np.full((210, 480), 255, np.uint8))


def _cutlery(rng: Rng) -> Sprite:
    alpha = np.zeros((560, 130), np.uint8)
    cv2.line(alpha, (65, 120), (65, 530), (255,), rng.randint(16, 34), cv2.LINE_AA)
    cv2.ellipse(alpha, (65, 95), (rng.randint(25, 58), 88), 0, 0, 360, (255,), -1, cv2.LINE_AA)
    for x in (45, 65, 85) if rng.chance(0.4) else ():
        cv2.line(alpha, (x, 0), (x, 110), (0,), 8)
    gleam = np.sin(rng.clouds(130, 560, 3, 9) * rng.uniform(1, 4))
    return Sprite(shaded(plain(130, 560, rng.near((150, 152, 152), 6)), 1 + 0.65 * gleam), alpha)


def _date_stamp(rng: Rng) -> Sprite:
    mark = rng.choice("/.- ")
    text = f"{rng.randint(1, 28):02}{mark}{rng.randint(1, 12):02}{mark}{rng.randint(1997, 2039)} "
    ink = typeset(rng)(text + f"{rng.randint(0, 23)}:{rng.randint(0, 59):02}")
    tall = rng.uniform(22, 50)
    alpha = np.pad(fitted(ink, tall * ink.shape[1] / len(ink), tall), 4)
    colour = rng.choice([(20, 130, 250), (30, 220, 250), (250, 250, 250), (30, 30, 230), (15, 15, 15)])
    return Sprite(plain(alpha.shape[1], len(alpha), colour), alpha)


def _slab(rng: Rng, photos: Sequence[Image]) -> Sprite:
    """A note, a coaster or a phone."""
    width, height = rng.choice([(260, 260), (230, 470), (330, 300), (420, 560), (150, 420)])
    picture = plain(width, height, rng.near((238, 240, 240), 6) if rng.chance(0.6) else rng.colour())
    if photos and rng.chance(0.3):
        picture[20:-20, 20:-20] = cv2.resize(rng.choice(photos), (width - 40, height - 40))
    elif rng.chance(0.5):
        scribble(picture[30:-30, 30:-30], rng, [(20, 20, 20), rng.colour()], rng.randint(1, 8), 60)
    for y in range(50, height, 100) if rng.chance(0.5) else ():
        stray_text(picture, rng, (15, y), rng.uniform(14, 30), rng.colour(0, 90))
    return Sprite(picture, np.full((height, width), 255, np.uint8))
