"""Scenes in Ultralytics' format: images/, labels/ and a data.yaml."""

import multiprocessing
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import yaml

from datasets.rng import Rng
from datasets.scenes import card_scenes, pile_scenes
from datasets.scenes.pile_scenes import CORNERS, COVERED, HIDDEN
from datasets.training.shards import Shards
from referee.files.atomic import save_bytes
from referee.rules.cards import DECK, JOKER, SUITS, Card
from referee.sight.labels import FACE_RANKS, INDEX_RANKS
from referee.video.frame import Image

Example = tuple[Image, list[list[float]]]
"""A picture, and the lines of its label file."""

CARDS = (*DECK, JOKER)
OUTLINE_VIEW, OUTLINE_PICTURE = 96, 160
"""Pile scenes lie in the middle of a black picture, since Ultralytics refuses a corner that is outside."""
CLEAR, DOUBTFUL = 2, 1
"""The visibility of a card's corners. A doubtful card is slightly covered or mostly hidden, and teaches nothing."""
JPEG = (cv2.IMWRITE_JPEG_QUALITY, 97, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444)


@dataclass(frozen=True)
class Labelling:
    """One way to label one kind of scene."""

    scenes: Callable[[Shards, int], list[np.ndarray]]
    example: Callable[[Image, np.ndarray, Rng], Example]
    names: Sequence[str]
    keypoints: Mapping[str, object] = field(default_factory=dict)
    """What the data.yaml of a pose model adds."""


def _index_keypoints(picture: Image, labels: np.ndarray, _rng: Rng) -> Example:
    return picture, [[0, *at.mean(axis=0), side, side, *at.ravel()] for _, at, side in _indices(picture, labels)]


def _index_boxes(picture: Image, labels: np.ndarray, _rng: Rng) -> Example:
    lines = []
    for row, at, side in _indices(picture, labels):
        if (card := _card(row, card_scenes.RANK, INDEX_RANKS)) in CARDS:
            lines.append([CARDS.index(card), *_box(np.vstack([at - side / 4, at + side / 4]))])
    return picture, lines


def _card_corners(picture: Image, labels: np.ndarray, rng: Rng) -> Example:
    side = OUTLINE_VIEW + rng.choice([0, 0, 8, 16])
    border, lines = (OUTLINE_PICTURE - side) // 2, []
    for _, corners, visibility in _uncovered(picture, labels):
        corners = (corners * side + border) / OUTLINE_PICTURE
        inside = corners.clip(0, 1)
        seen = [visibility if (inside == corners).all() else DOUBTFUL] * 4
        lines.append([0, *_box(corners), *np.column_stack([inside, seen]).ravel()])
    return np.pad(cv2.resize(picture, (side, side)), [(border, border), (border, border), (0, 0)]), lines


def _card_boxes(picture: Image, labels: np.ndarray, _rng: Rng) -> Example:
    lines = []
    for row, corners, visibility in _uncovered(picture, labels):
        if visibility == CLEAR and (card := _card(row, pile_scenes.RANK, FACE_RANKS)) in CARDS:
            lines.append([CARDS.index(card), *_box(corners)])
    return picture, lines


def _indices(picture: Image, labels: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    """Each legible one's row, its rank's and its suit's place, and the side of a square around it."""
    for row in labels[card_scenes.legible(labels)]:
        at = ((row[: card_scenes.RANK].reshape(2, 2) + 0.5) / len(picture)).clip(0, 1)
        yield row, at, 2 * float(np.linalg.norm(at[0] - at[1]))


def _uncovered(picture: Image, labels: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray, int]]:
    """Each such card's row, its corners and their visibility."""
    for row in labels[(labels[:, pile_scenes.RANK] >= 0) & (labels[:, COVERED] < 0.12) & (labels[:, HIDDEN] < 0.85)]:
        clear = row[COVERED] < 0.04 and row[HIDDEN] < 0.68
        yield row, (row[CORNERS].reshape(4, 2) + 0.5) / len(picture), CLEAR if clear else DOUBTFUL


