"""Episodes of play as batches, for the two networks that look at hands. They can learn from the same ones at once.

An episode is twelve frames round one act of a simulated game, labelled by its geometry. Filming one takes far longer
than learning from it, which is why the two networks share them. Most slaps in them are by one hand alone, since a fine
hangs on telling that from a flinch.
"""

import math
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from datasets.rng import Rng
from datasets.scenes.camera import noisy
from datasets.scenes.hand_scenes import hand_scene
from datasets.scenes.props import Props
from datasets.scenes.touch_scenes import AGE, FLINCHED, FRAMES, LABELS, NEAR, OWNERS, Diet, Episode, Troupe
from datasets.solid.rig import Rig
from datasets.training.loop import Batch, Figures, Task
from datasets.training.shards import Shards
from referee.sight.labels import JUST_LANDED
from referee.sight.touch import VIEWS, chosen_views, gaps_of
from referee.video.frame import Image

Row = dict[str, np.ndarray]
FEWEST_CELLS = 10
"""Of an arm that the segmenter would find."""
SCENES_AN_EPISODE = 8
"""What one counts for in a round."""
OF_ONE_GAME = 10


class Episodes:
    def __init__(self, shards: Shards, rig: Rig | None, diet: Diet | None = None) -> None:
        """With no rig, all arms are cut-outs."""
        self._shards, self._rig, self._diet = shards, rig, diet or Diet()
        self.shard = lru_cache(maxsize=1)(self._shard)
        Troupe(Rng(0), shards.stock, rig, self._diet, people=1).episodes(1)  # It compiles before any worker forks.

    def _shard(self, number: int) -> np.ndarray:
        """A record for each episode, with the fields of `row_of` and `_still`."""
        kind = f"episodes-{zlib.crc32(repr((self._diet, bool(self._rig))).encode()):08x}"
        return self._shards.records(kind, number, self._filmed)

    def _filmed(self, rng: Rng) -> np.ndarray:
        count, stock, rows = self._shards.size // SCENES_AN_EPISODE, self._shards.stock, list[Row]()
        troupe = Troupe(rng, stock, self._rig, self._diet, people=count // 14 + 2)
        props = Props(rng, stock, decks=1, arms=count // 14 + 1, tables=count // 10 + 1)
        while len(rows) < count:
            filmed = map(row_of, troupe.episodes(min(OF_ONE_GAME, count - len(rows))))
            rows += [row | _still(props) for row in filmed if row["worth"].any()]
        layout = [(name, part.dtype, part.shape) for name, part in rows[0].items()]
        return np.array([tuple(row.values()) for row in rows], layout)


def row_of(episode: Episode) -> Row:
    """`worth` is how much there is to learn from each arm in each frame."""
    times, labels = episode.times.tolist(), episode.labels
    views = [chosen_views(times[: frame + 1]) for frame in range(FRAMES)]
    cells = np.array([np.bincount(owners.ravel(), minlength=OWNERS) for owners in episode.owners])
    worth = labels[..., NEAR] * (cells >= FEWEST_CELLS) * (np.arange(FRAMES) >= VIEWS)[:, None]
    return {
        "pictures": episode.pictures,
        "owners": episode.owners,
        "shadows": episode.shadows,
        "labels": labels,
        "views": np.array(views),
        "gaps": np.array([gaps_of([times[n] for n in each]) for each in views], np.float32),
        "lean": np.array([episode.lean.real, episode.lean.imag], np.float32),
        "worth": (worth * (1 + (labels[..., AGE] < JUST_LANDED) + labels[..., FLINCHED])).astype(np.float32),
    }


def _still(props: Props) -> Row:
    """The scene of photographed hands and real clutter that goes with an episode."""
    picture, owners, labels = hand_scene(props)
    labels = np.pad(labels, ((0, OWNERS - labels.shape[0]), (0, LABELS - labels.shape[1])))
    return {"still picture": picture, "still owners": owners, "still labels": labels}


def packed(keys: Sequence[str], examples: Sequence[Sequence[Any]], episodes: int) -> Batch:
    """A column for each key, with a row for each of so many episodes, so that two tasks' batches line up."""
    columns = (torch.from_numpy(np.stack(column)) for column in zip(*examples, strict=True))
    return {key: torch.unflatten(column, 0, (episodes, -1)) for key, column in zip(keys, columns, strict=True)}


def exposed(views: Sequence[Image], rng: Rng) -> list[Image]:
    """Views of one moment, with a camera's tint and noise. What lies outside the picture stays black."""
    exposure = math.exp(max(-1.7, min(0.35, rng.gauss(0, 0.2) - 0.35 * rng.gauss(0, 1) ** 2)))
    warmth, saturation = rng.gauss(0.02, 0.13), rng.gauss(1, 0.2)
    gains = np.diag(exposure * np.exp([-1.3 * warmth, rng.gauss(0, 0.03), 0.6 * warmth]))
    strip = np.vstack(views)
    tinted = cv2.transform(strip, gains @ (np.eye(3) * saturation + (1 - saturation) / 3))
    return np.split(cv2.copyTo(noisy(tinted, rng, rng.scale(0.4, 3.5) * math.sqrt(exposure)), strip), len(views))


class Together:
    """Tasks that learn from the same episodes, since filming takes far longer than learning on a GPU."""

    def __init__(self, tasks: Sequence[Task]) -> None:
        self.tasks, self.name, self.batch = tasks, "+".join(task.name for task in tasks), tasks[0].batch
        self.network: nn.Module = nn.ModuleList(task.network for task in tasks)

    def batches(self, round_: int, rng: Rng, size: int) -> Iterator[Batch]:
        for parts in zip(*(task.batches(round_, rng, size) for task in self.tasks), strict=True):
            yield {key: column for part in parts for key, column in part.items()}

    def loss(self, batch: Batch) -> tuple[Tensor, Figures]:
        losses, figures = zip(*(task.loss(batch) for task in self.tasks), strict=True)
        return torch.stack(losses).sum(), {key: value for each in figures for key, value in each.items()}

    def export(self, path: Path) -> None:
        for task in self.tasks:
            task.export(path.with_stem(task.name))
