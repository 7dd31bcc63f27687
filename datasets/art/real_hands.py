"""Real frames with masks of their hands: the hands cut out, and the clutter that lies around them."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from datasets.art.hands import HAND_HEIGHT, WIDTH, WRIST, Cutout
from referee.video.frame import Image
from referee.video.photos import read_photo

HELD_OUT_VIDEOS = "CARDS_OFFICE"
"""The hands of the videos whose names begin so are only measured on."""
HAND_AREA = 12_500
"""Square pixels of a cut-out hand. Its length in a frame says little, since it is foreshortened."""
LEAST_AREA = 1000
PATCH = 128


@dataclass(frozen=True)
class RealFrames:
    hands: list[Cutout]
    clutter: list[Image]
    """Squares with no hand, arm or card in them."""


def real_frames(folder: Path, held_out: bool) -> RealFrames:
    frames = RealFrames([], [])
    for labels in sorted(folder.glob("*/labels.jsonl")):
        for row in map(json.loads, labels.read_text().splitlines()):
            video = row.get("video", "")
            if "mask" not in row or video.startswith(HELD_OUT_VIDEOS) != held_out:
                continue
            picture, mask = (read_photo(labels.with_name(row[key])) for key in ("file", "mask"))
            cutouts = (_cutout(picture, mask[..., 0] == hand["value"], hand) for hand in row["hands"])
            frames.hands.extend(filter(None, cutouts))
            if video and not video.startswith("CARDS"):
                frames.clutter.extend(_clutter(picture, row["hands"]))
    return frames


def _cutout(picture: Image, mask: Image, hand: dict[str, Any]) -> Cutout | None:
    y, x = np.nonzero(mask)
    whole = len(x) > LEAST_AREA and not (mask[[1, -2]].any() or mask[:, [1, -2]].any())
    if not whole or "landmarks" not in hand or cv2.connectedComponents(mask.astype(np.uint8))[0] != 2:
        return None
    places = x + 1j * y
    up = places.mean() - complex(*hand["landmarks"][0])
    upright = (places - places.mean()) / (up / abs(up))
    at_wrist = (upright.real < np.quantile(upright.real, 0.1)) & (upright.real > np.quantile(upright.real, 0.02))
    wrist = places[at_wrist].mean()
    turn = cv2.getRotationMatrix2D(
        (wrist.real, wrist.imag), math.degrees(math.atan2(up.real, -up.imag)), math.sqrt(HAND_AREA / len(x))
    )
    turn[:, 2] += (WRIST[0] - wrist.real, WRIST[1] - 22 - wrist.imag)
    alpha = cv2.GaussianBlur(cv2.erode(mask.astype(np.uint8) * 255, np.ones((2, 2), np.uint8)), (3, 3), 0)
    picture, alpha = (cv2.warpAffine(layer, turn, (WIDTH, HAND_HEIGHT)) for layer in (picture, alpha))
    return Cutout(picture, alpha, flat=bool(np.nonzero(alpha)[0].min() < WRIST[1] - 185))


def _clutter(picture: Image, hands: list[dict[str, Any]]) -> Iterator[Image]:
    """The masks stop at the wrist, so all that lies between a hand and its owner is left out."""
    taken = np.zeros(picture.shape[:2], bool)
    for hand in hands:
        left, top, right, bottom = hand["box"]
        rows = slice(max(0, top - 8), None) if hand["who"].startswith("my") else slice(0, bottom + 8)
        taken[rows, max(0, left - 50) : right + 50] = True
    corners = [(x, y) for y in range(len(picture) - PATCH, 0, -48) for x in range(0, picture.shape[1] - PATCH, 64)]
    free = [(x, y) for x, y in corners if not taken[y : y + PATCH, x : x + PATCH].any()]
    patches = [picture[y : y + PATCH, x : x + PATCH].copy() for x, y in free]
    yield from sorted(patches, key=lambda patch: -cv2.Laplacian(patch, cv2.CV_16S).std())[:4:2]