def _card(row: np.ndarray, rank_column: int, ranks: Sequence[str]) -> Card:
    rank, suit = row[rank_column : rank_column + 2].astype(int)
    return Card(ranks[rank], SUITS[suit] if suit >= 0 else None)


def _box(places: np.ndarray) -> list[float]:
    """The centre and size of what they span of the picture."""
    low, high = places.min(axis=0).clip(0, 1), places.max(axis=0).clip(0, 1)
    return [*(low + high) / 2, *(high - low)]


def _card_scenes(shards: Shards, number: int) -> list[np.ndarray]:
    return shards.cards(number, Rng(number))


def _pose(points: Sequence[str], axes: int, sigma: float) -> dict[str, object]:
    """`sigma` is the miss that validation forgives, as a share of the box."""
    return {"kpt_shape": [len(points), axes], "kpt_names": {0: list(points)}, "kpt_oks_sigmas": [sigma] * len(points)}


LABELLINGS = {
    "index_detector": Labelling(_card_scenes, _index_keypoints, ["index"], _pose(["rank", "suit"], 2, 0.1)),
    "card_detector": Labelling(
        Shards.piles, _card_corners, ["card"], _pose(["top left", "top right", "bottom right", "bottom left"], 3, 0.05)
    ),
    "indices": Labelling(_card_scenes, _index_boxes, [str(card) for card in CARDS]),
    "cards": Labelling(Shards.piles, _card_boxes, [str(card) for card in CARDS]),
}


def write_dataset(labelling: Labelling, shards: Shards, count: int, folder: Path, workers: int = 0) -> Path:
    """Writes so many shards to train on and one to validate with, unless they are there. Gives the data.yaml."""
    val = _write_shards(labelling, replace(shards, prefix="val-", photos=()), folder, "val", [0])
    write = partial(_write_shards, labelling, shards, folder, "train")
    if workers:
        with ProcessPoolExecutor(workers, multiprocessing.get_context("fork")) as pool:
            shares = pool.map(write, [range(first, count, workers) for first in range(workers)])
            train = sorted(part for share in shares for part in share)
    else:
        train = write(range(count))
    return write_description(labelling, folder, train, val)


def _write_shards(labelling: Labelling, shards: Shards, folder: Path, split: str, numbers: Sequence[int]) -> list[str]:
    parts = [f"{split}/{shards.size}-{number}{shards.photos_stamp}" for number in numbers]
    for number, part in zip(numbers, parts, strict=True):
        if not (folder / "labels" / part / f"{shards.size - 1}.txt").exists():
            write_scenes(labelling, zip(*labelling.scenes(shards, number), strict=True), folder, part)
    return parts


def write_scenes(labelling: Labelling, scenes: Iterable[tuple[np.ndarray, ...]], folder: Path, part: str) -> None:
    """Into images/PART and labels/PART."""
    rng = Rng(part)
    for number, (scene, labels) in enumerate(scenes):
        picture, lines = labelling.example(scene, labels, rng)
        text = "".join(" ".join(f"{value:.5g}" for value in line) + "\n" for line in lines)
        save_bytes(folder / "images" / part / f"{number}.jpg", cv2.imencode(".jpg", picture, JPEG)[1].tobytes())
        save_bytes(folder / "labels" / part / f"{number}.txt", text.encode())


def write_description(labelling: Labelling, folder: Path, train: Sequence[str], val: Sequence[str]) -> Path:
    """The data.yaml for those parts. Its paths are relative, so the folder can be moved."""
    splits = {split: [f"images/{part}" for part in parts] for split, parts in (("train", train), ("val", val))}
    description = {**splits, "names": dict(enumerate(labelling.names)), **labelling.keypoints}
    save_bytes(folder / "data.yaml", yaml.safe_dump(description, sort_keys=False, default_flow_style=None).encode())
    return folder / "data.yaml"
