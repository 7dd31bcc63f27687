"""Tells table, cards and arms apart in a wide view, and gathers the arms' cells into hands."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from referee.sight import labels
from referee.sight.crops import planes, resized, scaled_region, sigmoid, softmax
from referee.sight.labels import SEGMENTER_SIZE, SEGMENTER_STRIDE, Surface
from referee.sight.network import Network
from referee.sight.sighting import Box, Hand, Segmentation
from referee.sight.top_view import FROM_ABOVE, Plane, TopView
from referee.video.frame import Image

SECTORS = np.exp(2j * np.pi * np.arange(labels.BEARINGS) / labels.BEARINGS)
SAME_ARM = np.cos(np.radians(24))
"""Cells whose bearings agree this well may be one arm. Neighbours at a table of eight are 45° apart."""
LEAST_ARM = 0.06
"""A hand is reported only if this much of its arm is in view, in square hand lengths: about two fingers."""
MOST_VOTERS = 120
HAND_HEIGHT = 0.09
"""Hand lengths from the table to the middle of a hand that lies on the pile."""


class Segmenter:
    def __init__(self, models: Path | None = None) -> None:
        self._network = Network("segmenter", models, channels=labels.SEGMENTER_CHANNELS)

    def segment(self, small: Image, view: Box, top: TopView = FROM_ABOVE) -> Segmentation:
        """`small` is what `view_of` gave for that view."""
        cells = self._network(planes(small)[None])[0][0]
        surfaces = cells[labels.SURFACE].argmax(axis=0).astype(np.uint8)
        zoom = view.width / SEGMENTER_SIZE
        sizes = np.exp(np.clip(cells[labels.SIZE], -3, 3)) * labels.SIZE_UNIT * zoom
        on_faces = sizes[surfaces == Surface.FACE]
        card_width = float(np.sort(on_faces)[len(on_faces) // 2]) if len(on_faces) > 8 else None
        y, x = np.nonzero(surfaces == Surface.ARM)
        places = complex(view.left, view.top) + (x + 0.5 + (y + 0.5) * 1j) * SEGMENTER_STRIDE * zoom
        hands = _hands(cells[:, y, x], places, sizes[y, x], zoom)
        if top.plane.stretch:
            hands = tuple(replace(hand, palm=hand.palm - _parallax(hand, top.plane)) for hand in hands)
        return Segmentation(view, surfaces, cell_colours(small), hands, card_width, top)


def _parallax(hand: Hand, plane: Plane) -> complex:
    """The back of a hand is above the table, so it is seen beyond the place that it covers."""
    return HAND_HEIGHT * hand.length * plane.lean


def cell_colours(small: Image) -> Image:
    return resized(small, SEGMENTER_SIZE // SEGMENTER_STRIDE, SEGMENTER_SIZE // SEGMENTER_STRIDE)


def view_of(picture: Image, view: Box, top: TopView = FROM_ABOVE) -> Image:
    """That square of the top view at the segmenter's size, black where it reaches past the picture's edge."""
    if top.matrix is not None:
        corner = complex(view.left, view.top)
        return scaled_region(picture, corner, SEGMENTER_SIZE / view.width, SEGMENTER_SIZE, SEGMENTER_SIZE, top)
    part = view.within(Box(0, 0, picture.shape[1], picture.shape[0]))
    scale = SEGMENTER_SIZE / view.width
    left, right = (round((edge - view.left) * scale) for edge in (part.left, part.right))
    upper, lower = (round((edge - view.top) * scale) for edge in (part.top, part.bottom))
    seen = picture[round(part.top) : round(part.bottom), round(part.left) : round(part.right)]
    if scale < 1 / 2.5:  # sixteen samples for a pixel are enough, and a third of the work of averaging them all
        seen = cv2.resize(seen, (2 * (right - left), 2 * (lower - upper)))
    small = resized(seen, right - left, lower - upper)
    return cv2.copyMakeBorder(small, upper, SEGMENTER_SIZE - lower, left, SEGMENTER_SIZE - right, cv2.BORDER_CONSTANT)


def _hands(said: np.ndarray, places: np.ndarray, lengths: np.ndarray, zoom: float) -> tuple[Hand, ...]:
    """Each cell votes for a palm and a bearing. A hand is a crowd of votes that agree."""
    if not len(places):
        return ()
    unit, cell_area = labels.PALM_UNIT * zoom, (SEGMENTER_STRIDE * zoom) ** 2
    palms = places + (said[labels.TO_PALM][0] + 1j * said[labels.TO_PALM][1]) * unit
    spreads = np.exp(np.clip(said[labels.PALM_SPREAD], -3, 3)) * unit
    bearings = SECTORS @ softmax(said[labels.BEARING], 0)
    clarity = np.abs(bearings)  # low at the border of two arms, where the votes are a blend
    bearings /= clarity + 1e-6
    covered = sigmoid(said[labels.COVERED])
    weights = clarity**6 / (spreads**2 + zoom**2)

    def agreeing(palm: np.ndarray, bearing: np.ndarray, among: np.ndarray, slack: float) -> np.ndarray:
        near = np.abs(palms[among] - palm) < slack * (0.22 * lengths[among] + 1.5 * spreads[among])
        return np.asarray(near & ((bearings[among] * np.conj(bearing)).real > 1 - slack * (1 - SAME_ARM)))

    hands, free = [], np.argsort(-weights)
    for _ in range(10):
        if len(free) < 4:
            break
        voters = free[:: len(free) // MOST_VOTERS + 1]
        support = agreeing(palms[voters, None], bearings[voters, None], voters, 0.6) @ weights[voters]
        seed = voters[support.argmax()]
        palm, bearing = palms[seed], bearings[seed]
        for _ in range(2):
            own = np.append(free[agreeing(palm, bearing, free, 1)], seed)
            shares = weights[own] / weights[own].sum()
            palm, bearing = shares @ palms[own], shares @ bearings[own]
            bearing /= abs(bearing)
        length = float(shares @ lengths[own])
        if (clarity[own] > 0.75).sum() * cell_area > LEAST_ARM * length**2:
            spread, under = float(shares @ spreads[own]), float(shares @ covered[own])
            hands.append(Hand(complex(palm), spread, complex(bearing), length, under, places[own]))
        free = free[~agreeing(palm, bearing, free, 1.5) & (free != seed)]
    return tuple(hands)
