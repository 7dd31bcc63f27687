"""Episodes of play as batches, for the two networks that look at hands. They can learn from the same ones at once."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from datasets.rng import Rng
from datasets.scenes.hand_scenes import hand_scene
from datasets.scenes.props import Props
from datasets.scenes.touch_scenes import FRAMES, LABELS, NEAR, OWNERS, Diet, Episode, Troupe
from datasets.solid.rig import Rig
from datasets.training.loop import Batch, Figures, Task
from datasets.training.shards import Shards
from referee.sight.crops import MOST_GAIN
from referee.sight.labels import Surface
from referee.sight.touch import VIEWS, chosen_views, context_of

STILLS = 4
"""Single scenes of photographed hands and real clutter that go with each episode."""
SCENES_AN_EPISODE = 8
"""What one counts for in a round."""
OF_ONE_GAME = 8


class Episodes:
    def __init__(self, shards: Shards, rig: Rig | None, diet: Diet | None = None) -> None:
        """With no rig, all arms are cut-outs."""
        self._shards, self._rig, self._diet = shards, rig, diet or Diet()
        Troupe(Rng(0), shards.stock, rig, self._diet, people=1).episodes(1)  # It compiles before any worker forks.

    def batches(self, rng: Rng, size: int, stills: bool) -> Iterator[Batch]:
        rng, count = Rng(f"{self._shards.prefix}{rng.random()}"), self._shards.size // SCENES_AN_EPISODE
        size, stock = min(size, count), self._shards.stock
        troupe = Troupe(rng, stock, self._rig, self._diet, people=count // 10 + 2)
        props = Props(rng, stock, decks=1, arms=count // 6 + 1, tables=count // 6 + 1) if stills else None
        for _ in range(round(count / size)):
            games = (troupe.episodes(min(OF_ONE_GAME, size - first)) for first in range(0, size, OF_ONE_GAME))
            rows = [row_of(episode) | (_stills(props) if props else {}) for game in games for episode in game]
            yield {key: torch.from_numpy(np.stack([row[key] for row in rows])) for key in rows[0]}


def row_of(episode: Episode) -> dict[str, np.ndarray]:
    times = episode.times.tolist()
    views = [chosen_views(times[: frame + 1]) for frame in range(FRAMES)]
    shown = np.take_along_axis(episode.labels[..., NEAR], episode.owners.reshape(FRAMES, -1), 1).any(axis=1)
    return {
        "pictures": episode.pictures,
        "owners": episode.owners,
        "labels": episode.labels,
        "views": np.array(views),
        "context": np.array([context_of([times[n] for n in each], episode.lean) for each in views]),
        "worth": ((shown + 0.03) * np.where(np.arange(FRAMES) >= VIEWS, 1, 0.03)).astype(np.float32),
    }


def _stills(props: Props) -> dict[str, np.ndarray]:
    pictures, owners, labels = (
        np.stack(each) for each in zip(*(hand_scene(props) for _ in range(STILLS)), strict=True)
    )
    labels = np.pad(labels, ((0, 0), (0, OWNERS - labels.shape[1]), (0, LABELS - labels.shape[2])))
    return {"still pictures": pictures, "still owners": owners, "still labels": labels}


def exposed(views: Tensor, spoil: float = 1) -> Tensor:
    """Examples of some views each, with a camera's tint and noise, and then brightened as sight does it."""

    def gauss(*shape: int) -> Tensor:
        return spoil * torch.randn(len(views), *shape, device=views.device)

    with torch.autocast(views.device.type, enabled=False):
        kind = torch.half if views.is_cuda else torch.float
        exposure = (0.2 * gauss(1, 1, 1, 1) - 0.35 * gauss(1, 1, 1, 1).square()).clamp(-1.7, 0.4).exp()
        warmth = gauss(1, 1, 1, 1) * 0.14 * torch.linspace(-1.3, 0.6, 3, device=views.device)
        gains = exposure * (warmth + 0.03 * gauss(1, 1, 1, 3) + 0.008 * gauss(views.shape[1], 1, 1, 1)).exp()
        noise = spoil * 1.3 * (0.6 * gauss(1, 1, 1, 1)).exp() * exposure.sqrt()
        seen = views.to(kind)
        seen = seen.lerp(seen.mean(dim=-1, keepdim=True), (0.2 * gauss(1, 1, 1, 1)).to(kind))
        seen = torch.addcmul((6 * exposure * gauss(1, 1, 1, 1)).to(kind), seen, gains.to(kind))
        seen = seen.addcmul_(torch.randn_like(seen), noise.to(kind)).clamp_(0, 255).mul_(views > 0)
        sample = seen[:, 0, 2::5, 2::5, 1:].flatten(1)
        brightest = sample.topk(sample.shape[1] // 100 + 1).values[:, -1].clamp(min=255 / MOST_GAIN)
        return seen.div_(brightest[:, None, None, None, None])


def arms_among(owners: Tensor) -> Tensor:
    """For each of a picture's arms, which cells are its own."""
    return owners[:, None] == torch.arange(Surface.ARM, OWNERS, device=owners.device)[:, None, None]


class Together:
    """Tasks that learn from the first one's batches, since filming takes far longer than learning on a GPU."""

    def __init__(self, tasks: Sequence[Task]) -> None:
        self.tasks, self.name, self.batch = tasks, "+".join(task.name for task in tasks), tasks[0].batch
        self.network: nn.Module = nn.ModuleList(task.network for task in tasks)

    def batches(self, round_: int, rng: Rng, size: int) -> Iterator[Batch]:
        return self.tasks[0].batches(round_, rng, size)

    def loss(self, batch: Batch) -> tuple[Tensor, Figures]:
        losses, figures = zip(*(task.loss(batch) for task in self.tasks), strict=True)
        return torch.stack(losses).sum(), {key: value for each in figures for key, value in each.items()}

    def export(self, path: Path) -> None:
        for task in self.tasks:
            task.export(path.with_stem(task.name))
