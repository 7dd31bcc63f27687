"""Sets what the watch saw against what was asked. A player's lapse is told from the referee's."""

from dataclasses import dataclass
from enum import Enum, auto

from referee.rules.plays import Scramble
from referee.warm_up.steps import Act, Asked
from referee.warm_up.witness import Dash, Laid, Reach, Witness
from referee.watch import costs

NOT_THEIRS = 0.05
"""An arm is another player's if the one who was asked has less than this probability."""


class Outcome(Enum):
    RIGHT = auto()
    """The referee saw what was asked for."""
    WRONG = auto()
    """It was done, and the referee missed it, or took a fake for a slap."""
    SKIPPED = auto()
    TOUCHED = auto()
    """A fake that moved the cards."""


@dataclass(frozen=True)
class Answer:
    asked: Asked
    outcome: Outcome
    laid: tuple[Laid, ...] = ()
    cards: int = 0
    """How many were flipped, those that the watch missed included."""
    dash: Dash | None = None
    race: Scramble | None = None

    @property
    def read(self) -> list[Laid]:
        return [each for each in self.laid if each.is_read]

    @property
    def reaches(self) -> list[Reach]:
        """The arms that answered, where one player was asked."""
        if self.asked.step.act is Act.RACE:
            return []
        return [self.dash.reach] if self.dash else [each.reach for each in self.laid if each.reach]

    @property
    def stand_in(self) -> str | None:
        """The player who seems to have answered for the one who was asked."""
        player = self.asked.step.player
        others = [reach.player for reach in self.reaches if reach.odds.get(player, 1) < NOT_THEIRS]
        return others[0] if 2 * len(others) > len(self.reaches) else None

    @property
    def done(self) -> bool:
        """Whether the prompt is a true label of what happened."""
        return self.outcome in (Outcome.RIGHT, Outcome.WRONG) and not self.stand_in


def answer_to(asked: Asked, witness: Witness) -> Answer:
    def in_time(t: float | None) -> bool:
        return t is not None and asked.t <= t < asked.until

    act, movements = asked.step.act, len(witness.motion.begun(asked.t, asked.until))
    if act is Act.FLIP:
        laid = tuple(each for each in witness.laid if in_time(each.t))
        cards = max(len(laid), min(asked.step.times, movements))
        right = sum(each.is_read for each in laid) == cards
        return Answer(asked, Outcome.SKIPPED if not cards else Outcome.RIGHT if right else Outcome.WRONG, laid, cards)
    dash = max((each for each in witness.dashes if in_time(each.t)), key=lambda each: each.on_combination, default=None)
    if not dash and not movements:
        return Answer(asked, Outcome.SKIPPED)
    if act is Act.FAKE:
        if not dash or dash.on_nothing <= costs.SLAP:
            return Answer(asked, Outcome.RIGHT, dash=dash)
        return Answer(asked, Outcome.TOUCHED if dash.shoved else Outcome.WRONG, dash=dash)
    race = next((each for each in witness.scrambles if in_time(each.t)), None) if act is Act.RACE else None
    slapped = dash is not None and dash.on_combination > costs.SLAP
    return Answer(asked, Outcome.RIGHT if slapped else Outcome.WRONG, dash=dash, race=race)
