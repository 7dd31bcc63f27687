"""The order of play, with seats as numbers and no cards. A search tries hundreds of these for one step of `rules/`."""

from typing import NamedTuple, Self

from referee.rules.fines import shares
from referee.rules.house import HouseRules
from referee.rules.state import State

STOPS = -1
"""The chances that a stopper gives."""
FEW = 4
"""A player with so many cards can run out in one challenge."""


class Position(NamedTuple):
    """It moves as a `State` does, but a slapped pile is only owed until it is taken."""

    held: tuple[int, ...]
    turn: int
    pile: int = 0  # cards, with those paid under it
    last: int | None = None  # who flipped the top card
    challenger: int | None = None
    chances: int = 0  # that are left
    owed: int | None = None
    slapped: bool = False  # a hand has settled who is owed it

    @classmethod
    def of(cls, state: State) -> Self:
        seats: dict[str | None, int] = {name: seat for seat, name in enumerate(state.names)}
        pile, challenge = state.pile, state.challenge
        return cls(
            tuple(player.cards for player in state.players),
            seats[state.turn],
            pile.size,
            seats.get(pile.flipped_by, seats[state.turn]) if pile.cards else None,
            seats[challenge.by] if challenge else None,
            challenge.left if challenge else 0,
            seats.get(state.owed_to),
        )

    @property
    def outlook(self) -> object:
        """Positions that agree in this expect the same of the next plays, and the same seats to run out soon."""
        return self.turn, self.last is None, self[4:], tuple((cards > 0) + (cards > FEW) for cards in self.held)

    def flipped(self, seat: int, chances: int) -> "Position":
        """`chances` are those that the card gives."""
        held, challenger, left = _plus(self.held, seat, -1), self.challenger, self.chances
        if challenger == seat:
            return Position(held, self.turn, self.pile + 1, seat, challenger, left)
        if chances > 0:
            challenger, left = seat, chances
        elif chances == STOPS:
            challenger, left = None, 0
        elif challenger is not None:
            left -= 1
            if not left:
                return Position(held, challenger, self.pile + 1, seat, owed=challenger)
            if held[seat]:
                return Position(held, seat, self.pile + 1, seat, challenger, left)
        return Position(held, seat, self.pile + 1, seat, challenger, left)._passed()

    def burnt(self, seat: int, cards: int = 1) -> "Position":
        return self._replace(held=_plus(self.held, seat, -cards), pile=self.pile + cards)

    def fined(self, seat: int, rules: HouseRules) -> "Position":
        if rules.penalty_to == "each":
            paid = shares(self.held, seat, rules.penalty)
            held = tuple(cards + paid.get(other, 0) for other, cards in enumerate(self.held))
            after = self._replace(held=_plus(held, seat, -sum(paid.values())))
        else:
            after = self.burnt(seat, min(rules.penalty, self.held[seat]))
        return after if after.owed is not None or after.held[after.turn] else after._passed()

    def won(self, seat: int) -> "Position":
        return Position(self.held, seat, self.pile, self.last, owed=seat, slapped=True)

    def taken(self, seat: int) -> "Position":
        return Position(_plus(self.held, seat, self.pile), seat)

    def recounted(self, seat: int, cards: int) -> "Position | None":
        """The largest other hand takes up the difference. None if that would put it out, or back in."""
        others = [other for other in range(len(self.held)) if other != seat]
        if not others:
            return None
        richest, more = max(others, key=self.held.__getitem__), cards - self.held[seat]
        if self.held[richest] <= max(0, more):
            return None
        return Position(_plus(_plus(self.held, seat, more), richest, -more), *self[1:])

    def _passed(self) -> "Position":
        held, seats = self.held, len(self.held)
        for step in range(1, seats + 1):
            seat = (self.turn + step) % seats
            if held[seat] and seat != self.challenger:
                return Position(held, seat, *self[2:])
        winner = next(seat for seat in (self.challenger, self.last, (self.turn + 1) % seats) if seat is not None)
        return Position(held, winner, self.pile, self.last, owed=winner)


def _plus(held: tuple[int, ...], seat: int, cards: int) -> tuple[int, ...]:
    return (*held[:seat], held[seat] + cards, *held[seat + 1 :])
