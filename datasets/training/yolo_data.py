"""Scenes in Ultralytics' format: images/, labels/ and a data.yaml."""

import multiprocessing
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import yaml

from datasets.rng import Rng
from datasets.scenes import card_scenes, pile_scenes
from datasets.training.shards import Shards
from referee.files.atomic import save_bytes
from referee.rules.cards import DECK, JOKER, SUITS, Card
from referee.sight.labels import FACE_RANKS, INDEX_RANKS
from referee.video.frame import Image

Example = tuple[Image, list[list[float]]]
"""A picture, and the lines of its label file."""

CARDS = (*DECK, JOKER)
JPEG = (cv2.IMWRITE_JPEG_QUALITY, 97, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444)


@dataclass(frozen=True)
class Labelling:
    """One way to label one kind of scene."""

    scenes: Callable[[Shards, int, Rng], list[np.ndarray]]
    example: Callable[[Image, np.ndarray], Example]
    names: Sequence[str]


def _index_boxes(picture: Image, labels: np.ndarray) -> Example:
    lines = []
    for row, at, side in _indices(picture, labels):
        if (card := _card(row, card_scenes.RANK, INDEX_RANKS)) in CARDS:
            lines.append([CARDS.index(card), *_box(np.vstack([at - side / 4, at + side / 4]))])
    return picture, lines


def _card_boxes(picture: Image, labels: np.ndarray) -> Example:
    lines = []
    for row in labels[pile_scenes.in_clear_view(labels)]:
        corners = (row[pile_scenes.CORNERS].reshape(4, 2) + 0.5) / len(picture)
        if (card := _card(row, pile_scenes.RANK, FACE_RANKS)) in CARDS:
            lines.append([CARDS.index(card), *_box(corners)])
    return picture, lines


def _indices(picture: Image, labels: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    """Each legible one's row, its rank's and its suit's place, and the side of a square around it."""
    for row in labels[card_scenes.legible(labels)]:
        at = ((row[: card_scenes.RANK].reshape(2, 2) + 0.5) / len(picture)).clip(0, 1)
        yield row, at, 2 * float(np.linalg.norm(at[0] - at[1]))


def _card(row: np.ndarray, rank_column: int, ranks: Sequence[str]) -> Card:
    rank, suit = row[rank_column : rank_column + 2].astype(int)
    return Card(ranks[rank], SUITS[suit] if suit >= 0 else None)


def _box(places: np.ndarray) -> list[float]:
    """The centre and size of what they span of the picture."""
    low, high = places.min(axis=0).clip(0, 1), places.max(axis=0).clip(0, 1)
    return [*(low + high) / 2, *(high - low)]


LABELLINGS = {
    "indices": Labelling(Shards.cards, _index_boxes, [str(card) for card in CARDS]),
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
            write_scenes(labelling, zip(*labelling.scenes(shards, number, Rng(number)), strict=True), folder, part)
    return parts


def write_scenes(labelling: Labelling, scenes: Iterable[tuple[np.ndarray, ...]], folder: Path, part: str) -> None:
    """Into images/PART and labels/PART."""
    for number, (scene, labels) in enumerate(scenes):
        picture, lines = labelling.example(scene, labels)
        text = "".join(" ".join(f"{value:.5g}" for value in line) + "\n" for line in lines)
        save_bytes(folder / "images" / part / f"{number}.jpg", cv2.imencode(".jpg", picture, JPEG)[1].tobytes())
        save_bytes(folder / "labels" / part / f"{number}.txt", text.encode())


def write_description(labelling: Labelling, folder: Path, train: Sequence[str], val: Sequence[str]) -> Path:
    """The data.yaml for those parts. Its paths are relative, so the folder can be moved."""
    splits = {split: [f"images/{part}" for part in parts] for split, parts in (("train", train), ("val", val))}
    description = {**splits, "names": dict(enumerate(labelling.names))}
    save_bytes(folder / "data.yaml", yaml.safe_dump(description, sort_keys=False, default_flow_style=None).encode())
    return folder / "data.yaml"
