"""Close views of a pile, labelled with each card's outline, its name and how much of it is in view."""

import cmath
import math

import cv2
import numpy as np

from datasets.art.face import CENTRE, HEIGHT, OUTLINE, WIDTH, Face
from datasets.art.hands import HAND_LENGTH
from datasets.dice import Dice
from datasets.scenes.camera import photograph
from datasets.scenes.canvas import Canvas, Placement, placed, slanted
from datasets.scenes.props import Props
from referee.rules.cards import SUITS
from referee.sight.labels import FACE_RANKS
from referee.video.frame import Picture

SIZE = 200
MOST_CARDS = 8
# The columns of a scene's labels, a row for each card from the top down. Rows that are not used have RANK = -1.
CORNERS = slice(0, 8)
RANK, SUIT, COVERED, HIDDEN = range(8, 12)
"""COVERED is the share that lies under other cards, and HIDDEN the share under a hand or outside the picture."""
OCCLUDER = 255
_PROBES = np.stack(np.meshgrid(np.linspace(8, WIDTH - 8, 7), np.linspace(8, HEIGHT - 8, 9)), -1).reshape(1, -1, 2)


def pile_scene(props: Props, deck: list[Face] | None = None) -> tuple[Picture, Picture]:
    dice, deck = props.dice, deck or props.any_deck()
    tilt = dice.choice([0, 0, dice.uniform(0, 0.6), dice.uniform(0.3, 0.8), dice.uniform(0.5, 1.12)])
    seen_width = dice.uniform(62, 88) if dice.chance(0.72) else dice.scale(42, 110)
    width, centre = seen_width / math.sqrt(math.cos(tilt)), complex(dice.gauss(SIZE / 2, 16), dice.gauss(SIZE / 2, 16))
    view = slanted(centre, tilt, dice.uniform(0, math.tau), width * dice.uniform(4.5, 13))
    canvas = Canvas(props.table(SIZE, width / 6))
    props.strew(canvas, width / WIDTH, 0.2)
    sun, depth = cmath.rect(width, dice.uniform(0, math.tau)), dice.uniform(0.03, 0.5)
    narrow, unevenness, laid = dice.choice([1, 1, 0.9]) * dice.uniform(0.95, 1.05), dice.uniform(0, 0.04), []
    layout = _layout(dice)
    for owner, (offset, angle) in enumerate(layout, 1):
        face = dice.choice(props.backs) if dice.chance(0.05) else dice.choice(deck)
        lift, smear, stretch = dice.uniform(0, 0.025), 0j, (narrow, 1.0)
        if owner == len(layout) and dice.chance(0.15):  # still in flight
            lift, smear = dice.uniform(0, 0.2), cmath.rect(width * dice.scale(0.03, 0.35), dice.uniform(0, math.tau))
            offset += smear / width * dice.uniform(0, 4)
            stretch = (narrow * dice.uniform(0.85, 1.1), dice.uniform(0.75, 1.1))
        bent = np.array([[1, 0, 0], [0, 1, 0], [dice.gauss(0, 6e-5), dice.gauss(0, 6e-5), 1]])
        placement = view @ placed(CENTRE, centre + offset * width, angle, width / WIDTH, stretch) @ bent
        shadow = (sun * lift, 2 + lift * width, depth)
        canvas.lay(face.sprite, placement, owner, light=dice.gauss(0.97, unevenness), smear=smear, shadow=shadow)
        laid.append((face, placement, owner))
    cards = canvas.owners.copy()
    top = centre + (layout[-1][0] if layout else 0) * width
    for _ in range(dice.choice([0, 0, 0, 1, 1, 1, 2])):
        _reach_in(canvas, props, view, top, width, sun)
    if dice.chance(0.16):
        _cut_off(canvas, dice)
    labels = np.full((MOST_CARDS, HIDDEN + 1), -1, np.float32)
    for row, (face, placement, owner) in enumerate(reversed(laid)):
        labels[row] = _label(face, placement, owner, cards, canvas.owners)
    return photograph(canvas.picture, dice, seen_width / 62, coarse=0.3), labels


def _layout(dice: Dice) -> list[tuple[complex, float]]:
    """Each card's place in card widths and its angle, from the bottom up."""
    kind, angle = dice.random(), dice.uniform(0, math.tau)
    if kind < 0.04:
        return []
    if kind < 0.12:
        apart = cmath.rect(dice.uniform(1.05, 1.5), angle)
        return [(apart * (n - 0.6), angle + dice.gauss(0, 0.08)) for n in range(dice.randint(1, 3))]
    spread, turn = dice.uniform(0.12, 0.45), dice.choice([0.4, 1, 3])
    if kind < 0.56:
        spread, turn = dice.scale(0.015, 0.15), dice.scale(0.015, 0.25)
    return [
        (complex(dice.gauss(0, spread), dice.gauss(0, spread)), dice.gauss(angle, turn) + math.pi * dice.randrange(2))
        for _ in range(dice.randint(1, 6))
    ]


def _reach_in(canvas: Canvas, props: Props, view: Placement, top: complex, width: float, sun: complex) -> None:
    dice = props.dice
    arm, length, bearing = dice.choice(props.arms), dice.uniform(2, 3.2), dice.uniform(0, math.tau)
    short = dice.uniform(-0.3, 0.9) + length * 0.4 if dice.chance(0.85) else dice.uniform(0, 1)
    at = top + cmath.rect(width, bearing) * complex(short, dice.gauss(0, 0.3))
    smear = cmath.rect(width * dice.scale(0.03, 0.5), bearing) if dice.chance(0.3) else 0
    lift = dice.scale(0.03, 0.4)
    placement = view @ placed(arm.palm, at, bearing - math.pi / 2, length * width / HAND_LENGTH, props.build())
    shadow = (sun * lift, 3 + lift * width, dice.uniform(0.1, 0.5))
    canvas.lay(arm.sprite, placement, OCCLUDER, light=dice.uniform(0.8, 1.15), smear=smear, shadow=shadow)


def _cut_off(canvas: Canvas, dice: Dice) -> None:
    """The picture's edge runs through the view."""
    turns, rows = dice.randrange(4), dice.randint(19, 90)
    np.rot90(canvas.picture, turns)[:rows] = 0
    np.rot90(canvas.owners, turns)[:rows] = OCCLUDER


def _label(face: Face, placement: Placement, owner: int, cards: Picture, owners: Picture) -> list[float]:
    x, y = cv2.perspectiveTransform(_PROBES, placement)[0].round().astype(int).T
    inside = (np.minimum(x, y) >= 0) & (np.maximum(x, y) < SIZE)
    covered = inside & (cards[y * inside, x * inside] > owner)
    hidden = ~inside | (owners[y * inside, x * inside] == OCCLUDER)
    corners = cv2.perspectiveTransform(OUTLINE[None], placement).ravel()
    suit = SUITS.index(face.suit) if face.suit else -1
    return [*corners, FACE_RANKS.index(face.means or face.rank or "back"), suit, covered.mean(), hidden.mean()]
