"""Wide views of a pile with arms over it, labelled with what each cell shows and whose it is."""

import cmath
import math

import cv2
import numpy as np

from datasets.art.face import CENTRE, WIDTH
from datasets.art.hands import HAND_LENGTH
from datasets.art.patterns import shaded
from datasets.rng import Rng
from datasets.scenes.camera import photograph
from datasets.scenes.canvas import Canvas, Placement, placed, project, slanted
from datasets.scenes.props import Props
from referee.sight.labels import SEGMENTER_SIZE, SEGMENTER_STRIDE, Surface
from referee.video.frame import Image

MOST_ARMS = 6
# A scene's labels have a row for each owner of cells: the table, faces, backs, then each arm from the bottom up.
PALM_X, PALM_Y, ANGLE, LENGTH, UNDER = range(5)
CARD_WIDTHS = (12.0, 34.0)


def hand_scene(props: Props) -> tuple[Image, np.ndarray, np.ndarray]:
    """The picture, the owner of each cell, and the owners' labels."""
    rng, size = props.rng, SEGMENTER_SIZE
    card_width = rng.scale(*CARD_WIDTHS) if rng.chance(0.5) else rng.uniform(17, 25)
    centre = complex(rng.gauss(size / 2, 11), rng.gauss(size / 2, 11))
    view = slanted(centre, rng.uniform(0, 0.95) if rng.chance(0.35) else 0, rng.uniform(0, math.tau), size * 2.2)
    count = rng.choice([0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 5])
    chosen = [rng.randrange(len(props.arms)) for _ in range(count)]
    table = props.table(size, card_width / 3)
    if chosen and rng.chance(0.15):  # a table of the colour of somebody's skin
        gains = np.array(rng.near(props.people[chosen[0]].skin, 8)) / (np.array(cv2.mean(table)[:3]) + 3)
        table = cv2.transform(table, np.diag(gains))
    canvas = Canvas(table)
    props.strew(canvas, card_width / WIDTH, 0.3)
    _lay_cards(canvas, props, view, centre, card_width)
    labels = np.zeros((Surface.ARM + MOST_ARMS, 5), np.float32)
    labels[: Surface.ARM, LENGTH] = card_width
    sun, depth = cmath.rect(1, rng.uniform(0, math.tau)), rng.uniform(0.1, 0.55)
    bearings, palms = _bearings(rng, count), []
    for owner, (which, bearing) in enumerate(zip(chosen, bearings, strict=True), Surface.ARM):
        arm, length = props.arms[which], card_width * rng.uniform(1.9, 3.3 if rng.chance(0.85) else 4.6)
        outward = cmath.rect(1, bearing)
        away = rng.gauss(0.2, 0.4) if rng.chance(0.55) else rng.uniform(0.3, 4)
        at = centre + outward * card_width * complex(away, rng.gauss(0, 0.3 + abs(away) * 0.15))
        speed = card_width * rng.scale(0.05, 1.1) if rng.chance(0.45) else 0
        smear = outward * cmath.rect(speed, rng.gauss(0, 0.3))
        if away > 0.7 and rng.chance(0.3):
            held = placed(CENTRE, at - outward * length * 0.5, bearing + rng.gauss(1.57, 0.5), card_width / WIDTH)
            _lay_card(
                canvas,
                props,
                view @ held @ placed(CENTRE, complex(*CENTRE), 0, 1, (1, rng.uniform(0.3, 1))),
                rng.chance(0.5),
                smear,
            )
        placement = view @ placed(arm.palm, at, bearing - math.pi / 2, length / HAND_LENGTH, props.build())
        height = rng.scale(0.04, 0.7) * card_width
        shadow = (sun * height, 2 + height * rng.uniform(0.3, 1.2), depth)
        canvas.lay(arm.sprite, placement, owner, light=rng.uniform(0.7, 1.15), smear=smear, shadow=shadow)
        palm, elbow = project(placement, arm.palm), project(placement, (arm.sprite.width / 2, 480))
        labels[owner, :UNDER] = palm.real, palm.imag, cmath.phase(elbow - palm), length
        palms.append([project(placement, (arm.palm[0] + x, arm.palm[1] + y)) for x, y in _HAND_PROBES])
    for owner, probes in enumerate(palms, Surface.ARM):
        x, y = np.clip(np.round([np.real(probes), np.imag(probes)]), 0, size - 1).astype(int)
        labels[owner, UNDER] = min(1, (canvas.owners[y, x] > owner).mean() * 5)
    if rng.chance(0.07):
        _lean_in(canvas, rng, card_width)
    if rng.chance(0.2):  # the picture's edge, where the view reaches past it
        edge = np.rot90(canvas.picture, turns := rng.randrange(4))[: (rows := rng.randint(2, 42))]
        edge[:] = 0 if rng.chance(0.7) else rng.colour()
        np.rot90(canvas.owners, turns)[:rows] = Surface.TABLE
    cells = canvas.owners[SEGMENTER_STRIDE // 2 :: SEGMENTER_STRIDE, SEGMENTER_STRIDE // 2 :: SEGMENTER_STRIDE]
    return photograph(canvas.picture, rng, 0.7, coarse=0.12), cells, labels


_HAND_PROBES = [(x, y) for x in (-25, 0, 25) for y in (-60, -30, 0, 30, 60)]


def _bearings(rng: Rng, count: int) -> list[float]:
    """Directions for so many arms, at least as far apart as neighbours at a table of eight."""
    first = rng.uniform(0, math.tau)
    return [first + seat * math.tau / 8 + rng.gauss(0, 0.1) for seat in rng.sample(range(8), count)]


def _lay_cards(canvas: Canvas, props: Props, view: Placement, centre: complex, card_width: float) -> None:
    rng, looseness = props.rng, props.rng.scale(0.03, 0.8) * card_width
    spots = [
        (centre + cmath.rect(card_width * rng.uniform(1.8, 4), rng.uniform(0, math.tau)), rng.chance(0.15))
        for _ in range(rng.randint(0, 4))
    ]
    spots += [
        (centre + complex(rng.gauss(0, looseness), rng.gauss(0, looseness)), rng.chance(0.88))
        for _ in range(rng.choice([0, 0, 1, 1, 2, 3, 4, 6]))
    ]
    if rng.chance(0.25):  # laid out side by side, anywhere
        spots = [
            (complex(rng.uniform(0, SEGMENTER_SIZE), rng.uniform(0, SEGMENTER_SIZE)), rng.chance(0.8))
            for _ in range(rng.randint(2, 9))
        ]
    for at, face_up in spots:
        _lay_card(canvas, props, view @ placed(CENTRE, at, rng.uniform(0, math.tau), card_width / WIDTH), face_up)


def _lay_card(canvas: Canvas, props: Props, placement: Placement, face_up: bool, smear: complex = 0) -> None:
    rng = props.rng
    card = rng.choice(props.any_deck() if face_up else props.backs)
    surface, shadow = Surface.FACE if face_up else Surface.BACK, (0.4 + 0.5j, 2, rng.uniform(0.1, 0.4))
    canvas.lay(card.sprite, placement, surface, light=rng.uniform(0.85, 1.05), smear=smear, shadow=shadow)


def _lean_in(canvas: Canvas, rng: Rng, card_width: float) -> None:
    """The top of a head that leans in, which is no hand."""
    size = SEGMENTER_SIZE
    at = complex(size, size) / 2 + cmath.rect(size * rng.uniform(0.1, 0.75), rng.uniform(0, math.tau))
    head = np.zeros((size, size), np.uint8)
    axes = (round(card_width * rng.uniform(1.5, 2.1)), round(card_width * rng.uniform(1.3, 1.7)))
    cv2.ellipse(head, (round(at.real), round(at.imag)), axes, rng.uniform(0, 180), 0, 360, (255,), -1)
    colour = rng.near(rng.choice([(20, 22, 26), (35, 55, 85), (95, 150, 185), (165, 165, 170)]), 6)
    hair = shaded(np.full((size, size, 3), colour, np.uint8), 1 + 0.2 * rng.clouds(size, size, 60, 7))
    canvas.picture[head > 0] = hair[head > 0]
    canvas.owners[head > 0] = Surface.TABLE
