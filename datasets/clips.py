"""Clips with their truth, what sight sees in them, and the watch run on that with no inference."""

import gzip
import hashlib
import json
import pickle
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import referee.sight
from referee.app.models import Models
from referee.app.pipeline import perception_for, seats_for
from referee.files.atomic import save_bytes
from referee.game.news import News
from referee.game.progress import Game
from referee.rulesfile import load_rules
from referee.sight.network import NAMES, model_file
from referee.sight.sighting import Sighting
from referee.table import Table, load_table
from referee.video.frame import Frame
from referee.video.opening import open_source
from referee.watch.model import Judge
from referee.watch.watch import Watch

Event = dict[str, Any]
TRUTH = ".truth.jsonl"
PHOTOS_ONLY = ("photo", "drawing")
CACHE = Path("runs/sightings")


@dataclass(frozen=True)
class Clip:
    """NAME.mp4, with NAME.table.toml, NAME.rules.toml and NAME.truth.jsonl beside it."""

    folder: Path
    name: str

    def file(self, suffix: str) -> Path:
        return self.folder / f"{self.name}{suffix}"

    @property
    def truth(self) -> list[Event]:
        return events_in(self.file(TRUTH))

    @property
    def video(self) -> Path:
        return self.folder / str(self.truth[0]["video"])

    @property
    def table(self) -> Table:
        return load_table(self.file(".table.toml"))


@dataclass(frozen=True)
class Seen:
    size: complex
    frames: list[tuple[float, Sighting]]


def events_in(path: Path) -> list[Event]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def clips_in(paths: Iterable[Path]) -> list[Clip]:
    """Each path is a folder of clips, or one clip's video."""
    truths = (sorted(path.glob(f"*{TRUTH}")) if path.is_dir() else [path.with_suffix(TRUTH)] for path in paths)
    return [Clip(path.parent, path.name.removesuffix(TRUTH)) for each in truths for path in each]


@cache
def _sight_stamp(models: Path | None) -> bytes:
    files = [model_file(f"{name}.onnx", models) for name in NAMES]
    files += [path for path in sorted(Path(referee.sight.__file__).parent.glob("*.py")) if path.stem not in PHOTOS_ONLY]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()


def sightings(clip: Clip, models: Path | None = None) -> Seen:
    """Kept in CACHE until the clip, its table, a network or sight's code changes. The files there are pickles."""
    inputs = _sight_stamp(models) + clip.video.read_bytes() + clip.file(".table.toml").read_bytes()
    path = CACHE / f"{clip.name}-{hashlib.sha256(inputs).hexdigest()[:12]}.pickle.gz"
    if path.exists():
        seen: Seen = pickle.loads(gzip.decompress(path.read_bytes()))
        return seen
    perception, frames, size = perception_for(clip.table, Models(models)), [], 0j
    with open_source(clip.video, fast=True) as source:
        for frame in source:
            if isinstance(frame, Frame):
                size = complex(*frame.picture.shape[1::-1])
                frames.append((frame.t, perception.look(frame.picture)))
    seen = Seen(size, frames)
    save_bytes(path, gzip.compress(pickle.dumps(seen), compresslevel=1))
    return seen


class Replay:
    """A clip's game, refereed from its sightings."""

    def __init__(self, clip: Clip, seen: Seen) -> None:
        self.clip, self.seen, self.rules = clip, seen, load_rules(clip.file(".rules.toml"))
        self.watch: Watch

    def run(self, judge: Judge) -> list[Event]:
        """The events of `referee play --fast`, without the voice's."""
        table, events, (t, first) = self.clip.table, list[Event](), self.seen.frames[0]

        def note(news: News) -> None:
            events.extend({"t": t} | event.as_json() | {"decided": t} for event in news.events)

        with tempfile.TemporaryDirectory() as folder, Game.start(Path(folder), table.names, self.rules) as game:
            game.listen(note)
            hint = game.view().state.hint()
            self.watch = Watch(t, first, hint, seats_for(table, self.seen.size), judge)
            for t, sighting in self.seen.frames:
                for report in self.watch.see(t, sighting, hint):
                    game.report(report)
                    hint = game.view().state.hint()
                game.tick(t)
                if game.view().state.over:
                    break
            while reports := self.watch.finish(game.view().state.hint()):
                for report in reports:
                    game.report(report)
            game.conclude()
        return events
