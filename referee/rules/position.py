"""The order of play: who holds how many cards, whose turn it is, the challenge, and who is owed the pile.

Every rule that moves cards or the turn is written here. `game.step` makes one of these moves and adds the names and
the events. The search in `referee.game.reconciling` tries hundreds for each report, so they are kept to plain tuples.
"""

from typing import NamedTuple

from referee.rules.house import HouseRules

STOPS = -1
"""What `chances_given` returns for a stopper."""
NO_SEAT = -1
"""The seat of somebody who has none, such as a player who has left."""


def chances_given(rank: str | None, rules: HouseRules) -> int:
    """The chances of the challenge that a card opens: 0 if it opens none, and `STOPS` if it ends one."""
    return STOPS if rank in rules.stoppers else rules.chances.get(rank or "", 0)


class Position(NamedTuple):
    """Seats are numbered clockwise from 0. Every move returns a new position."""

    held: tuple[int, ...]  # cards in hand, by seat
    turn: int
    pile: int = 0  # cards, including those paid under it
    last: int | None = None  # who flipped the top card; None while no card lies face up
    challenger: int | None = None
    chances: int = 0
    used: int = 0  # of the chances
    owed: int | None = None
    slapped: bool = False  # the pile is owed for a slap, so no other hand can win it
    flippers: tuple[int, ...] = ()  # who flipped each card that lies face up, the first card first

    # Cards on the pile

    def flipped(self, seat: int, chances: int) -> "Position":
        """That seat flips a card, in turn or not. `chances` is what `chances_given` says of the card."""
        held = _plus(self.held, seat, -1)
        if seat == self.challenger:  # the challenger's extra card counts only for combinations
            return self._replace(held=held, pile=self.pile + 1, last=seat, flippers=(*self.flippers, seat)).moved_on()
        after = self.laid(seat, chances, held)
        return after.moved_on() if after.used or after.owed is not None else after.passed()

    def laid(self, seat: int, chances: int, held: tuple[int, ...] = ()) -> "Position":
        """What a flipped card does to the challenge. The hands are then `held`, and the turn has not passed yet."""
        pile, challenger, flippers = self.pile + 1, self.challenger, (*self.flippers, seat)
        if chances > 0:
            return Position(held, seat, pile, seat, seat, chances, flippers=flippers)
        if challenger is None or chances == STOPS:
            return Position(held, seat, pile, seat, flippers=flippers)
        if self.used + 1 < self.chances:
            return Position(held, seat, pile, seat, challenger, self.chances, self.used + 1, flippers=flippers)
        return Position(held, challenger, pile, seat, owed=challenger, flippers=flippers)

    def burnt(self, seat: int, cards: int = 1) -> "Position":
        return self._replace(held=_plus(self.held, seat, -cards), pile=self.pile + cards)

    def fined(self, seat: int, rules: HouseRules) -> "Position":
        """That seat pays one penalty, as far as its cards last. Follow the last of a play's fines with `moved_on`."""
        if rules.forfeits:
            return self
        if rules.penalty_to == "pile":
            return self.burnt(seat, min(rules.penalty, self.held[seat]))
        held = list(self.held)
        for other in self.clockwise_from(seat)[:-1]:
            if held[other]:
                cards = min(rules.penalty, held[seat])
                held[seat], held[other] = held[seat] - cards, held[other] + cards
        return self._replace(held=tuple(held))

    # The turn

    def passed(self) -> "Position":
        """The turn goes to the next seat that has cards, never to the challenger. With none, the pile is won."""
        held, seats = self.held, len(self.held)
        for step in range(1, seats + 1):
            seat = (self.turn + step) % seats
            if held[seat] and seat != self.challenger:
                return Position(held, seat, *self[2:])
        claims = (self.challenger, self.last, (self.turn + 1) % seats)
        return self.won(next(seat for seat in claims if seat is not None and seat != NO_SEAT))

    def moved_on(self) -> "Position":
        """The turn passes if the seat that has it has run out of cards."""
        return self if self.owed is not None or self.held[self.turn] else self.passed()

    def clockwise_from(self, seat: int) -> tuple[int, ...]:
        """Every seat, starting on this one's left and ending with this one."""
        return *range(seat + 1, len(self.held)), *range(seat + 1)

    # Winning the pile

    def won(self, seat: int, slapped: bool = False) -> "Position":
        """The pile is owed to that seat until it is taken."""
        return Position(self.held, seat, self.pile, self.last, owed=seat, slapped=slapped, flippers=self.flippers)

    def forfeited_to(self, seat: int) -> int:
        """Who gets the pile that this seat forfeits: the last other seat that flipped on it, or else the next seat."""
        return next((other for other in reversed(self.flippers) if other != seat), (seat + 1) % len(self.held))

    def taken(self, seat: int) -> "Position":
        return Position(_plus(self.held, seat, self.pile), seat)

    def handed(self, giver: int, seat: int, cards: int) -> "Position":
        """The last pile passes to that seat, as far as the giver's cards last. It leads, if nobody has yet."""
        cards = min(cards, self.held[giver])
        after = self._replace(held=_plus(_plus(self.held, giver, -cards), seat, cards))
        return after._replace(turn=seat) if self.last is None else after.moved_on()

    # Counts that were wrong

    def richest(self, beside: int) -> int:
        """The seat with the most cards other than that one. The table must have another."""
        return max((seat for seat in range(len(self.held)) if seat != beside), key=self.held.__getitem__)

    def recounted(self, seat: int, cards: int) -> "Position":
        """That seat turns out to hold so many cards. The largest other hand takes up the difference, if it can."""
        richest = self.richest(beside=seat)
        more = min(cards - self.held[seat], self.held[richest])
        return Position(_plus(_plus(self.held, seat, more), richest, -more), *self[1:])


def _plus(held: tuple[int, ...], seat: int, cards: int) -> tuple[int, ...]:
    return (*held[:seat], held[seat] + cards, *held[seat + 1 :])
