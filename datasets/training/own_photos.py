"""Real photos as extra data: finds the labelled cards' indices, and cuts training scenes around them."""

import cmath
import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import yaml

from datasets.rng import Rng
from datasets.scenes.camera import photograph
from datasets.scenes.canvas import placed, project
from datasets.scenes.card_scenes import MOST_INDICES, SIZE, STEPS
from referee.errors import UnusableInput
from referee.files.text import LARGEST_PLAYS, open_file, read_lines
from referee.rules.cards import SUITS, Card, spelled_card
from referee.sight.class_names import class_card
from referee.sight.index_classifier import IndexClassifier
from referee.sight.index_detector import IndexDetector
from referee.sight.labels import INDEX_RANKS
from referee.sight.photo import indices_in
from referee.sight.sighting import NAMED_RANKS, Box, Index, Spot
from referee.video.frame import Image
from referee.video.photos import read_photo

PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".bmp")
MOST_PHOTOS = 5000
KEPT_STEP = 26
"""Photos are kept in memory shrunk to this index step, in pixels."""

Label = tuple[Card, Box | None]
"""A card, and where it is as fractions of the photo, if that is known."""


@dataclass(frozen=True)
class OwnPhoto:
    picture: Image
    indices: list[tuple[Card, Spot]]


def own_photos(folder: Path) -> list[OwnPhoto]:
    """Reads a folder in YOLO format, or one with a labels.jsonl that names the cards in each file."""
    labelled = list(_named(folder) if (folder / "labels.jsonl").is_file() else _boxed(folder))
    if not 0 < len(labelled) <= MOST_PHOTOS:
        raise UnusableInput(f"{folder} must hold 1 to {MOST_PHOTOS} labelled photos, and holds {len(labelled)}")
    index_detector, index_classifier, photos = IndexDetector(), IndexClassifier(), []
    for path, labels in labelled:
        picture = read_photo(path)
        if indices := _located(
            picture, labels, indices_in(picture, index_detector, index_classifier), index_classifier
        ):
            shrink = min(1, KEPT_STEP / min(spot.step for _, spot in indices))
            picture = cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
            moved = [(card, Spot(spot.rank_at * shrink, spot.suit_at * shrink)) for card, spot in indices]
            photos.append(OwnPhoto(picture, moved))
    print(f"{folder}: {sum(len(p.indices) for p in photos)} indices in {len(photos)} of {len(labelled)} photos")
    return photos


def own_scene(photo: OwnPhoto, rng: Rng) -> tuple[Image, np.ndarray]:
    """A part of the photo at any angle and size, labelled as `card_scene` labels its own."""
    spot = rng.choice(photo.indices)[1]
    step = rng.scale(STEPS[0], max(STEPS[0] + 1, min(STEPS[1], spot.step * 1.2)))
    at, scale = complex(rng.uniform(-0.3, 1.3), rng.uniform(-0.3, 1.3)) * SIZE, step / spot.step
    view = placed((spot.at.real, spot.at.imag), at, rng.uniform(0, math.tau), scale, (1, rng.uniform(0.8, 1.2)))
    doubled = cv2.warpAffine(photo.picture, (placed((-0.5, -0.5), -0.5 - 0.5j, 0, 2) @ view)[:2], (2 * SIZE, 2 * SIZE))
    labels, row = np.full((MOST_INDICES, 8), -1, np.float32), 0
    for card, each in photo.indices:
        rank_at, suit_at = (project(view, (point.real, point.imag)) for point in (each.rank_at, each.suit_at))
        rank_seen, suit_seen = (
            min(1, 0.5 + min(p.real, p.imag, SIZE - p.real, SIZE - p.imag) / step) for p in (rank_at, suit_at)
        )
        if rank_seen > 0.5 and row < MOST_INDICES:
            name = INDEX_RANKS.index(card.rank or ""), SUITS.index(card.suit) if card.suit else -1
            labels[row] = rank_at.real, rank_at.imag, suit_at.real, suit_at.imag, *name, rank_seen, max(0, suit_seen)
            row += 1
    picture = cv2.resize(doubled, (SIZE, SIZE), interpolation=cv2.INTER_AREA)
    return photograph(picture, rng, step * 0.05) if rng.chance(0.5) else picture, labels


