"""What really happened in a simulated game, in more detail than its events tell. The watch is fitted to this."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from datasets.simulator.film import Film

NEVER = 1e9


@dataclass(frozen=True)
class StagedCard:
    name: str
    landed: float
    """NEVER for a penalty."""
    player: str | None
    taken: float


@dataclass(frozen=True)
class StagedFrame:
    t: float
    hidden: bool
    """Whether a head, a bowl or a palm is over the top card."""
    faces: list[tuple[int, float, float, float]]
    """From the top down: each face-up card's number, its middle in pixels, and the angle of its long side."""


@dataclass(frozen=True)
class StagedAct:
    player: str
    purpose: str
    t: float
    arm: list[float]
    """The pixels of the hand's middle then, and of a place on its forearm."""
    over_pile: bool
    """Whether it was a dash that ended over the pile. If that is no slap, it is a flinch."""


@dataclass(frozen=True)
class Staging:
    cards: list[StagedCard]
    acts: list[StagedAct]
    frames: list[StagedFrame]


def staging_of(film: Film, times: list[float]) -> Staging:
    stage = film.stage
    cards = []
    for name, card in stage.cards:
        landed, player = stage.flips.get(card, (NEVER, None))
        cards.append(StagedCard(name, landed, player, stage.taken.get(card, NEVER)))
    acts = []
    for act in stage.acts:
        arm = [float(part) for at in film.arm_at(act.hand, act.t) for part in (at.real, at.imag)]
        acts.append(StagedAct(act.player, act.purpose, act.t, arm, act.dashed and abs(act.hand.pose(act.t).at) < 1.6))
    return Staging(cards, acts, [StagedFrame(t, film.hides_pile(t), film.faces(t)) for t in times])


def save_staging(staging: Staging, path: Path) -> None:
    path.write_text(json.dumps(asdict(staging)), encoding="utf-8")


def load_staging(path: Path) -> Staging:
    keys = json.loads(path.read_text(encoding="utf-8"))
    acts = [StagedAct(**act) for act in keys["acts"]]
    return Staging([StagedCard(**card) for card in keys["cards"]], acts, [StagedFrame(**f) for f in keys["frames"]])
