"""Lets a stock detection model name an outlined card."""

from dataclasses import replace

import cv2
import numpy as np

from referee.rules.cards import SUITS
from referee.sight.card_classifier import MIRRORED
from referee.sight.crops import points
from referee.sight.sighting import CARD_ASPECT, CARD_RANKS, Face, Outline, Reading
from referee.sight.top_view import FROM_ABOVE, TopView
from referee.sight.yolo import GREY, YoloModel
from referee.video.frame import Image

CARD_SHARE = 0.37
"""A card's width as a share of the model's input, as it is in the usual training pictures."""
RIM, MARGIN = 0.03, 0.15
"""Card widths of table that are kept around the outline, which may be a little off, and of grey around those."""
DOUBT = 0.002
"""All other names share this weight against the squared score: a lone 0.5 gives 0.99, and a lone 0.05 a half."""


def named_by(model: YoloModel, picture: Image, face: Face, mirrored: bool = False, top: TopView = FROM_ABOVE) -> Face:
    """The model sees the card alone and upright, so every box is this card's, be it round an index or all of it."""
    corners = face.outline.corners[MIRRORED] if mirrored else face.outline.corners
    alone = _alone(picture, top.to_picture(corners), face.outline.width)
    votes = np.zeros((len(CARD_RANKS), len(SUITS)), np.float32)
    for detection in model.detect(alone, CARD_SHARE * min(model.size) / face.outline.width):
        for card, score in detection.scores.items():
            suits = np.array([card.suit in (suit, None) for suit in SUITS])
            votes[CARD_RANKS.index(str(card.rank))] += score**2 * suits / suits.sum()
    odds = votes + DOUBT / votes.size
    reading = Reading(odds.sum(axis=1) / odds.sum(), odds.sum(axis=0) / odds.sum())
    return replace(face, whole=reading, by_index=reading if votes.any() else None, reading=reading)


def _alone(picture: Image, corners: np.ndarray, width: float) -> Image:
    """The card straightened, at its own size, on grey."""
    size = round(width * (1 + 2 * RIM)) + 1, round(width * (CARD_ASPECT + 2 * RIM)) + 1
    upright = Outline.around(complex(size[0] - 1, size[1] - 1) / 2, width / 2, CARD_ASPECT * width / 2 * 1j)
    card = cv2.warpPerspective(picture, cv2.getPerspectiveTransform(points(corners), points(upright.corners)), size)
    margin = round(MARGIN * width)
    return cv2.copyMakeBorder(card, margin, margin, margin, margin, cv2.BORDER_CONSTANT, value=GREY)
