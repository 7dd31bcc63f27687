"""Whole cards on a small pile, for measuring: no network is trained on scenes of this kind."""

import cmath
import math
from collections.abc import Sequence

import cv2

from datasets.art.face import CENTRE, WIDTH, Face
from datasets.art.tables import table_top
from datasets.dice import Dice
from datasets.scenes.camera import photograph
from datasets.scenes.canvas import Canvas, placed, slanted
from referee.video.frame import Picture

STEEPEST = math.radians(40)
MOST_BLUR = 0.8


def pile_scene(dice: Dice, faces: Sequence[Face], scale: float, tables: Sequence[Picture] = ()) -> Picture:
    """The faces in a pile, the last on top, at `scale` times their own size, at any angle and slant."""
    size = round(WIDTH * scale * 2.5)
    centre = complex(size, size) / 2
    canvas = Canvas(cv2.resize(table_top(dice, tables, 256), (size, size)))
    view = slanted(centre, dice.uniform(0, STEEPEST), dice.uniform(0, math.tau), WIDTH * scale * 9)
    for face in faces:
        at = centre + cmath.rect(WIDTH * scale * dice.uniform(0, 0.3), dice.uniform(0, math.tau))
        placement = view @ placed(CENTRE, at, dice.uniform(0, math.tau), scale)
        canvas.lay(face.sprite, placement, shadow=(0.7 + 0.7j, 3, 0.3))
    return photograph(canvas.picture, dice, MOST_BLUR)


def scale_for(face: Face, rank_height: float) -> float:
    """The scale at which this card's rank is so many pixels high."""
    return rank_height / face.corners[0].rank_size[1]
