"""Ornament without meaning: for backs, court cards, sleeves and tablecloths."""

import string

import cv2
import numpy as np

from datasets.art.ink import plain
from datasets.rng import Colour, Rng
from referee.video.frame import Image


def scribble(picture: Image, rng: Rng, palette: list[Colour], shapes: int, size: float) -> None:
    """Scatters lines, rings, discs and polygons of about that size."""
    height, width = picture.shape[:2]
    for _ in range(shapes):
        x, y, reach = rng.randrange(width), rng.randrange(height), max(2, round(size * rng.scale(0.25, 1.5)))
        colour, pen, kind = rng.choice(palette), rng.choice([-1, -1, 1, 1, 2, 3]), rng.random()
        points = np.array([[rng.gauss(x, reach), rng.gauss(y, reach)] for _ in range(rng.randint(3, 5))], np.int32)
        if kind < 0.35:
            axes = (reach, max(1, round(reach * rng.uniform(0.3, 1))))
            cv2.ellipse(picture, (x, y), axes, rng.uniform(0, 180), 0, 360, colour, pen, cv2.LINE_AA)
        elif pen < 0:
            cv2.fillPoly(picture, [points], colour, cv2.LINE_AA)
        else:
            cv2.polylines(picture, [points], False, colour, pen, cv2.LINE_AA)


def repeating(rng: Rng, width: int, height: int, ground: Colour, figure: Colour, pitch: int) -> Image:
    """Stripes, checks, dots, a lattice or a mirrored ornament, repeating every `pitch` pixels."""
    tile, kind = plain(pitch, pitch, ground), rng.randrange(6)
    line = max(1, round(pitch * rng.uniform(0.08, 0.5)))
    if kind <= 1:
        tile[:line] = figure
        if kind:
            tile[:, :line] = tile[:, :line] // 2 + np.array(figure, np.uint8) // 2
    elif kind == 2:
        cv2.circle(tile, (pitch // 2, pitch // 2), max(1, round(pitch * rng.uniform(0.1, 0.4))), figure, -1)
    elif kind == 3:
        cv2.line(tile, (0, 0), (pitch, pitch), figure, max(1, line // 2), cv2.LINE_AA)
        cv2.line(tile, (0, pitch), (pitch, 0), figure, max(1, line // 2), cv2.LINE_AA)
    else:
        scribble(tile, rng, [ground, figure, figure, rng.near(figure, 50)], 7, pitch / 4)
        tile = np.hstack([tile, tile[:, ::-1]])
        tile = np.vstack([tile, tile[::-1]])
    return np.tile(tile, (height // len(tile) + 1, width // len(tile) + 1, 1))[:height, :width].copy()


def stray_text(picture: Image, rng: Rng, at: tuple[int, int], size: float, colour: Colour) -> None:
    """A few lines of letters and digits that are no index."""
    font = rng.choice([cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX])
    for line in range(rng.randint(1, 3)):
        text = "".join(rng.choices(string.ascii_uppercase + string.digits * 2 + "  aeo.:", k=rng.randint(2, 12)))
        text = text.lower() if rng.chance(0.3) else text
        origin = (at[0], round(at[1] + line * size * 1.4))
        cv2.putText(picture, text, origin, font, size / 22, colour, rng.randint(1, 2), cv2.LINE_AA)


def shaded(picture: Image, light: Image) -> Image:
    """The picture times a map of light, in which 1 changes nothing."""
    return cv2.multiply(picture, cv2.cvtColor(np.asarray(light, np.float32), cv2.COLOR_GRAY2BGR), dtype=cv2.CV_8U)
