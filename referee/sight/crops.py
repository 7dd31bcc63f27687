"""Pictures cut and scaled as the networks take them."""

import cv2
import numpy as np

from referee.sight.labels import CROP_HEIGHT, CROP_STEP, CROP_WIDTH, FACE_CARD, FACE_HEIGHT, FACE_WIDTH
from referee.sight.sighting import Outline, Spot
from referee.sight.top_view import FROM_ABOVE, TopView
from referee.video.frame import Image

MOST_GAIN = 5.0
"""A dim picture is brightened up to so many times. Beyond that there is only noise to find."""
FACE_CORNERS = Outline.around(
    complex(FACE_WIDTH - 1, FACE_HEIGHT - 1) / 2, FACE_CARD[0] / 2, FACE_CARD[1] / 2 * 1j
).corners
"""Where a card lies in the card classifier's crop."""


def gain(picture: Image) -> float:
    """The factor that brings the picture's brightest part up to 1."""
    sample = picture[2::5, 2::5, 1:].ravel()
    rank = len(sample) * 99 // 100
    return 1 / max(float(np.partition(sample, rank)[rank]), 255 / MOST_GAIN)


def planes(picture: Image) -> np.ndarray:
    """The picture with its channels first, and its values from 0 to about 1."""
    return np.multiply(picture.transpose(2, 0, 1), np.float32(gain(picture)), dtype=np.float32, order="C")


def crop_to_picture(rank_at: complex, suit_at: complex) -> tuple[complex, complex]:
    """`turn` and `origin` such that a point z of an index's upright crop lies at `origin + turn * z`."""
    turn = (suit_at - rank_at) / (CROP_STEP * 1j)
    return turn, (rank_at + suit_at) / 2 - turn * complex(CROP_WIDTH - 1, CROP_HEIGHT - 1) / 2


def index_crop(picture: Image, rank_at: complex, suit_at: complex) -> Image:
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


def points(places: np.ndarray) -> np.ndarray:
    """Complex places as OpenCV takes them."""
    return np.ascontiguousarray(places, np.complex64).view(np.float32).reshape(-1, 2)


def face_crop(picture: Image, corners: np.ndarray, zoom: int = 1) -> Image:
    """The card straightened, with a little of its surroundings, at `zoom` times the card classifier's size."""
    to_crop = cv2.getPerspectiveTransform(points(corners), points((FACE_CORNERS + 0.5 + 0.5j) * zoom - 0.5 - 0.5j))
    return cv2.warpPerspective(picture, to_crop, (FACE_WIDTH * zoom, FACE_HEIGHT * zoom))


def scaled_region(
    picture: Image, corner: complex, scale: float, width: int, height: int, top: TopView = FROM_ABOVE
) -> Image:
    """Crops that many pixels of the top view from `corner` on. They are black beyond the picture's edge."""
    oversample = 1 if scale > 0.55 else 2 if scale > 0.18 or top.matrix is not None else 4
    zoom = scale * oversample
    origin = corner + (1 + 1j) * (0.5 / zoom - 0.5)
    matrix = np.array([[1 / zoom, 0, origin.real], [0, 1 / zoom, origin.imag]])
    # Samples two pixels apart or more are averaged below, so blending each first would double the time for little.
    flags = (cv2.INTER_NEAREST if oversample > 1 and zoom <= 0.5 else cv2.INTER_LINEAR) | cv2.WARP_INVERSE_MAP
    size = width * oversample, height * oversample
    if top.matrix is None:
        region = cv2.warpAffine(picture, matrix, size, flags=flags)
    else:
        region = cv2.warpPerspective(picture, top.inverse @ np.vstack([matrix, (0, 0, 1)]), size, flags=flags)
    return resized(region, width, height) if oversample > 1 else region


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))


def resized(picture: Image, width: int, height: int) -> Image:
    """Halves by averaging while it can, which doesn't alias and is far quicker than one INTER_AREA step."""
    while picture.shape[1] >= 1.9 * width and picture.shape[0] >= 1.9 * height:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return cv2.resize(picture, (width, height))


def softmax(logits: np.ndarray, axis: int) -> np.ndarray:
    raised = np.exp(logits - logits.max(axis, keepdims=True))
    return np.asarray(raised / raised.sum(axis, keepdims=True))


def likeness(picture: Image, spot: Spot) -> np.ndarray:
    """The index's pixels, free of brightness and contrast: the product of two is 1 when they are the same."""
    crop = index_crop(picture, spot.rank_at, spot.suit_at)[4:-4, 8:-8, 1]
    pattern = cv2.resize(crop, None, fx=0.5, fy=0.5).astype(np.float32).ravel()
    pattern -= pattern.mean()
    return np.asarray(pattern / (np.linalg.norm(pattern) + 1e-6))
