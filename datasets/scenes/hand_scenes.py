"""Wide views of a pile with arms over it, labelled with what each cell shows and whose it is."""

import cmath
import math

import cv2
import numpy as np

from datasets.art.face import CENTRE, WIDTH
from datasets.art.hands import HAND_LENGTH
from datasets.art.patterns import shaded
from datasets.dice import Dice
from datasets.scenes.camera import photograph
from datasets.scenes.canvas import Canvas, Placement, placed, project, slanted
from datasets.scenes.props import Props
from referee.sight.labels import SURVEY_SIZE, SURVEY_STRIDE, Surface
from referee.video.frame import Picture

MOST_ARMS = 6
# A scene's labels have a row for each owner of cells: the table, faces, backs, then each arm from the bottom up.
PALM_X, PALM_Y, ANGLE, LENGTH, UNDER = range(5)
CARD_WIDTHS = (12.0, 34.0)


def hand_scene(props: Props) -> tuple[Picture, Picture, Picture]:
    """The picture, the owner of each cell, and the owners' labels."""
    dice, size = props.dice, SURVEY_SIZE
    card_width = dice.scale(*CARD_WIDTHS) if dice.chance(0.5) else dice.uniform(17, 25)
    centre = complex(dice.gauss(size / 2, 11), dice.gauss(size / 2, 11))
    view = slanted(centre, dice.uniform(0, 0.95) if dice.chance(0.35) else 0, dice.uniform(0, math.tau), size * 2.2)
    count = dice.choice([0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 5])
    chosen = [dice.randrange(len(props.arms)) for _ in range(count)]
    table = props.table(size, card_width / 3)
    if chosen and dice.chance(0.15):  # a table of the colour of somebody's skin
        gains = np.array(dice.near(props.people[chosen[0]].skin, 8)) / (np.array(cv2.mean(table)[:3]) + 3)
        table = cv2.transform(table, np.diag(gains))
    canvas = Canvas(table)
    props.strew(canvas, card_width / WIDTH, 0.3)
    _lay_cards(canvas, props, view, centre, card_width)
    labels = np.zeros((Surface.ARM + MOST_ARMS, 5), np.float32)
    labels[: Surface.ARM, LENGTH] = card_width
    sun, depth = cmath.rect(1, dice.uniform(0, math.tau)), dice.uniform(0.1, 0.55)
    bearings, palms = _bearings(dice, count), []
    for owner, (which, bearing) in enumerate(zip(chosen, bearings, strict=True), Surface.ARM):
        arm, length = props.arms[which], card_width * dice.uniform(1.9, 3.3 if dice.chance(0.85) else 4.6)
        outward = cmath.rect(1, bearing)
        away = dice.gauss(0.2, 0.4) if dice.chance(0.55) else dice.uniform(0.3, 4)
        at = centre + outward * card_width * complex(away, dice.gauss(0, 0.3 + abs(away) * 0.15))
        speed = card_width * dice.scale(0.05, 1.1) if dice.chance(0.45) else 0
        smear = outward * cmath.rect(speed, dice.gauss(0, 0.3))
        if away > 0.7 and dice.chance(0.3):
            held = placed(CENTRE, at - outward * length * 0.5, bearing + dice.gauss(1.57, 0.5), card_width / WIDTH)
            _lay_card(
                canvas,
                props,
                view @ held @ placed(CENTRE, complex(*CENTRE), 0, 1, (1, dice.uniform(0.3, 1))),
                dice.chance(0.5),
                smear,
            )
        placement = view @ placed(arm.palm, at, bearing - math.pi / 2, length / HAND_LENGTH, props.build())
        height = dice.scale(0.04, 0.7) * card_width
        shadow = (sun * height, 2 + height * dice.uniform(0.3, 1.2), depth)
        canvas.lay(arm.sprite, placement, owner, light=dice.uniform(0.7, 1.15), smear=smear, shadow=shadow)
        palm, elbow = project(placement, arm.palm), project(placement, (arm.sprite.width / 2, 480))
        labels[owner, :UNDER] = palm.real, palm.imag, cmath.phase(elbow - palm), length
        palms.append([project(placement, (arm.palm[0] + x, arm.palm[1] + y)) for x, y in _HAND_PROBES])
    for owner, probes in enumerate(palms, Surface.ARM):
        x, y = np.clip(np.round([np.real(probes), np.imag(probes)]), 0, size - 1).astype(int)
        labels[owner, UNDER] = min(1, (canvas.owners[y, x] > owner).mean() * 5)
    if dice.chance(0.07):
        _lean_in(canvas, dice, card_width)
    if dice.chance(0.2):  # the picture's edge, where the view reaches past it
        edge = np.rot90(canvas.picture, turns := dice.randrange(4))[: (rows := dice.randint(2, 42))]
        edge[:] = 0 if dice.chance(0.7) else dice.colour()
        np.rot90(canvas.owners, turns)[:rows] = Surface.TABLE
    cells = canvas.owners[SURVEY_STRIDE // 2 :: SURVEY_STRIDE, SURVEY_STRIDE // 2 :: SURVEY_STRIDE]
    return photograph(canvas.picture, dice, 0.7, coarse=0.12), cells, labels


_HAND_PROBES = [(x, y) for x in (-25, 0, 25) for y in (-60, -30, 0, 30, 60)]


def _bearings(dice: Dice, count: int) -> list[float]:
    """Directions for so many arms, at least as far apart as neighbours at a table of eight."""
    first = dice.uniform(0, math.tau)
    return [first + seat * math.tau / 8 + dice.gauss(0, 0.1) for seat in dice.sample(range(8), count)]


def _lay_cards(canvas: Canvas, props: Props, view: Placement, centre: complex, card_width: float) -> None:
    dice, looseness = props.dice, props.dice.scale(0.03, 0.8) * card_width
    spots = [
        (centre + cmath.rect(card_width * dice.uniform(1.8, 4), dice.uniform(0, math.tau)), dice.chance(0.15))
        for _ in range(dice.randint(0, 4))
    ]
    spots += [
        (centre + complex(dice.gauss(0, looseness), dice.gauss(0, looseness)), dice.chance(0.88))
        for _ in range(dice.choice([0, 0, 1, 1, 2, 3, 4, 6]))
    ]
    if dice.chance(0.25):  # laid out side by side, anywhere
        spots = [
            (complex(dice.uniform(0, SURVEY_SIZE), dice.uniform(0, SURVEY_SIZE)), dice.chance(0.8))
            for _ in range(dice.randint(2, 9))
        ]
    for at, face_up in spots:
        _lay_card(canvas, props, view @ placed(CENTRE, at, dice.uniform(0, math.tau), card_width / WIDTH), face_up)


def _lay_card(canvas: Canvas, props: Props, placement: Placement, face_up: bool, smear: complex = 0) -> None:
    dice = props.dice
    card = dice.choice(props.any_deck() if face_up else props.backs)
    surface, shadow = Surface.FACE if face_up else Surface.BACK, (0.4 + 0.5j, 2, dice.uniform(0.1, 0.4))
    canvas.lay(card.sprite, placement, surface, light=dice.uniform(0.85, 1.05), smear=smear, shadow=shadow)


def _lean_in(canvas: Canvas, dice: Dice, card_width: float) -> None:
    """The top of a head that leans in, which is no hand."""
    size = SURVEY_SIZE
    at = complex(size, size) / 2 + cmath.rect(size * dice.uniform(0.1, 0.75), dice.uniform(0, math.tau))
    head = np.zeros((size, size), np.uint8)
    axes = (round(card_width * dice.uniform(1.5, 2.1)), round(card_width * dice.uniform(1.3, 1.7)))
    cv2.ellipse(head, (round(at.real), round(at.imag)), axes, dice.uniform(0, 180), 0, 360, (255,), -1)
    colour = dice.near(dice.choice([(20, 22, 26), (35, 55, 85), (95, 150, 185), (165, 165, 170)]), 6)
    hair = shaded(np.full((size, size, 3), colour, np.uint8), 1 + 0.2 * dice.clouds(size, size, 60, 7))
    canvas.picture[head > 0] = hair[head > 0]
    canvas.owners[head > 0] = Surface.TABLE
