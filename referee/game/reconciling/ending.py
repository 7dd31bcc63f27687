"""Who has won if nobody plays on, and for how long nobody must."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from referee.game.reconciling import costs
from referee.game.reconciling.hypotheses import Hypothesis
from referee.rules.cards import Card
from referee.rules.events import Flipped, PileWon
from referee.rules.history import History
from referee.rules.plays import SetCount
from referee.rules.position import Position

EVEN_SECONDS = 22.0
"""The wait when a game that is over and one that goes on explain the plays equally well."""
SHORTEST_SECONDS = 5.0
"""The next pile is nearly always led by then."""
SOONER_SECONDS = 4.0
LATER_SECONDS = 12.0
"""For each unit of cost by which the ending is the likelier, or the less likely."""
USUAL_SECONDS = 15.0
LONG_BREAK_SECONDS = 40.0
"""The least waits on estimates: when the losers were seen to play their last piles out, and when they were not."""
PILES_SAT_OUT = 3
"""A player who has flipped in none of so many is out. Being passed over once may be the camera's mistake."""
LAST_PLAYS = 4
"""A last slap, the mark before it, its pickup, and the flip that it was on."""
LEAST_LIKELY = 8.0
"""An ending that costs more is taken for a break in play, however long."""
LEAST_LIKELY_AT_THE_LAST = 10.0
"""The same once no more play can come."""
LEFT_LYING = 3.0
"""The cost of the last pile not being picked up."""


@dataclass(frozen=True)
class Ending:
    hypothesis: Hypothesis
    winner: int
    cost: float  # over that of the likeliest hypothesis in which somebody else still has cards
    played_out: bool  # the pile is gone, and each loser is long out or ended on the pile that they last won
    exact: bool  # the counts were, up to the last pile

    @property
    def wait(self) -> float:
        """Seconds without play after which it is called."""
        if self.cost > LEAST_LIKELY:
            return inf
        wait = EVEN_SECONDS + self.cost * (LATER_SECONDS if self.cost > 0 else SOONER_SECONDS)
        if self.cost <= -costs.EXACT_COUNTS and (self.played_out or self.exact):
            return max(SHORTEST_SECONDS, wait)
        return max(USUAL_SECONDS, wait / 2) if self.played_out else max(LONG_BREAK_SECONDS, wait)

    @property
    def wait_at_the_last(self) -> float:
        """The same when the picture has ended, or the cards are being dealt again."""
        if self.cost > LEAST_LIKELY_AT_THE_LAST:
            return inf
        return 0 if self.cost < 0 else min(self.wait, SHORTEST_SECONDS + self.cost / 2)


def likeliest_ending(hypotheses: Sequence[Hypothesis], history: History) -> Ending | None:
    """While the counts are exact, a player who has cards by them is never taken to have none."""
    endings, going_on = [], hypotheses[0].cost + costs.BEAM
    state = history.state
    ends_in_a_pile = state.rules.win == "last-with-cards" and not state.pile.combos
    for hypothesis in hypotheses:
        position = hypothesis.position
        lying = _left_lying(position, ends_in_a_pile)
        unwon_pile = position.last is not None and position.owed is None
        richest = max(range(len(position.held)), key=position.held.__getitem__)
        winner = richest if unwon_pile else position.turn
        others = sum(position.held) - position.held[winner]
        if others:
            going_on = min(going_on, hypothesis.cost)
        elif lying:
            going_on = min(going_on, hypothesis.cost + costs.MISCOUNTED)  # they may be arguing, or waiting to slap in
        if lying and hypothesis.cost > hypotheses[0].cost + LEFT_LYING:
            continue
        if lying and unwon_pile and (others or position.challenger is not None or hypothesis is not hypotheses[0]):
            continue  # a stop in the middle of a pile is a break, unless one player is plainly flipping alone
        if len(position.held) > 1 and not (others and not state.estimates):
            endings.append((hypothesis.cost + costs.miscount(others) + LEFT_LYING * lying, winner, hypothesis))
    if not endings:
        return None
    cost, winner, hypothesis = min(endings, key=lambda ending: ending[0])
    losers = (player for seat, player in enumerate(state.players) if seat != winner)
    played_out = all(_played_out(loser.name, history) for loser in losers)
    exact = any(not step.after.estimates for step in history.steps[-LAST_PLAYS:])
    return Ending(
        hypothesis, winner, cost - going_on, played_out and not _left_lying(hypothesis.position, ends_in_a_pile), exact
    )


def _left_lying(position: Position, ends_in_a_pile: bool) -> bool:
    """Whether there is a pile that somebody would have had to take, for the game to be over."""
    return position.last is not None and not (ends_in_a_pile and position.challenger is None)


def _played_out(name: str, history: History) -> bool:
    """A won pile goes under the hand, so its cards are the last to be flipped, in whatever order."""
    flipped: list[Card] = []
    piles = 0
    for place in reversed(range(len(history.steps))):
        play = history.steps[place].play
        if isinstance(play, SetCount) and play.inferred and play.player == name and play.cards > 1:
            return False  # they had more cards than was thought, so a pile of theirs may have been missed
        for event in reversed(history.steps[place].events):
            if isinstance(event, Flipped) and event.player == name:
                flipped.append(event.card)
            elif isinstance(event, PileWon) and event.player == name:
                won = history.before(place).pile.cards
                return len(won) == event.cards and all(card.rank and card in flipped[: len(won)] for card in won)
            elif isinstance(event, PileWon) and not flipped and (piles := piles + 1) >= PILES_SAT_OUT:
                return True
    return False
