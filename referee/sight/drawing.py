"""Draws what was found on a photo."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

import cv2
import numpy as np

from referee.errors import UnusableInput
from referee.sight.photo import SeenCard
from referee.video.frame import Image

GREEN, BLACK = (90, 220, 60), (0, 0, 0)
FRAME = np.array([-1.05 - 0.55j, 1.05 - 0.55j, 1.05 + 0.55j, -1.05 + 0.55j])
"""An index's outline, in steps along and across it."""


def drawn(picture: Image, seen: Sequence[SeenCard]) -> Image:
    picture = picture.copy()
    for each in seen:
        frames = [(spot.at + spot.down * FRAME, spot.step) for spot in each.spots]
        for outline, step in [(each.outline.corners, each.outline.width / 6)] if each.outline else frames:
            size = max(0.45, step / 32)
            points = np.column_stack([outline.real, outline.imag]).round().astype(np.int32)
            cv2.polylines(picture, [points], True, GREEN, round(2 * size), cv2.LINE_AA)
            (width, height), _ = cv2.getTextSize(str(each.card), cv2.FONT_HERSHEY_SIMPLEX, size, 1)
            x, y = max(0, round(outline.real.mean() - width / 2)), max(height + 3, int(points[:, 1].min()) - 4)
            cv2.rectangle(picture, (x - 2, y - height - 3), (x + width + 2, y + 3), GREEN, -1)
            cv2.putText(picture, str(each.card), (x, y), cv2.FONT_HERSHEY_SIMPLEX, size, BLACK, 1, cv2.LINE_AA)
    return picture


def save_drawing(picture: Image, seen: Sequence[SeenCard], folder: Path, stem: str) -> Path:
    """Writes STEM.cards.jpg, with a number in the name rather than over a file that is there."""
    names = (f"{stem}.cards{f'-{n}' if n > 1 else ''}.jpg" for n in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = next(folder / name for name in names if not (folder / name).exists())
        path.write_bytes(cv2.imencode(".jpg", drawn(picture, seen))[1].tobytes())
    except OSError as error:
        raise UnusableInput(f"can't write a drawing to {folder}: {error.strerror}") from error
    return path
