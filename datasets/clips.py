"""Clips with their truth, their observations, and the game refereed from those with no inference."""

import ast
import gzip
import hashlib
import json
import pickle
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import referee
from datasets.simulator.staging import load_staging
from referee.files.atomic import save_bytes
from referee.game.news import News
from referee.game.progress import Game
from referee.rulesfile import load_rules
from referee.setup.newcomers import Seating
from referee.sight.network import NAMES, model_file
from referee.sight.sighting import Sighting
from referee.table import Table, load_table
from referee.video.frame import Frame
from referee.video.opening import open_source
from referee.watch.adaptation import Adaptation
from referee.watch.chain import Chain
from referee.watch.geometry.moves import Move
from referee.watch.geometry.placement import Placement
from referee.watch.loading import Models
from referee.watch.model import Estimator
from referee.watch.observation import Observation
from referee.watch.observer import Observer
from referee.watch.questions import Purpose
from referee.watch.scene import Scene

Event = dict[str, Any]
TRUTH = ".truth.jsonl"
CACHE = Path("runs/sightings")
OBSERVING = ("sight/*.py", "watch/geometry/*.py", "watch/observer.py", "watch/observation.py", "watch/focus.py")
"""The code that an observation depends on."""
PHOTOS_ONLY = ("photo", "drawing")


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
    def truth_with_flinches(self) -> list[Event]:
        """Its first line also has the dashes that stopped in the air over the pile, if it is a simulated game."""
        (about, *events), path = self.truth, self.file(".staging.json")
        acts = load_staging(path).acts if path.exists() else []
        flinches = [{"player": act.player, "t": act.t} for act in acts if act.over_pile and act.purpose != Purpose.SLAP]
        return [about | {"flinches": flinches}, *events]

    @property
    def video(self) -> Path:
        return self.folder / str(self.truth[0]["video"])

    @property
    def table(self) -> Table:
        return load_table(self.file(".table.toml"))


@dataclass(frozen=True)
class Seen:
    """A clip's observations."""

    observations: list[Observation]

    @property
    def frames(self) -> list[tuple[float, Sighting]]:
        return [(each.t, each.sighting) for each in self.observations]

    def with_frames(self, frames: Iterable[tuple[float, Sighting]]) -> "Seen":
        """The same with these sightings. A frame that is left out passes the picture's moves on to the next."""
        changed, kept, moves = dict(frames), list[Observation](), tuple[Move, ...]()
        for each in self.observations:
            moves += each.moves
            if each.t in changed:
                kept.append(replace(each, sighting=changed[each.t], moves=moves))
                moves = ()
        return Seen(kept)


def events_in(path: Path) -> list[Event]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def clips_in(paths: Iterable[Path]) -> list[Clip]:
    """Each path is a folder of clips, or one clip's video."""
    truths = (sorted(path.glob(f"*{TRUTH}")) if path.is_dir() else [path.with_suffix(TRUTH)] for path in paths)
    return [Clip(path.parent, path.name.removesuffix(TRUTH)) for each in truths for path in each]


def meaning_of(source: str) -> str:
    """Python source without its comments, docstrings and layout."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = [line for line in body if not _is_docstring(line)]
    return ast.dump(tree)


def _is_docstring(line: ast.AST) -> bool:
    return isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)


@cache
def _observer_stamp(models: Path | None) -> bytes:
    sources = [path for each in OBSERVING for path in sorted(Path(referee.__file__).parent.glob(each))]
    code = "".join(meaning_of(path.read_text(encoding="utf-8")) for path in sources if path.stem not in PHOTOS_ONLY)
    networks = b"".join(model_file(f"{name}.onnx", models).read_bytes() for name in NAMES)
    return hashlib.sha256(networks + code.encode()).digest()


def sightings(clip: Clip, models: Path | None = None) -> Seen:
    """They are pickled in CACHE until the clip, its table, a network or the meaning of OBSERVING changes."""
    inputs = _observer_stamp(models) + clip.video.read_bytes() + clip.file(".table.toml").read_bytes()
    path = CACHE / f"{clip.name}-{hashlib.sha256(inputs).hexdigest()[:12]}.pickle.gz"
    if path.exists():
        seen: Seen = pickle.loads(gzip.decompress(path.read_bytes()))
        return seen
    observer = Observer(Placement(clip.table), Models(models))
    with open_source(clip.video, fast=True) as source:
        seen = Seen([observer.observe(frame, observer.follow(frame)) for frame in source if isinstance(frame, Frame)])
    save_bytes(path, gzip.compress(pickle.dumps(seen), compresslevel=1))
    return seen


class Replay:
    """A clip's game, refereed from its observations by the chain that `referee play` runs.

    Stored observations can't answer to the game, so two things are not replayed: `ZoneKeeper`, which moves the zone to
    where the flips land and ends the search for a lost picture, and a deal that begins or ends a game (`AutoStart`).
    """

    def __init__(self, clip: Clip, seen: Seen) -> None:
        self.clip, self.seen, self.rules = clip, seen, load_rules(clip.file(".rules.toml"))
        self.chain: Chain

    @property
    def scene(self) -> Scene:
        """The one that the estimator is being asked about. A blind spell or a turned picture may begin another."""
        assert self.chain.scene, "the watch has not begun"
        return self.chain.scene

    def run(self, estimator: Estimator, adaptation: Adaptation | None = None) -> list[Event]:
        """The events of `referee play --fast`, without the voice's and the troubles."""
        self.chain = chain = Chain(Placement(self.clip.table), estimator)
        chain.may_begin_midway()
        chain.adapt(adaptation or Adaptation())
        events, t = list[Event](), 0.0

        def note(news: News) -> None:
            events.extend({"t": t} | event.as_json() | {"decided": t} for event in news.events)

        dealt = chain.table.names, self.rules, chain.table.head_starts
        with tempfile.TemporaryDirectory() as folder, Game.start(Path(folder), *dealt) as game:
            game.listen(note)
            seating, version, hint = Seating(game), game.version, game.view().state.hint()
            for seen in self.seen.observations:
                t = seen.t
                for move in seen.moves:
                    chain.placement.follow(move)
                    chain.follow(move)
                for report in chain.see(seen, hint):
                    game.report(report)
                game.tick(t, seeing=chain.hindrance is None)
                if table := seating.changed(chain):
                    chain.reseat(table)
                if game.version != version:
                    version, hint = game.version, game.view().state.hint()
                    if game.view().state.over:
                        break
            while reports := chain.finish(game.view().state.hint()):
                for report in reports:
                    game.report(report)
            game.conclude()
        return events
