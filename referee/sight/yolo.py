"""The edge of a stock Ultralytics detection model: pictures go in, and boxes with card names come out.

The ONNX export may be of fixed or dynamic size, fp16 or fp32, and raw, end to end or with `nms=True`. Classes that are
no cards are ignored. The shipped networks still follow the top card, and show it to this model straightened and alone.
"""

import ast
import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from referee.errors import UnusableInput
from referee.rules.cards import RANKS, Card
from referee.rules.spelling import quoted
from referee.sight.checkpoint import exported
from referee.sight.class_names import class_card
from referee.sight.crops import resized
from referee.sight.network import model_bytes, open_session
from referee.sight.sighting import Box
from referee.video.frame import Image

GREY = (114, 114, 114)
"""What Ultralytics pads its pictures with."""
USUAL_SIZE, LARGEST_SIZE = 640, 2048
"""Pixels along the input's sides."""
FAINTEST = 0.03
SAME_BOX = 0.6
"""The intersection over union from which two boxes hold one thing."""
MOST_DETECTIONS = 300


@dataclass(frozen=True)
class Detection:
    """An index or a whole card, whichever the model boxes."""

    box: Box
    scores: dict[Card, float]
    """The score of each name that the model gives the box, the best first."""


class YoloModel:
    def __init__(self, path: Path) -> None:
        """Takes an ONNX export, or a `.pt` file where Ultralytics is installed."""
        content = model_bytes(exported(path) if path.suffix.lower() == ".pt" else path)
        self._session = open_session(content, path, threads=0)
        about = self._session.get_modelmeta().custom_metadata_map
        try:
            if about.get("task", "detect") != "detect":
                raise ValueError(f"its task is {quoted(about['task'])}, and not 'detect'")
            names = _names(about)
            self._classes, self._cards = len(names), _cards(names)
            self._in_shares = about.get("head") == "RTDETRDecoder"
            self._read_input(about)
            self.detect(np.full((*self.size, 3), GREY, np.uint8))
        except Exception as error:  # ONNX Runtime's errors, and those of odd metadata, share no base class
            why = " ".join(str(error).split())
            raise UnusableInput(f"{path} is no Ultralytics model that detects cards: {why}") from error

    def _read_input(self, about: dict[str, str]) -> None:
        self._input = self._session.get_inputs()[0]
        batch, _, *sides = self._input.shape
        self._batch = batch if isinstance(batch, int) else 1
        self._fixed = all(isinstance(side, int) for side in sides)
        self._stride = int(about.get("stride", 32))
        height, width = np.broadcast_to(sides if self._fixed else ast.literal_eval(about.get("imgsz", "0")), 2)
        self.size = (int(height) or USUAL_SIZE, int(width) or USUAL_SIZE)
        """The height and width of the pictures that it was made for."""
        if max(self.size) > LARGEST_SIZE:
            raise ValueError(f"its pictures are larger than the limit of {LARGEST_SIZE} pixels")

    def detect(self, picture: Image, scale: float | None = None) -> list[Detection]:
        """Finds the boxes, the surest first. The picture is scaled by `scale`, but never beyond the model's input."""
        sides = np.array(picture.shape[:2])
        scale = min(scale or math.inf, *(self.size / sides))
        inner = np.maximum(1, (sides * scale).round()).astype(int)
        outer = np.array(self.size) if self._fixed or self._in_shares else -(-inner // self._stride) * self._stride
        (top, left), (bottom, right) = (outer - inner) // 2, (outer - inner + 1) // 2
        small = resized(picture, inner[1], inner[0])
        boxed = cv2.copyMakeBorder(small, top, bottom, left, right, cv2.BORDER_CONSTANT, value=GREY)
        batch = cv2.dnn.blobFromImages([boxed] * self._batch, 1 / 255, swapRB=True)
        batch = batch.astype(np.float16) if self._input.type == "tensor(float16)" else batch
        boxes, scores, classes = self._candidates(self._session.run(None, {self._input.name: batch})[0][0])
        wanted = (scores > FAINTEST) & np.isin(classes, list(self._cards)) & np.isfinite(boxes).all(axis=1)
        boxes = (boxes[wanted] - [left, top, left, top]) / scale
        return _merged(boxes, scores[wanted], [self._cards[int(number)] for number in classes[wanted]])

    def _candidates(self, output: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each candidate's left, top, right and bottom in the input's pixels, its score and its class."""
        output = output.astype(np.float32)
        if output.ndim == 2 and output.shape[1] == 6:  # end to end, or with nms=True: a row for each box
            boxes = _edges(output[:, :4]) * np.tile(self.size[::-1], 2) if self._in_shares else output[:, :4]
            return boxes, output[:, 4], output[:, 5].round()
        if output.ndim == 2 and len(output) == 4 + self._classes:  # raw: a column for each anchor
            classes, anchors = np.nonzero(output[4:] > FAINTEST)
            return _edges(output[:4, anchors].T), output[4 + classes, anchors], classes
        raise ValueError(f"its output is {(1, *output.shape)}, and neither (1, {4 + self._classes}, N) nor (1, N, 6)")


def _names(about: dict[str, str]) -> dict[int, str]:
    if "names" not in about:
        raise ValueError("its metadata names no classes; export it with yolo export format=onnx")
    names = ast.literal_eval(about["names"])
    numbered = names.items() if isinstance(names, dict) else enumerate(names)
    return {int(number): str(name) for number, name in numbered}


def _cards(names: dict[int, str]) -> dict[int, Card]:
    """The classes that are cards. Bare ranks count only if the courts are there, or any numbered class would."""
    cards = {number: card for number, name in names.items() if (card := class_card(name))}
    if not all(Card(rank, None) in cards.values() for rank in RANKS):
        cards = {number: card for number, card in cards.items() if card.suit or card.rank not in RANKS}
    if not cards:
        some = ", ".join(map(quoted, list(names.values())[:3]))
        raise ValueError(f"none of its classes ({some}) is a card name, such as 10H or 'ten of hearts'")
    return cards


def _edges(boxes: np.ndarray) -> np.ndarray:
    """Turns boxes that are given by centre and size into their four edges."""
    return np.hstack([boxes[:, :2] - boxes[:, 2:] / 2, boxes[:, :2] + boxes[:, 2:] / 2])


def _merged(boxes: np.ndarray, scores: np.ndarray, cards: list[Card]) -> list[Detection]:
    """Non-maximum suppression that keeps the other names which a box was given."""
    areas, left = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1), np.argsort(-scores, kind="stable")
    detections: list[Detection] = []
    while len(left) and len(detections) < MOST_DETECTIONS:
        best = left[0]
        sides = np.minimum(boxes[left, 2:], boxes[best, 2:]) - np.maximum(boxes[left, :2], boxes[best, :2])
        shared = sides.clip(0).prod(axis=1)
        same = (shared > SAME_BOX * (areas[left] + areas[best] - shared)) | (left == best)
        named: dict[Card, float] = {}
        for each in left[same]:
            named.setdefault(cards[each], float(scores[each]))
        detections.append(Detection(Box(*boxes[best].tolist()), named))
        left = left[~same]
    return detections
