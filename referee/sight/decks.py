"""Taught decks on disk. They hold pictures and not a model's features, so they outlive any model."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote, unquote

import numpy as np

from referee.errors import UnusableInput
from referee.files.atomic import save_bytes
from referee.files.folders import data_folder
from referee.rules.cards import parse_card
from referee.rules.spelling import plain, quoted, unknown
from referee.sight.labels import CROP_HEIGHT, CROP_WIDTH
from referee.sight.taught import Lesson

VERSION = 1
LONGEST_NAME = 40
"""Bytes of UTF-8."""
LARGEST = 16 * 1024 * 1024
"""Bytes, unpacked. A deck with four corners to a card takes about 2.5 MB."""
SUFFIX = ".deck.npz"


def deck_file(name: str) -> Path:
    """Any name is safe: it is spelled out, so that it can't be a path or a reserved word."""
    if not 0 < len(plain(name).encode(errors="replace")) <= LONGEST_NAME:
        raise UnusableInput(f"a deck's name takes 1 to {LONGEST_NAME} letters, which {quoted(name)} does not")
    return data_folder() / "decks" / f"_{quote(plain(name), safe=' ', errors='replace')}{SUFFIX}"


def deck_names() -> list[str]:
    return sorted(unquote(path.name[1:].removesuffix(SUFFIX)) for path in data_folder().glob(f"decks/_*{SUFFIX}"))


def save_deck(name: str, lessons: Sequence[Lesson]) -> Path:
    path, packed = deck_file(name), io.BytesIO()
    cards, crops = [str(lesson.card) for lesson in lessons], [lesson.crop for lesson in lessons]
    np.savez_compressed(packed, version=VERSION, cards=cards, crops=np.stack(crops))
    save_bytes(path, packed.getvalue())
    return path


def load_deck(name: str) -> list[Lesson]:
    path = deck_file(name)
    if not path.is_file():
        if taught := deck_names():
            raise UnusableInput(unknown("deck", name, taught))
        raise UnusableInput(f"no deck named {quoted(name)} has been taught; teach it with `referee learn`")
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST:
                raise ValueError(f"it is larger than the limit of {LARGEST // 2**20} MB")
            if archive.testzip():
                raise ValueError("it is damaged")
        with np.load(path, allow_pickle=False) as stored:
            if int(stored["version"]) > VERSION:
                raise ValueError("a newer referee wrote it, so update this one")
            cards, crops = stored["cards"], stored["crops"]
        if crops.dtype != np.uint8 or crops.shape != (len(cards), CROP_HEIGHT, CROP_WIDTH, 3) or not len(cards):
            raise ValueError("its pictures don't match its cards")
        return [Lesson(parse_card(str(card)), crop) for card, crop in zip(cards, crops, strict=True)]
    except Exception as error:  # zip and NumPy have a dozen ways to say that a file is broken
        raise UnusableInput(f"{path} can't be read as a deck: {error}") from error
