"""What a drill asks for, and in which order."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum

from referee.rules.names import UNNAMED

CARDS_EACH = 3


class Act(StrEnum):
    FLIP = "flip"
    SLAP = "slap"
    FAKE = "fake"
    RACE = "race"


@dataclass(frozen=True)
class Step:
    act: Act
    player: str = UNNAMED
    """A race is everybody's, and a table that plays calls-only has no names."""
    other_hand: bool = False

    @property
    def times(self) -> int:
        return CARDS_EACH if self.act is Act.FLIP else 1


@dataclass(frozen=True)
class Asked:
    """A step that was prompted at `t`, and whose time ended at `until`. Both are on the camera's clock."""

    step: Step
    t: float
    until: float


def steps_for(players: Sequence[str], acts: Collection[Act] = tuple(Act)) -> list[Step]:
    names = players or (UNNAMED,)
    steps = [Step(Act.FLIP, name) for name in names]
    steps += [Step(Act.SLAP, name, other_hand) for name in names for other_hand in (False, True)]
    steps += [Step(Act.FAKE, name) for name in names]
    steps += [Step(Act.RACE)] if players else []
    return [step for step in steps if step.act in acts]
