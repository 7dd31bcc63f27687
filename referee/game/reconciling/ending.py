"""Who has won if nobody plays on, and how likely it is that they have."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from referee.game.ledger import is_mark
from referee.game.reconciling.hypotheses import Hypothesis
from referee.game.reconciling.last_cards import LastCards, last_cards
from referee.rules.history import History
from referee.rules.plays import Flip, Pickup, Scramble
from referee.rules.position import Position
from referee.rules.state import State

LAST_PLAYS = 3
"""The mark that keeps a game open for its last flip or slap, that play, and the pickup."""

# The costs of an ending, rounded from a logistic regression on the stops in play of 300 simulated games.
SOME_LEFT, EACH_LEFT = 2.0, 0.8
"""The losers seem to hold cards: for that, and for each card."""
EACH_UNPLAYED = 1.4
"""For each card that was not seen played, of the last pile of a loser who had begun to play it."""
UNREACHED = 4.0
"""For each loser who has not come to the last pile that they won."""
LEFT_LYING, UNWON = 3.7, 1.3
"""The last pile has not been picked up; and on top of that, nobody has won it."""


@dataclass(frozen=True)
class Ending:
    hypothesis: Hypothesis
    winner: int
    cost: float  # 0 if all that was seen bears it out
    settled: bool  # nobody else can still win the last pile
    exact: bool  # exact counts leave nobody else a card
    conceded: bool  # exact counts leave somebody else a card, so the game is over only if they have given up
    otherwise: "Ending | None" = None  # the likeliest with another winner


def likeliest_ending(hypotheses: Sequence[Hypothesis], history: History) -> Ending | None:
    if len(history.state.players) < 2:
        return None
    by_winner: dict[int, Ending] = {}
    for each in sorted(_endings(hypotheses, history), key=attrgetter("cost")):
        by_winner.setdefault(each.winner, each)
    ending = None
    for likelier in reversed(by_winner.values()):
        ending = replace(likelier, otherwise=ending)
    return ending


def _endings(hypotheses: Sequence[Hypothesis], history: History) -> Iterator[Ending]:
    state, best = history.state, hypotheses[0]
    followed = list(map(last_cards(history).get, state.names))
    for hypothesis in hypotheses:
        position = hypothesis.position
        unwon = position.last is not None and position.owed is None
        seat = max(range(len(position.held)), key=position.held.__getitem__) if unwon else position.turn
        losers = [each for other, each in enumerate(zip(position.held, followed, strict=True)) if other != seat]
        held = sum(_fewest(count, cards) for count, cards in losers)
        lying, winner = _left_lying(position, state), state.names[seat]
        cost = hypothesis.cost - best.cost + SOME_LEFT * bool(held) + EACH_LEFT * held
        cost += sum(EACH_UNPLAYED * cards.unplayed if cards.reached else UNREACHED for _, cards in losers if cards)
        cost += (LEFT_LYING + UNWON * unwon) * lying
        settled = not lying or position.slapped or not (unwon or state.pile.combos)
        alone = not any(count for name, count in state.counts.items() if name != winner)
        exact = hypothesis is best and alone and not lying and _counted_to_the_end(winner, history)
        yield Ending(hypothesis, seat, cost, settled, exact, conceded=not (state.estimates or alone))


def _fewest(count: int, cards: LastCards | None) -> int:
    return min(count, cards.unplayed) if cards and cards.reached else count


def _left_lying(position: Position, state: State) -> bool:
    """Whether there is a pile that somebody would have had to take, for the game to be over."""
    ends_in_a_pile = state.rules.win == "last-with-cards" and not state.pile.combos
    return position.last is not None and not (ends_in_a_pile and position.challenger is None)


def _counted_to_the_end(winner: str, history: History) -> bool:
    """Whether the counts were exact up to the last plays, and those were plainly seen to go the winner's way."""
    last = history.steps[-LAST_PLAYS - 1 :]
    exact = [place for place, step in enumerate(last) if not step.after.estimates]
    if not exact:
        return False
    takers: set[str] = set()  # all who may have gone off with the pile
    for step in last[exact[-1] + 1 :]:
        match step.play:
            case Scramble(hands):
                takers = {hand.player for hand in hands}
            case Pickup(player, overrules=False):
                takers = {player} if player else takers
            case Flip(sure=sure) if sure != 0:
                takers = set()
            case play if not is_mark(play):
                return False
    return takers <= {winner}
