"""Close views of a pile, labelled with each card's outline, its name and how much of it is in view."""

import cmath
import math

import cv2
import numpy as np

from datasets.art.face import CENTRE, HEIGHT, OUTLINE, WIDTH, Face
from datasets.art.hands import HAND_LENGTH
from datasets.art.oddments import TILED
from datasets.rng import Rng
from datasets.scenes.camera import photograph
from datasets.scenes.canvas import Canvas, Placement, placed, slanted
from datasets.scenes.props import Props
from datasets.scenes.shadows import coloured_shadow
from referee.rules.cards import SUITS
from referee.sight.labels import FACE_RANKS
from referee.video.frame import Image

SIZE = 200
MOST_CARDS = 8
# The columns of a scene's labels, a row for each card from the top down. Rows that are not used have RANK = -1.
CORNERS = slice(0, 8)
RANK, SUIT, COVERED, HIDDEN = range(8, 12)
"""COVERED is the share that lies under other cards, and HIDDEN the share under a hand or outside the picture."""
OCCLUDER = 255
_PROBES = np.stack(np.meshgrid(np.linspace(8, WIDTH - 8, 7), np.linspace(8, HEIGHT - 8, 9)), -1).reshape(1, -1, 2)


def in_clear_view(labels: np.ndarray) -> np.ndarray:
    """Which rows are cards that no other covers, and that show enough to be outlined."""
    return np.asarray((labels[..., RANK] >= 0) & (labels[..., COVERED] < 0.04) & (labels[..., HIDDEN] < 0.68))


def nearly_in_view(labels: np.ndarray) -> np.ndarray:
    """Those rows, and the cards that are slightly covered or mostly hidden, which it is no fault to outline."""
    return np.asarray((labels[..., RANK] >= 0) & (labels[..., COVERED] < 0.12) & (labels[..., HIDDEN] < 0.85))


def pile_scene(props: Props, deck: list[Face] | None = None) -> tuple[Image, np.ndarray]:
    rng, deck = props.rng, deck or props.any_deck()
    tilt = rng.choice([0, 0, rng.uniform(0, 0.6), rng.uniform(0.3, 0.8), rng.uniform(0.5, 1.12)])
    seen_width = rng.uniform(62, 88) if rng.chance(0.72) else rng.scale(42, 110)
    width, centre = seen_width / math.sqrt(math.cos(tilt)), complex(rng.gauss(SIZE / 2, 16), rng.gauss(SIZE / 2, 16))
    view = slanted(centre, tilt, rng.uniform(0, math.tau), width * rng.uniform(4.5, 13))
    canvas = Canvas(props.table(SIZE, width / 6))
    props.strew(canvas, width / WIDTH, 0.2)
    sun, depth = cmath.rect(width, rng.uniform(0, math.tau)), rng.uniform(0.03, 0.5)
    narrow, unevenness, laid = rng.choice([1, 1, 0.9]) * rng.uniform(0.95, 1.05), rng.uniform(0, 0.04), []
    layout = _layout(rng)
    if rng.chance(0.12):  # a keyboard or a tiled table must not pass for cards that lie side by side
        middle = (rng.gauss(TILED / 2, 80), rng.gauss(TILED / 2, 80))
        canvas.lay(rng.choice(props.tiles), view @ placed(middle, centre, rng.uniform(0, math.tau), width / WIDTH))
        layout = layout[: rng.choice([0, 0, 1, 3])]
    for owner, (offset, angle) in enumerate(layout, 1):
        face = rng.choice(props.backs) if rng.chance(0.05) else rng.choice(deck)
        lift, smear, stretch = rng.uniform(0, 0.025), 0j, (narrow, 1.0)
        if owner == len(layout) and rng.chance(0.15):  # still in flight
            lift, smear = rng.uniform(0, 0.2), cmath.rect(width * rng.scale(0.03, 0.35), rng.uniform(0, math.tau))
            offset += smear / width * rng.uniform(0, 4)
            stretch = (narrow * rng.uniform(0.85, 1.1), rng.uniform(0.75, 1.1))
        bent = np.array([[1, 0, 0], [0, 1, 0], [rng.gauss(0, 6e-5), rng.gauss(0, 6e-5), 1]])
        placement = view @ placed(CENTRE, centre + offset * width, angle, width / WIDTH, stretch) @ bent
        shadow = (sun * lift, 2 + lift * width, depth)
        canvas.lay(face.sprite, placement, owner, light=rng.gauss(0.97, unevenness), smear=smear, shadow=shadow)
        laid.append((face, placement, owner))
    cards = canvas.owners.copy()
    top = centre + (layout[-1][0] if layout else 0) * width
    for _ in range(rng.choice([0, 0, 0, 1, 1, 1, 2])):
        _reach_in(canvas, props, view, top, width, sun)
    if rng.chance(0.16):
        _cut_off(canvas, rng)
    labels = np.full((MOST_CARDS, HIDDEN + 1), -1, np.float32)
    for row, (face, placement, owner) in enumerate(reversed(laid)):
        labels[row] = _label(face, placement, owner, cards, canvas.owners)
    picture = coloured_shadow(canvas.picture, rng) if rng.chance(0.14) else canvas.picture
    return photograph(picture, rng, seen_width / 62, coarse=0.3), labels


