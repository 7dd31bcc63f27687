"""Decks that other people made: photographed and rendered ones, and Debian's gnome-cards-data where it is installed."""

import gzip
import json
from dataclasses import dataclass, field, replace
from functools import reduce
from pathlib import Path

import cv2
import numpy as np

from datasets.art.face import HEIGHT, WIDTH, Corner, Deck, Face, card_sprite
from datasets.art.ink import Ink
from datasets.art.sprite import Sprite
from referee.files.atomic import save_bytes
from referee.rules.cards import RANKS
from referee.video.frame import Image
from referee.video.photos import read_photo

SHEET_FOLDER = Path("/usr/share/aisleriot/cards")
SHEETS = ("anglo", "anglo_modern", "anglo_modern_4_color", "anglo_poker")
SHEET_SUITS = "CDHS"
LOOK_ALIKES = str.maketrans("ТВКW", "TBKV")
"""Printed letters that the index classifier knows by another's shape."""

Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class Printed:
    """A deck, and the parts of it that drawn decks borrow."""

    deck: Deck
    pictures: dict[str, Image]
    """Each card with its paper made white."""
    letters: dict[str, Ink]
    pips: dict[str, Ink]
    jokers: list[Face] = field(default_factory=list)
    backs: list[Face] = field(default_factory=list)

    @property
    def faces(self) -> list[Face]:
        return [*self.deck.values(), *self.jokers]


def pictures_in(folder: Path) -> list[Path]:
    return sorted([*folder.glob("*.jpg"), *folder.glob("*.webp")])


def photographed(folder: Path) -> Printed:
    """A folder of upright cards, each named as its card: 10H.jpg."""
    return _printed({path.stem: read_photo(path) for path in pictures_in(folder)})


def rendered(folder: Path) -> Printed:
    """The same with JOKER1.jpg, JOKER2.jpg and BACK.jpg, and `printed_rank` for foreign letters in labels.jsonl."""
    rows = {row["card"]: row for row in map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines())}
    pictures = {name: read_photo(folder / row["file"]) for name, row in rows.items()}
    printed = _printed({name: picture for name, picture in pictures.items() if name[:-1] in RANKS})
    deck, letters = {}, {}
    for name, face in printed.deck.items():
        letter = rows[name].get("printed_rank", face.rank).translate(LOOK_ALIKES)
        deck[name] = replace(face, sprite=_as_card(pictures[name]), rank=letter, means=face.rank)
        if face.rank in printed.letters:
            letters[letter] = printed.letters[face.rank]
    corners = deck["2S"].corners[:2]
    jokers = [Face(_as_card(pictures[name]), "JOKER", "", corners) for name in pictures if name.startswith("JOKER")]
    backs = [Face(_as_card(pictures["BACK"]))] if "BACK" in pictures else []
    return Printed(deck, printed.pictures, letters, printed.pips, jokers, backs)