def _located(
    picture: Image, labels: list[Label], found: list[Index], index_classifier: IndexClassifier
) -> list[tuple[Card, Spot]]:
    height, width = picture.shape[:2]
    boxes = [
        (card, box and Box(box.left * width, box.top * height, box.right * width, box.bottom * height))
        for card, box in labels
    ]
    indices, used = [], set()
    for index in (index for index in found if index.found > 0.3):
        around = [i for i, (_, box) in enumerate(boxes) if box is None or box.holds(index.spot.at)]
        best = max(around, key=lambda i: _fit(index, boxes[i][0]), default=None)
        if best is None:
            continue
        card, box = boxes[best]
        # A box round one index names it beyond doubt. One round a whole card may hold other cards' indices too.
        if _fit(index, card) > min(0.8, 0.05 + 0.02 * len(around)) or (
            box and (_is_tight(box, index.spot) or len(around) == 1)
        ):
            indices.append((card, index.spot))
            used.add(best)
    for i, (card, box) in enumerate(boxes):
        if box and i not in used:
            tried = index_classifier.read(picture, [(spot, 1) for spot in _turnings(box)])
            if _fit(turned := max(tried, key=lambda index: _fit(index, card)), card) > 0.3:
                indices.append((card, turned.spot))
    return indices


def _fit(index: Index, card: Card) -> float:
    suit = index.suits[SUITS.index(card.suit)] if card.suit else 1
    return float(index.ranks[NAMED_RANKS.index(card.rank)] * suit)


def _is_tight(box: Box, spot: Spot) -> bool:
    return max(box.width, box.height) < 3.5 * spot.step


def _turnings(box: Box) -> list[Spot]:
    halves = (cmath.rect(max(box.width, box.height) / 4.2, math.tau * i / 24) for i in range(24))
    return [Spot(box.centre - half, box.centre + half) for half in halves]


def _lines(path: Path) -> list[str]:
    with open_file(path) as file:
        return list(read_lines(file, str(path), LARGEST_PLAYS))


def _card(name: object) -> Card | None:
    card = spelled_card(str(name)) or class_card(str(name))
    return card if card and card.rank else None


def _named(folder: Path) -> Iterator[tuple[Path, list[Label]]]:
    for number, line in enumerate(_lines(folder / "labels.jsonl"), 1):
        try:
            if line.strip():
                row = json.loads(line)
                yield folder / row["file"], [(card, None) for name in row["cards"] if (card := _card(name))]
        except (ValueError, KeyError, TypeError) as error:
            raise UnusableInput(f"{folder / 'labels.jsonl'}, line {number}: needs a file and its cards") from error


def _boxed(folder: Path) -> Iterator[tuple[Path, list[Label]]]:
    classes = _classes(folder)
    for path in sorted(path for path in folder.rglob("*") if path.suffix.lower() in PICTURES):
        parts = ["labels" if part == "images" else part for part in path.relative_to(folder).parts]
        beside = (folder.joinpath(*parts).with_suffix(".txt"), path.with_suffix(".txt"))
        if labels := next((each for each in beside if each.is_file()), None):
            rows = enumerate(_lines(labels), 1)
            yield path, [_label(line, classes, f"{labels}, line {number}") for number, line in rows if line.strip()]


def _label(line: str, classes: dict[int, str], where: str) -> Label:
    try:
        number, x, y, w, h = map(float, line.split())
        name = classes[int(number)]
        if not all(0 <= share <= 1 for share in (x, y, w, h)) or w * h == 0:
            raise ValueError(line)
    except (ValueError, KeyError, OverflowError) as error:
        raise UnusableInput(f"{where}: needs a known class, then x, y, width and height from 0 to 1") from error
    if (card := _card(name)) is None:
        raise UnusableInput(f"{where}: the class {name!r} is no card; name classes as in 10H, QD or JOKER")
    return card, Box(x - w / 2, y - h / 2, x + w / 2, y + h / 2)


def _classes(folder: Path) -> dict[int, str]:
    if listed := next(folder.rglob("classes.txt"), None):
        return dict(enumerate(line.strip() for line in _lines(listed)))
    described = next(folder.glob("*.y*ml"), None)
    if described is None:
        raise UnusableInput(f"{folder} has no data.yaml or classes.txt to name its classes")
    try:
        names = yaml.safe_load("\n".join(_lines(described)))["names"]
        return {
            int(number): str(name) for number, name in (names.items() if isinstance(names, dict) else enumerate(names))
        }
    except (yaml.YAMLError, KeyError, TypeError, ValueError) as error:
        raise UnusableInput(f"{described} needs `names`, a list of the classes") from error
