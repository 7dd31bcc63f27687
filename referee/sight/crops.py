"""Pictures cut and scaled as the networks take them."""

import cv2
import numpy as np

from referee.sight.labels import CROP_HEIGHT, CROP_STEP, CROP_WIDTH
from referee.sight.sighting import Spot
from referee.video.frame import Picture

MOST_GAIN = 5.0
"""A dim picture is brightened up to so many times. Beyond that there is only noise to find."""


def planes(picture: Picture) -> Picture:
    """Channels first, from 0 to about 1, with the brightest part brought up to white."""
    sample = picture[2::5, 2::5, 1:].ravel()
    rank = len(sample) * 99 // 100
    bright = max(float(np.partition(sample, rank)[rank]), 255 / MOST_GAIN)
    return np.multiply(picture.transpose(2, 0, 1), np.float32(1 / bright), dtype=np.float32, order="C")


def crop_to_picture(rank_at: complex, suit_at: complex) -> tuple[complex, complex]:
    """`turn` and `origin` such that a point z of an index's upright crop lies at `origin + turn * z`."""
    turn = (suit_at - rank_at) / (CROP_STEP * 1j)
    return turn, (rank_at + suit_at) / 2 - turn * complex(CROP_WIDTH - 1, CROP_HEIGHT - 1) / 2


def index_crop(picture: Picture, rank_at: complex, suit_at: complex) -> Picture:
    """The index upright, with its surroundings. Points are x + yj in the picture's pixels."""
    turn, origin = crop_to_picture(rank_at, suit_at)
    oversample = max(1, min(6, round(abs(turn) + 0.2)))  # or thin strokes would alias away
    turn /= oversample
    origin -= turn * (1 + 1j) * (oversample - 1) / 2
    matrix = np.array([[turn.real, -turn.imag, origin.real], [turn.imag, turn.real, origin.imag]])
    size = (CROP_WIDTH * oversample, CROP_HEIGHT * oversample)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(picture, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return crop if oversample == 1 else cv2.resize(crop, (CROP_WIDTH, CROP_HEIGHT), interpolation=cv2.INTER_AREA)


def resized(picture: Picture, width: int, height: int) -> Picture:
    """Halves by averaging while it can, which doesn't alias and is far quicker than one INTER_AREA step."""
    while picture.shape[1] >= 1.9 * width and picture.shape[0] >= 1.9 * height:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return cv2.resize(picture, (width, height))


def softmax(logits: Picture, axis: int) -> Picture:
    raised = np.exp(logits - logits.max(axis, keepdims=True))
    return np.asarray(raised / raised.sum(axis, keepdims=True))


def likeness(picture: Picture, spot: Spot) -> Picture:
    """The index's pixels, free of brightness and contrast: the product of two is 1 when they are the same."""
    crop = index_crop(picture, spot.rank_at, spot.suit_at)[4:-4, 8:-8, 1]
    pattern = cv2.resize(crop, None, fx=0.5, fy=0.5).astype(np.float32).ravel()
    pattern -= pattern.mean()
    return np.asarray(pattern / (np.linalg.norm(pattern) + 1e-6))