def _as_card(drawing: Image) -> Sprite:
    """No paper is as white as a drawing's."""
    small = cv2.resize(drawing, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
    return card_sprite(cv2.convertScaleAbs(small, alpha=0.9, beta=12))


def sheet_files(art: Path | None, cache: Path) -> list[Path]:
    """Debian's decks, a picture each: those that were packed with `art`, or else the installed ones."""
    if art and (packed := pictures_in(art / "sheets")):
        return packed
    images = []
    for name in SHEETS:
        source, image = SHEET_FOLDER / f"{name}.svgz", cache / f"{name}.png"
        if not source.exists():
            continue
        if not image.exists():
            import resvg_py

            drawing = gzip.decompress(source.read_bytes()).decode()
            save_bytes(image, bytes(resvg_py.svg_to_bytes(svg_string=drawing, width=13 * 260, background="white")))
        images.append(image)
    return images


def sheets(art: Path | None, cache: Path) -> list[Printed]:
    decks = []
    for image in sheet_files(art, cache):
        rows = np.array_split(read_photo(image), 5)
        cards = {
            rank + suit: card[4:-4, 4:-4]
            for suit, row in zip(SHEET_SUITS, rows, strict=False)
            for rank, card in zip(RANKS, np.array_split(row, 13, axis=1), strict=True)
        }
        decks.append(_printed(cards))
    return decks


def _printed(cards: dict[str, Image]) -> Printed:
    cards = {name: cv2.resize(card, (WIDTH * 2, HEIGHT * 2)) for name, card in cards.items()}
    whitened = {name: _whitened(card) for name, card in cards.items()}
    inks = {name: _ink(card) for name, card in whitened.items()}
    corners: dict[str, list[Corner]] = {name: [] for name in cards}
    letters, pips = {}, {}
    for across, down in ((1, 1), (-1, -1), (-1, 1), (1, -1)):
        found = {name: boxes for name, ink in inks.items() if (boxes := _index_boxes(ink[::down, ::across]))}
        if len(found) < len(cards) * 0.6:
            continue
        usual = np.median(np.array(list(found.values())), axis=0)
        for name in cards:
            # Where the index touches the picture, the deck's usual place is nearer the truth than the blobs are.
            sound = name in found and np.abs(np.array(found[name]) - usual).max() < WIDTH * 0.1
            rank, suit = np.array(found[name]) if sound else usual
            rank_at, suit_at = (_centre(box, across, down) for box in (rank, suit))
            corners[name].append(Corner(rank_at, suit_at, ((rank[2] - rank[0]) / 2, (rank[3] - rank[1]) / 2)))
            if sound and across == down == 1:
                letters[name[:-1]] = inks[name][rank[1] : rank[3], rank[0] : rank[2]]
                pips[name[-1]] = inks[name][suit[1] : suit[3], suit[0] : suit[2]]

    def halved(card: Image) -> Image:
        return cv2.resize(card, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)

    pictures = {name: halved(card) for name, card in whitened.items()}
    deck = {
        name: Face(
            card_sprite(cv2.addWeighted(halved(card), 0.35, pictures[name], 0.6, 0)),
            name[:-1],
            name[-1],
            tuple(corners[name]),
        )
        for name, card in cards.items()
    }
    return Printed(deck, pictures, letters, pips)


def _centre(box: np.ndarray, across: int, down: int) -> tuple[float, float]:
    x, y = (box[0] + box[2]) / 4 - 0.5, (box[1] + box[3]) / 4 - 0.5
    return (x if across == 1 else WIDTH - 1 - x), (y if down == 1 else HEIGHT - 1 - y)


def _whitened(card: Image) -> Image:
    small = cv2.resize(card, (50, 70), interpolation=cv2.INTER_AREA)
    paper = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((37, 37), np.uint8)), (9, 9))
    return cv2.divide(card, cv2.resize(paper, card.shape[1::-1]), scale=255)


def _ink(whitened: Image) -> Ink:
    darkest = reduce(np.minimum, cv2.split(whitened))
    return np.asarray(np.clip((195 - darkest.astype(np.float32)) * 3, 0, 255), np.uint8)


def _index_boxes(ink: Ink) -> tuple[Box, Box] | None:
    """The rank's and the suit's box in the top left corner: the lowest small blob there, and those above it."""
    height, width = ink.shape
    region = (ink[: height * 2 // 5, : width // 3] > 110).astype(np.uint8)
    blobs = [
        (x, y, x + w, y + h)
        for x, y, w, h, area in cv2.connectedComponentsWithStats(region)[2][1:].tolist()
        if x > 0 and y > 0 and area > 90 and x + w / 2 < width * 0.165 and y + h < height * 0.33 and h > height / 30
    ]
    if len(blobs) < 2:
        return None
    suit = max(blobs, key=lambda blob: blob[1])
    rank = np.array([blob for blob in blobs if blob[3] <= suit[1] + 2])
    if not len(rank):
        return None
    return (rank[:, 0].min(), rank[:, 1].min(), rank[:, 2].max(), rank[:, 3].max()), suit
