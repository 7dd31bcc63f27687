"""Runs the watch over a drill, and keeps what it made of each card and each hand. It never sees a prompt's answer."""

import math
from dataclasses import dataclass, replace

from referee.rules.cards import UNREAD, Card
from referee.rules.hint import Hint
from referee.rules.house import HouseRules
from referee.rules.plays import Completion, Flip, Pickup, Report, Revision, Scramble
from referee.sight.sighting import Face
from referee.video.frame import Frame
from referee.warm_up.motion import MotionLog
from referee.warm_up.steps import Act, Step
from referee.watch.adaptation import Example
from referee.watch.arms import Arm
from referee.watch.model import Estimator, Features, Odds, lapse
from referee.watch.pipeline import Pipeline
from referee.watch.questions import Purpose, Question
from referee.watch.visits import ONE_LANDING, Visit

AS_IN_PLAY: Features = {
    "since the card": lapse(0.5),
    "set off after the card": lapse(0.25),
    "another visit laid the card": 0.9,
    "top was slapped before": False,
    "flipped the top card": False,
    "since scramble": lapse(math.inf),
    "since bad slap": lapse(math.inf),
    "they owe": lapse(math.inf),
    "game: pile is empty": False,
}
"""In a drill a hand answers a word, long after the last card. It is judged as if a card had just landed."""
READ = 0.8
"""A card counts as read from this probability."""
ALONE, TOGETHER = 0.95, 0.75
"""The watch is too sure of a deck that is unlike any it knows. So the face or the index must be this sure alone, or the
two must be this likely to agree."""
SHOVED = math.log(0.06 / 0.04)
"""Of the feature "top was shoved, in clear view": the card has moved by more than its outline wavers."""


@dataclass(frozen=True)
class Reach:
    """An arm at the pile."""

    odds: dict[str, float]
    """The probability that it is each player's."""
    examples: dict[str, Example]
    """What it would teach about each player, if it were theirs."""

    @property
    def player(self) -> str:
        return max(self.odds, key=self.odds.__getitem__)


@dataclass(frozen=True)
class Laid:
    t: float
    card: Card
    sure: bool
    reach: Reach | None
    as_the_table_says: bool | None = None
    """Whether it was named rightly, if somebody has said."""

    @property
    def is_read(self) -> bool:
        return self.card != UNREAD and self.sure if self.as_the_table_says is None else self.as_the_table_says


@dataclass(frozen=True)
class Dash:
    t: float
    on_combination: float
    on_nothing: float
    """The probability that the watch gives to a slap if the pile has a combination, and if it has none."""
    shoved: bool
    """Whether it moved the top card, which a hand in the air can't."""
    reach: Reach


class Witness:
    """It stands between the watch and its model, to learn of the hands that the watch reports to nobody."""

    def __init__(self, pipeline: Pipeline, rules: HouseRules) -> None:
        self.pipeline, self._rules, self._model = pipeline, rules, pipeline.chain.estimator
        self.motion = MotionLog()
        self.laid: list[Laid] = []
        self.scrambles: list[Scramble] = []
        self._dashes: dict[Arm, list[Dash]] = {}
        self._pile: list[Laid] = []
        self._step: Step | None = None
        pipeline.chain.consult(self)

    @property
    def dashes(self) -> list[Dash]:
        return [dash for dashes in self._dashes.values() for dash in dashes]

    @property
    def pile(self) -> tuple[Card, ...]:
        return tuple(each.card for each in self._pile)

    def see(self, frame: Frame, step: Step | None) -> None:
        self.pipeline.follow(frame)
        self.motion.see(frame, self.pipeline.placement.table.zone)
        self._step = step
        for report in self.pipeline.see(frame, self._hint()):
            self._note(report)
        self._look_at_the_top_card()

    def mark(self, t: float, misread: bool) -> None:
        self.laid = [replace(each, as_the_table_says=not misread) if each.t == t else each for each in self.laid]

    def weigh(self, question: Question, features: Features, subject: object) -> Odds:
        if question is not Question.PURPOSE or not isinstance(subject, Visit) or not self._awaits_hands:
            return self._model.weigh(question, features, subject)
        odds, on_nothing = (_as_in_play(self._model, features, subject, legal) for legal in (True, False))
        shoved = features["top was shoved, in clear view"] > SHOVED
        dash = Dash(subject.t, odds.of[Purpose.SLAP], on_nothing.of[Purpose.SLAP], shoved, _reach(subject.arm, False))
        others = (each for each in self._dashes.get(subject.arm, ()) if abs(each.t - dash.t) > ONE_LANDING)
        self._dashes[subject.arm] = [*others, dash]
        return odds

    @property
    def _awaits_hands(self) -> bool:
        return self._step is not None and self._step.act is not Act.FLIP

    def _hint(self) -> Hint:
        turn = self._step.player if self._step and not self._awaits_hands else None
        players, rules = self.pipeline.placement.table.names, self._rules
        return Hint(players, turn, None, self._awaits_hands, self.pile, rules.jokers, False, rules.decks)

    def _look_at_the_top_card(self) -> None:
        """A card is called as it lands, and may be seen well only once the fingers have left it."""
        top = scene.pile.top if (scene := self.pipeline.scene) else None
        if top and self.laid and self.laid[-1].t == top.t and top.sure > READ and _is_legible(top.clearest):
            self.laid[-1] = replace(self.laid[-1], sure=True)

    def _note(self, report: Report) -> None:
        match report:
            case Flip(card, t=float(t)):
                arm = scene.flipping_arm(t) if (scene := self.pipeline.scene) else None
                self.laid.append(Laid(t, card, False, _reach(arm, True) if arm else None))
                self._pile.append(self.laid[-1])
            case Revision(t, card):
                for cards in (self.laid, self._pile):
                    cards[:] = [replace(each, card=card) if each.t == t else each for each in cards]
            case Pickup():
                self._pile = []
            case Scramble():
                self.scrambles.append(report)
            case Completion(t, whole):
                self.scrambles = [whole if each.t == t else each for each in self.scrambles]


def _is_legible(face: Face) -> bool:
    whole, index = face.whole, face.by_index
    return whole.confidence > ALONE or bool(index and (index.confidence > ALONE or whole.agreement(index) > TOGETHER))


def _as_in_play(model: Estimator, features: Features, visit: Visit, legal: bool) -> Odds:
    return model.weigh(Question.PURPOSE, features | AS_IN_PLAY | {"game: slap is legal": legal}, visit)


def _reach(arm: Arm, flip: bool) -> Reach:
    seats = arm.among.seats.directions
    return Reach(dict(arm.odds), {name: Example.of(arm.traits, at, flip) for name, at in seats.items()})
