"""Close views of piles, fans and loose cards, labelled with every index that can be read."""

import cmath
import math

import cv2
import numpy as np

from datasets.art.face import WIDTH, Corner, Face
from datasets.art.hands import HAND_LENGTH
from datasets.scenes.camera import photograph
from datasets.scenes.canvas import Canvas, Placement, placed, project, slanted
from datasets.scenes.props import Props
from datasets.scenes.shadows import coloured_shadow
from referee.rules.cards import SUITS
from referee.sight.labels import INDEX_RANKS
from referee.video.frame import Image

SIZE = 160
STEPS = (6.0, 22.0)
"""The range of pixels from a rank's centre to its suit's."""
MOST_INDICES = 24
# The columns of a scene's labels, a row for each index. Rows that are not used have RANK_SEEN = -1.
RANK_X, RANK_Y, SUIT_X, SUIT_Y, RANK, SUIT, RANK_SEEN, SUIT_SEEN = range(8)
OCCLUDER = 255
_PROBES = np.stack(np.meshgrid(*[np.linspace(-0.45, 0.45, 4)] * 2), -1).reshape(-1, 2)


def legible(labels: np.ndarray) -> np.ndarray:
    """Which rows a person could read. The rest are covered, or cut by the picture's edge."""
    return np.asarray((labels[..., RANK_SEEN] > 0.8) & (labels[..., SUIT_SEEN] > 0.3))


def card_scene(props: Props, size: int = SIZE, deck: list[Face] | None = None) -> tuple[Image, np.ndarray]:
    rng, deck = props.rng, deck or props.deck()
    step = rng.scale(*STEPS) if rng.chance(0.92) else rng.scale(4.8, 30)
    corner = deck[0].corners[0]
    scale = step / math.dist(corner.rank_at, corner.suit_at)
    canvas = Canvas(props.table(size, step))
    props.strew(canvas, scale, 0.25)
    tilt = rng.uniform(0, 0.85) if rng.chance(0.55) else 0
    view = slanted(complex(size, size) / 2, tilt, rng.uniform(0, math.tau), WIDTH * scale * rng.uniform(4, 10) + size)
    shadow = (cmath.rect(scale * rng.uniform(0, 5), rng.uniform(0, math.tau)), 3, rng.uniform(0.1, 0.55))
    narrow, laid = rng.uniform(0.86, 1.06), []
    for owner, (at, angle) in enumerate(_layout(props, size, step), 1):
        face = rng.choice(props.backs) if rng.chance(0.07) else rng.choice(deck)
        anchor = face.corners[0].rank_at if face.corners else (20, 25)
        bent = np.array([[1, 0, 0], [0, 1, 0], [rng.gauss(0, 1.2e-4), rng.gauss(0, 1.2e-4), 1]])
        placement = view @ placed(anchor, at, angle, scale, (narrow, 1)) @ bent
        canvas.lay(face.sprite, placement, owner, light=rng.uniform(0.9, 1.03), shadow=shadow)
        laid.append((face, placement, owner))
    if rng.chance(0.22):
        arm, at = rng.choice(props.arms), complex(rng.uniform(0, size), rng.uniform(0, size))
        hand_scale = scale * WIDTH * rng.uniform(2, 3) / HAND_LENGTH
        placement = placed((arm.palm[0], arm.palm[1] - 80), at, rng.uniform(0, math.tau), hand_scale)
        canvas.lay(arm.sprite, placement, OCCLUDER, shadow=(shadow[0] * 5, 11, 0.35))
    rows = [
        row
        for face, where, owner in laid
        for corner in face.corners
        if (row := _label(face, corner, where, owner, canvas.owners))
    ]
    rows.sort(key=lambda row: -row[RANK_SEEN])
    labels = np.full((MOST_INDICES, 8), -1, np.float32)
    labels[: len(rows)] = np.reshape(rows[:MOST_INDICES], (-1, 8))
    picture = coloured_shadow(canvas.picture, rng) if rng.chance(0.1) else canvas.picture
    return photograph(picture, rng, step * math.cos(tilt) * 0.1, coarse=0.15 * (step > 9)), labels


def _layout(props: Props, size: int, step: float) -> list[tuple[complex, float]]:
    """Where each card's first index goes, and the card's angle, from the bottom card up."""
    rng, kind = props.rng, props.rng.random()
    centre, angle = complex(size, size) / 2, rng.uniform(0, math.tau)

    def anywhere() -> complex:
        return centre + complex(rng.uniform(-1, 1), rng.uniform(-1, 1)) * (size / 2 - step)

    if kind < 0.07:
        return []
    if kind < 0.25:
        at, curve, fan = centre + (anywhere() - centre) / 2 - cmath.rect(size / 3, angle), rng.uniform(0, 0.2), []
        pitch, droop = step * rng.uniform(0.95, 2.4), rng.choice([0, 0, rng.uniform(0, 1.3)])
        for _ in range(rng.randint(4, 11)):
            fan.append((at, angle))
            at += cmath.rect(pitch * rng.uniform(0.9, 1.2) * (1 + droop), angle + droop)
            angle += curve + rng.gauss(0, 0.04)
        return fan
    if kind > 0.9:  # a tight pile, whose edge is lined with slivers of buried indices
        at = centre + (anywhere() - centre) / 2
        return [(at + complex(rng.gauss(0, step / 2), rng.gauss(0, step / 2)), rng.gauss(angle, 0.1)) for _ in range(6)]
    count = rng.randint(1, 3) if kind < 0.35 else rng.randint(4, 10)
    spots = [anywhere() for _ in range(count)]
    if kind < 0.6:
        return [(at, rng.uniform(0, math.tau)) for at in spots]
    # Each card's body points away from the middle, so that it buries few of the others' indices.
    spots.sort(key=lambda at: abs(at - centre))
    return [(at, cmath.phase(at - centre) - 0.95 + rng.gauss(0, 0.6)) for at in spots]


def _label(face: Face, corner: Corner, placement: Placement, owner: int, owners: Image) -> list[float] | None:
    rank_at, suit_at = project(placement, corner.rank_at), project(placement, corner.suit_at)
    if not (0 <= rank_at.real < len(owners) and 0 <= rank_at.imag < len(owners)):
        return None
    probes = np.vstack([corner.rank_at + _PROBES * corner.rank_size, corner.suit_at + _PROBES * corner.rank_size[0]])
    x, y = cv2.perspectiveTransform(probes[None], placement)[0].round().astype(int).T
    inside = (np.minimum(x, y) >= 0) & (np.maximum(x, y) < len(owners))
    seen = inside & (owners[y * inside, x * inside] <= owner)
    rank_seen, suit_seen = seen.reshape(2, -1).mean(axis=1)
    suit = SUITS.index(face.suit) if face.suit else -1
    row = [rank_at.real, rank_at.imag, suit_at.real, suit_at.imag, INDEX_RANKS.index(face.rank), suit]
    return [*row, rank_seen, suit_seen] if rank_seen or suit_seen else None
