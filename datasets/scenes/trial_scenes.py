"""Whole cards on a small pile, for measuring: no network is trained on scenes of this kind."""

import cmath
import math
from collections.abc import Sequence

import cv2

from datasets.art.face import CENTRE, WIDTH, Face
from datasets.art.tables import table_top
from datasets.rng import Rng
from datasets.scenes.camera import photograph
from datasets.scenes.canvas import Canvas, placed, slanted
from referee.video.frame import Image

STEEPEST = math.radians(40)
MOST_BLUR = 0.8


def pile_scene(rng: Rng, faces: Sequence[Face], scale: float, tables: Sequence[Image] = ()) -> Image:
    """The faces in a pile, the last on top, at `scale` times their own size, at any angle and slant."""
    size = round(WIDTH * scale * 2.5)
    centre = complex(size, size) / 2
    canvas = Canvas(cv2.resize(table_top(rng, tables, 256), (size, size)))
    view = slanted(centre, rng.uniform(0, STEEPEST), rng.uniform(0, math.tau), WIDTH * scale * 9)
    for face in faces:
        at = centre + cmath.rect(WIDTH * scale * rng.uniform(0, 0.3), rng.uniform(0, math.tau))
        placement = view @ placed(CENTRE, at, rng.uniform(0, math.tau), scale)
        canvas.lay(face.sprite, placement, shadow=(0.7 + 0.7j, 3, 0.3))
    return photograph(canvas.picture, rng, MOST_BLUR)


def scale_for(face: Face, rank_height: float) -> float:
    """The scale at which this card's rank is so many pixels high."""
    return rank_height / face.corners[0].rank_size[1]
