"""Adds to a report the reasons for which the watch may be wrong about its hands. The game weighs them."""

from collections.abc import Callable
from dataclasses import replace

from referee.rules.plays import Completion, DoubtReason, Hover, Landing, Report, Scramble
from referee.watch.scene import Scene

MOST_HIDDEN = 0.25
"""A face that is more hidden than this may be a card that sticks out from under the pile, with a hand on the rest."""


def doubts_about_the_pile(scene: Scene) -> tuple[DoubtReason, ...]:
    """Why the pile may not be what the game takes it for. Fitting meets these states too seldom to weigh them."""
    top = scene.pile.top
    holds = {
        DoubtReason.COVERED_CARD: top is not None and top.clearest.hidden > MOST_HIDDEN,
        DoubtReason.CARDS_LEFT: len(scene.pile.cards) > len(scene.hint.pile),
    }
    return tuple(reason for reason in holds if holds[reason])


def doubted(report: Report, reason: DoubtReason, applies: Callable[[Landing], bool] = lambda hand: True) -> Report:
    """The report with that reason on each hand to which it `applies`. A report of no hands stays as it is."""

    def marked(scramble: Scramble) -> Scramble:
        hands = (replace(hand, doubts=(*hand.doubts, reason)) if applies(hand) else hand for hand in scramble.hands)
        return replace(scramble, hands=tuple(hands))

    match report:
        case Scramble():
            return marked(report)
        case Completion():
            return replace(report, scramble=marked(report.scramble))
        case Hover():
            return replace(report, doubts=(*report.doubts, reason))
    return report


def doubts_in(report: Report) -> list[DoubtReason]:
    match report:
        case Scramble(hands) | Completion(scramble=Scramble(hands)):
            return list(dict.fromkeys(reason for hand in hands for reason in hand.doubts))
        case Hover():
            return list(report.doubts)
    return []
