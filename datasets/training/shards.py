"""Scenes in numbered, seeded batches, each made when it is first asked for."""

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
from datasets.scenes.pile_scenes import pile_scene
from datasets.scenes.props import Props
from datasets.training.own_photos import OwnPhoto, own_scene
from referee.files.atomic import replacing

Scene = Callable[[Props], tuple[np.ndarray, ...]]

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
    stored: bool = True
    """Whether shards are kept on disk. If not, every scene is new."""

    @property
    def cuts(self) -> int:
        """How often to cut examples from a scene. One that is not kept is cut twice, which is cheaper than another."""
        return 1 if self.stored else 2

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
        pictures, labels = self._share("cards", number, card_scene, rng, share, decks=8, arms=10, tables=30)
        for place in range(round(len(pictures) * OWN_SHARE)) if self.photos else ():
            pictures[place], labels[place] = own_scene(rng.choice(self.photos), rng)
        return [pictures, labels]

    def piles(self, number: int, rng: Rng, share: float = 1) -> list[np.ndarray]:
        """Pictures and labels, of that share of the shard."""
        return self._share("piles", number, pile_scene, rng, share, decks=11, arms=12, tables=24)

    def _share(
        self, kind: str, number: int, scene: Scene, rng: Rng, share: float, **per_thousand: int
    ) -> list[np.ndarray]:
        count = math.ceil(self.size * share)
        if not self.stored:
            return _columns(self._made(scene, rng, count, per_thousand))
        chosen = rng.sample(range(self.size), count)
        records = self.records(kind, number, lambda rng: self._made(scene, rng, self.size, per_thousand))
        return [column[chosen] for column in _columns(records)]

    def records(self, kind: str, number: int, make: Callable[[Rng], np.ndarray]) -> np.ndarray:
        """A shard, mapped from its file if it is stored."""
        path = self.folder / f"{self.prefix}{kind}-{self.size}-{number % self.most if self.stored else number}.npy"
        if not self.stored:
            return make(Rng(path.stem))
        if not path.exists():
            with replacing(path) as draft, draft.open("wb") as file:
                np.save(file, make(Rng(path.stem)))
        return np.asarray(np.load(path, mmap_mode="r"))

    def _made(self, scene: Scene, rng: Rng, count: int, per_thousand: dict[str, int]) -> np.ndarray:
        """So many scenes as records. `per_thousand` is how many of each prop a thousand scenes share."""
        props = Props(rng, self.stock, **{key: n * count // 1000 + 1 for key, n in per_thousand.items()})
        scenes = [scene(props) for _ in range(count)]
        return np.array(scenes, [("", part.dtype, part.shape) for part in scenes[0]])


def _columns(records: np.ndarray) -> list[np.ndarray]:
    return [records[column] for column in records.dtype.names or ()]
