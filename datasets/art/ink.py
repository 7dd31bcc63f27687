"""Shapes as masks (255 is ink), and printing them on a picture."""

import cv2
import numpy as np

from datasets.rng import Colour
from referee.video.frame import Image

Ink = Image


def trimmed(ink: Ink) -> Ink:
    x, y, w, h = cv2.boundingRect((ink > 96).astype(np.uint8))
    return ink[y : y + h, x : x + w] if w else ink


def fitted(ink: Ink, width: float, height: float) -> Ink:
    return cv2.resize(ink, (max(1, round(width)), max(1, round(height))), interpolation=cv2.INTER_AREA)


def bolder(ink: Ink, pixels: int) -> Ink:
    """Ink that has spread by so many pixels."""
    if pixels <= 0:
        return ink
    round_nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (pixels + 1, pixels + 1))
    return trimmed(cv2.dilate(np.pad(ink, pixels), round_nib))


def stamp(picture: Image, ink: Ink, x: float, y: float, colour: Colour) -> None:
    """Prints the shape centred on (x, y), as far as it fits."""
    left, top = round(x - ink.shape[1] / 2), round(y - ink.shape[0] / 2)
    paper = picture[max(0, top) : max(0, top + ink.shape[0]), max(0, left) : max(0, left + ink.shape[1])]
    cover = ink[max(0, -top) :, max(0, -left) :][: paper.shape[0], : paper.shape[1], None] * np.float32(1 / 255)
    if paper.size:
        paper[:] = paper + cover * (np.array(colour, np.float32) - paper)


def plain(width: int, height: int, colour: Colour) -> Image:
    picture = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(picture, (0, 0), (width, height), colour, -1)
    return picture
