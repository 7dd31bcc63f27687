"""Where a game stands between two plays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from referee.rules.cards import Card
from referee.rules.head_starts import HeadStarts, as_counted
from referee.rules.hint import Hint
from referee.rules.house import HouseRules
from referee.rules.names import UNNAMED, numbered, stored_names
from referee.rules.plays import Scramble
from referee.rules.position import NO_SEAT, Position


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    cards: int
    strikes: int = 0
    out: bool = False  # has no cards and no claim on the pile
    counted: bool = True  # False while `cards` is an estimate
    locked: int = 0  # cards that they may not slap, the top one included; 1 for as long as a lockout waits for a slap
    unnamed: bool = False  # they took a hand over, and `name` is a stand-in until they give their own


@dataclass(frozen=True, slots=True)
class Challenge:
    """An open challenge. It is paid by whoever's turn it is."""

    by: str
    chances: int
    used: int = 0

    @property
    def left(self) -> int:
        return self.chances - self.used


@dataclass(frozen=True, slots=True)
class Pile:
    cards: tuple[Card, ...] = ()  # face up, the first card first
    burned: int = 0  # face down underneath
    combos: tuple[str, ...] = ()  # what makes a slap legal now
    flipped_by: str | None = None  # of the top card
    flipped_at: float | None = None
    paid_into: bool = False  # a card has been paid into a challenge
    incomplete: bool = False  # cards may have landed unseen
    claimants: tuple[str, ...] = ()  # hands on the top card that got no verdict
    too_close: bool = False  # one of the claimants has won it
    untimed: bool = False  # the top card was not seen to land, or another may have come unseen
    flippers: tuple[str, ...] = ()  # of the cards, the first card first

    @property
    def size(self) -> int:
        return len(self.cards) + self.burned

    def closed(self, rules: HouseRules) -> bool:
        """Whether a challenge has put it beyond slapping."""
        return self.paid_into and not rules.challenges_are_slappable


@dataclass(frozen=True, slots=True)
class LastPile:
    """The pile that left the table last. It may yet turn out that somebody else took it, or handed it back."""

    winner: str  # by the ruling
    holder: str
    reason: str
    cards: int
    t: float | None
    forfeited_by: str | None = None


@dataclass(frozen=True, slots=True)
class State:
    rules: HouseRules
    players: tuple[Player, ...]  # clockwise; none in a calls-only game, where every name below is `UNNAMED`
    turn: str  # who flips next: the payer in a challenge, the winner of an owed pile
    pile: Pile
    challenge: Challenge | None = None
    owed_to: str | None = None
    winners: tuple[str, ...] = ()
    ended: bool = False  # a game with no players ends with no winner
    last_pile: LastPile | None = None
    numbers: Mapping[str, int] = field(default_factory=dict)  # of all who have played, in the order in which they came
    head_starts: HeadStarts = field(default_factory=dict)  # as dealt; by name, so that none goes with a seat

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def counts(self) -> dict[str, int]:
        return {player.name: player.cards for player in self.players}

    @property
    def estimates(self) -> bool:
        """Whether a doubt has made the counts estimates."""
        return not all(player.counted for player in self.players)

    @property
    def over(self) -> bool:
        return self.ended or bool(self.winners)

    @property
    def owed(self) -> bool:
        """Whether the pile is won and not yet taken. With no players, `owed_to` is then an empty name."""
        return self.owed_to is not None

    @property
    def grabbed(self) -> LastPile | None:
        """The last pile, if a player who did not win it has it, and both are still at the table."""
        last = self.last_pile
        return last if last and last.holder != last.winner and {last.holder, last.winner} <= {*self.names} else None

    @property
    def position(self) -> Position:
        seats: dict[str | None, int] = {player.name: seat for seat, player in enumerate(self.players)}
        pile, challenge = self.pile, self.challenge
        return Position(
            held=tuple(player.cards for player in self.players),
            turn=seats.get(self.turn, NO_SEAT),
            pile=pile.size,
            last=seats.get(pile.flipped_by, NO_SEAT) if pile.cards else None,
            challenger=seats.get(challenge.by, NO_SEAT) if challenge else None,
            chances=challenge.chances if challenge else 0,
            used=challenge.used if challenge else 0,
            owed=None if self.owed_to is None else seats.get(self.owed_to, NO_SEAT),
            flippers=tuple(seats[name] for name in pile.flippers if name in seats),
        )

    def may_slap(self, player: Player) -> bool:
        return not player.locked and in_the_race(player, self.rules)

    @property
    def racers(self) -> dict[str, int]:
        """Those who may slap, each with their head start."""
        return {each.name: self.head_starts.get(each.name, 0) for each in self.players if self.may_slap(each)}

    def as_counted(self, seen: Scramble) -> Scramble:
        """The scramble as it would be ruled now. Only a legal slap is a race."""
        return as_counted(seen, self.racers) if self.pile.combos else seen

    def hint(self) -> Hint:
        return Hint(
            players=self.names,
            turn=None if self.over else self.turn,
            owed_to=self.owed_to,
            slappable=bool(self.pile.combos),
            pile=self.pile.cards,
            jokers=self.rules.jokers,
            hover=self.rules.hover != "off",
            decks=self.rules.decks,
            longest_own=self.rules.longest_own,
            paying=bool(self.challenge and self.challenge.used),
            empty_handed=tuple(player.name for player in self.players if not player.cards),
            head_starts=self.racers if self.head_starts else {},
        )


def barred(player: Player, rules: HouseRules) -> bool:
    return 0 < rules.strikes <= player.strikes


def in_the_race(player: Player, rules: HouseRules) -> bool:
    """Whether they may slap, but for any lockout."""
    return not barred(player, rules) and (rules.slap_in or player.cards > 0)


def deal(players: Sequence[str], rules: HouseRules, head_starts: HeadStarts | None = None) -> State:
    """The game before its first flip. Cards go round from the leader, so the first seats get the odd ones.

    With no players, it is a calls-only game.
    """
    if not players:
        return State(rules, (), UNNAMED, Pile())
    names = stored_names(players)
    each, odd = divmod(rules.deck_size, len(names))
    hands = tuple(Player(name, each + (seat < odd)) for seat, name in enumerate(names))
    return State(rules, hands, names[0], Pile(), numbers=numbered(names), head_starts=head_starts or {})
