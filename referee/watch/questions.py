"""What the watch asks its model, and the hypotheses that can answer each question."""

from enum import StrEnum


class Identity(StrEnum):
    """What an outlined face can be."""

    NEW = "new card"
    IN_FLIGHT = "still in flight"
    TOP = "top card"
    UNCOVERED = "card uncovered"
    SLID_UNDER = "card slid under"
    NOTHING = "no card"


class Whereabouts(StrEnum):
    """Where the pile can be."""

    LYING = "lying"
    HIDDEN = "hidden"
    TAKEN = "taken"


class Purpose(StrEnum):
    """What a hand's visit to the pile can be for."""

    FLIP = "flip"
    SLAP = "slap"
    PAY = "pay"
    SQUARE = "square"
    COLLECT = "collect"
    PUSH = "push"
    HOVER = "hover"
    PASS = "pass"


class Answer(StrEnum):
    YES = "yes"
    NO = "no"


class Question(StrEnum):
    IDENTITY = "identity"
    RANK = "rank"
    """Is this new card's rank read rightly?"""
    SUIT = "suit"
    """Is this new card's suit read rightly?"""
    FLIPPER = "flipper"
    """Did this player flip it?"""
    WHEREABOUTS = "whereabouts"
    PURPOSE = "purpose"
    OWNER = "owner"
    """Is this hand that of the seat which its arm points to?"""
    ORDER = "order"
    """Did this hand land before that one?"""
    NO_COMBINATION = "no_combination"
    """Did this slap really meet no combination, as the cards that were called say?"""


_MANY: dict[Question, type[StrEnum]] = {
    Question.IDENTITY: Identity,
    Question.WHEREABOUTS: Whereabouts,
    Question.PURPOSE: Purpose,
}
HYPOTHESES: dict[Question, tuple[str, ...]] = {question: tuple(_MANY.get(question, Answer)) for question in Question}
