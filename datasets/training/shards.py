"""Scenes in numbered, seeded batches on disk, each made when it is first asked for."""

import math
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from datasets.art.stock import Stock, load_stock
from datasets.rng import Rng
from datasets.scenes.card_scenes import card_scene
from datasets.scenes.hand_scenes import hand_scene
from datasets.scenes.pile_scenes import pile_scene
from datasets.scenes.props import Props
from datasets.training.own_photos import OwnPhoto, own_scene
from referee.files.atomic import replacing

OWN_SHARE = 0.12
"""The share of card scenes that are cut from real photos, where there are any."""


@dataclass
class Shards:
    folder: Path
    art: Path | None
    size: int = 1000
    """Scenes in a shard."""
    photos: Sequence[OwnPhoto] = ()
    most: int = 110
    """Shards of a kind. Later numbers come round to the first."""
    prefix: str = ""
    """Of each shard's name, which seeds it. Another prefix gives other scenes."""

    @cached_property
    def stock(self) -> Stock:
        return load_stock(self.art, self.folder / "sheets")

    @cached_property
    def photos_stamp(self) -> str:
        """Tells card scenes with these photos from those with others, or with none."""
        sums = [(zlib.crc32(photo.picture.tobytes()), photo.indices) for photo in self.photos]
        return f"-{zlib.crc32(repr(sums).encode()):08x}" if sums else ""

    def cards(self, number: int, rng: Rng, share: float = 1) -> list[np.ndarray]:
        """Pictures and labels, of that share of the shard."""
        shard = self._shard(f"cards-{self.size}-{number % self.most}", card_scene, decks=8, arms=10, tables=30)
        chosen = rng.sample(range(self.size), math.ceil(self.size * share))
        pictures, labels = (column[chosen] for column in shard)
        for place in range(round(len(chosen) * OWN_SHARE)) if self.photos else ():
            pictures[place], labels[place] = own_scene(rng.choice(self.photos), rng)
        return [pictures, labels]

    def piles(self, number: int) -> list[np.ndarray]:
        """Pictures and labels."""
        return self._shard(f"piles-{self.size}-{number % self.most}", pile_scene, decks=9, arms=12, tables=24)

    def hands(self, number: int) -> list[np.ndarray]:
        """Pictures, cell owners and labels."""
        return self._shard(f"hands-{self.size}-{number % self.most}", hand_scene, decks=4, arms=60, tables=60)

    def _shard(
        self, name: str, scene: Callable[[Props], tuple[np.ndarray, ...]], **per_thousand: int
    ) -> list[np.ndarray]:
        """Its columns, mapped from the file."""
        path = self.folder / f"{self.prefix}{name}.npy"
        if not path.exists():
            counts = {key: n * self.size // 1000 + 1 for key, n in per_thousand.items()}
            props = Props(Rng(path.stem), self.stock, **counts)
            scenes = [scene(props) for _ in range(self.size)]
            with replacing(path) as draft, draft.open("wb") as file:
                np.save(file, np.array(scenes, [("", part.dtype, part.shape) for part in scenes[0]]))
        stored = np.asarray(np.load(path, mmap_mode="r"))
        return [stored[column] for column in stored.dtype.names or ()]