def _layout(rng: Rng) -> list[tuple[complex, float]]:
    """Each card's place in card widths and its angle, from the bottom up."""
    kind, angle = rng.random(), rng.uniform(0, math.tau)
    if kind < 0.04:
        return []
    if kind < 0.24:
        return _side_by_side(rng, angle)
    spread, turn = rng.uniform(0.12, 0.45), rng.choice([0.4, 1, 3])
    if kind < 0.62:
        spread, turn = rng.scale(0.015, 0.15), rng.scale(0.015, 0.25)
    return [
        (complex(rng.gauss(0, spread), rng.gauss(0, spread)), rng.gauss(angle, turn) + math.pi * rng.randrange(2))
        for _ in range(rng.randint(1, 6))
    ]


def _side_by_side(rng: Rng, angle: float) -> list[tuple[complex, float]]:
    """Rows and columns, from nearly touching to half a card apart, with some places left empty."""
    across, down = 1 + rng.scale(0.03, 0.5), HEIGHT / WIDTH + rng.scale(0.03, 0.5)
    first, untidy = complex(rng.uniform(-0.5, 0.5), rng.uniform(-0.7, 0.7)), rng.scale(0.003, 0.06)
    places = [first + complex(across * column, down * row) for column in (-1, 0, 1) for row in (-1, 0, 1)]
    return [
        (
            (place + complex(rng.gauss(0, untidy), rng.gauss(0, untidy))) * cmath.rect(1, angle),
            rng.gauss(angle, untidy) + math.pi * rng.randrange(2),
        )
        for place in rng.sample(places, rng.randint(3, MOST_CARDS))
    ]


def _reach_in(canvas: Canvas, props: Props, view: Placement, top: complex, width: float, sun: complex) -> None:
    rng = props.rng
    arm, length, bearing = rng.choice(props.arms), rng.uniform(2, 3.2), rng.uniform(0, math.tau)
    short = rng.uniform(-0.3, 0.9) + length * 0.4 if rng.chance(0.85) else rng.uniform(0, 1)
    at = top + cmath.rect(width, bearing) * complex(short, rng.gauss(0, 0.3))
    smear = cmath.rect(width * rng.scale(0.03, 0.5), bearing) if rng.chance(0.3) else 0
    lift = rng.scale(0.03, 0.4)
    placement = view @ placed(arm.palm, at, bearing - math.pi / 2, length * width / HAND_LENGTH, props.build())
    shadow = (sun * lift, 3 + lift * width, rng.uniform(0.1, 0.5))
    canvas.lay(arm.sprite, placement, OCCLUDER, light=rng.uniform(0.8, 1.15), smear=smear, shadow=shadow)


def _cut_off(canvas: Canvas, rng: Rng) -> None:
    """The picture's edge runs through the view."""
    turns, rows = rng.randrange(4), rng.randint(19, 90)
    np.rot90(canvas.picture, turns)[:rows] = 0
    np.rot90(canvas.owners, turns)[:rows] = OCCLUDER


def _label(face: Face, placement: Placement, owner: int, cards: Image, owners: Image) -> list[float]:
    x, y = cv2.perspectiveTransform(_PROBES, placement)[0].round().astype(int).T
    inside = (np.minimum(x, y) >= 0) & (np.maximum(x, y) < SIZE)
    covered = inside & (cards[y * inside, x * inside] > owner)
    hidden = ~inside | (owners[y * inside, x * inside] == OCCLUDER)
    corners = cv2.perspectiveTransform(OUTLINE[None], placement).ravel()
    suit = SUITS.index(face.suit) if face.suit else -1
    return [*corners, FACE_RANKS.index(face.means or face.rank or "back"), suit, covered.mean(), hidden.mean()]
