"""The start of the demo clip, small and slow, and what can happen to its picture."""

from functools import cache
from itertools import islice

import cv2
import numpy as np

from referee.files.folders import demo_file
from referee.video.frame import Frame
from referee.video.opening import open_source

SECONDS, SIZE = 9, (864, 486)


@cache
def demo_frames():
    """At 15 frames a second."""
    with open_source(demo_file("mp4"), fast=True) as source:
        every_other = islice(source, 0, SECONDS * 30, 2)
        return [Frame(cv2.resize(each.picture, SIZE, interpolation=cv2.INTER_AREA), each.t) for each in every_other]


def quarter_within(picture, zoom):
    """Clockwise, in a picture that keeps its shape."""
    height, width = picture.shape[:2]
    matrix = cv2.getRotationMatrix2D(((width - 1) / 2, (height - 1) / 2), -90, zoom)
    return cv2.warpAffine(picture, matrix, (width, height))


TURNS = {
    "half": lambda picture: cv2.rotate(picture, cv2.ROTATE_180),
    "right": lambda picture: cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE),
    "left": lambda picture: cv2.rotate(picture, cv2.ROTATE_90_COUNTERCLOCKWISE),
    "mirrored": lambda picture: cv2.flip(picture, 1),
    "upside down": lambda picture: cv2.flip(picture, 0),
    "between bars": lambda picture: quarter_within(picture, picture.shape[0] / picture.shape[1]),
    "cropped": lambda picture: quarter_within(picture, 1),
}
SPOILT = {
    "bright": lambda picture: cv2.convertScaleAbs(picture, alpha=12),
    "dark": np.zeros_like,
    "blurred": lambda picture: cv2.resize(cv2.GaussianBlur(picture[::4, ::4], (0, 0), 3), picture.shape[1::-1]),
    "hidden": lambda picture: cv2.circle(picture.copy(), (SIZE[0] // 2, SIZE[1] // 2), 150, (40, 60, 90), -1),
}
