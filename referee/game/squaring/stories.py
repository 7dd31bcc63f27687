"""The few stories that could explain the reports so far, and how each goes on with one more."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from math import inf, log
from operator import attrgetter
from typing import NamedTuple

from referee.game.squaring import costs
from referee.game.squaring.evidence import Evidence
from referee.game.squaring.position import STOPS, Position
from referee.rules.cards import JOKER, RANKS, UNREAD, Card
from referee.rules.plays import Flip, Payment, Pickup, Scramble
from referee.rules.state import State

MOST_STORIES = 12
MOST_MISSED = 3
"""Plays in a row that a story may put in between two reports."""
ROOM_FOR_A_FLIP = 1.6
NO_ROOM_FOR_A_FLIP = 1.25
"""Of a gap between two flips, in the table's usual gaps."""
REACTION_SECONDS = 0.5
PICKUP_SECONDS = 1.5
"""From a pile's last card to the next pile's first, at the least."""


class Laid(NamedTuple):
    seat: int
    card: Card
    seen: bool


class Burnt(NamedTuple):
    seat: int


class Slapped(NamedTuple):
    winner: int | None
    payers: tuple[int, ...] = ()


class Taken(NamedTuple):
    seat: int
    seen: bool


class Recounted(NamedTuple):
    seat: int
    cards: int


class Paid(NamedTuple):
    seat: int


class Noted(NamedTuple):
    """The report stands, and changes nothing in the order of play."""


Move = Laid | Burnt | Slapped | Taken | Recounted | Paid | Noted


@dataclass(slots=True, eq=False)
class Story:
    cost: float
    position: Position
    before: "Story | None" = None  # as it stood one report ago
    moves: tuple[Move, ...] = ()  # what it makes of the last report; none if that was invented


class _Beam:
    """The cheapest story for each outlook."""

    def __init__(self, limit: float = inf) -> None:
        self.limit = limit
        self._stories: dict[object, Story] = {}

    def add(self, story: Story, cost: float, position: Position, *moves: Move) -> None:
        cost += story.cost
        if cost <= self.limit:
            rival = self._stories.get(outlook := position.outlook)
            if rival is None or cost < rival.cost:
                self._stories[outlook] = Story(cost, position, story.before, story.moves + moves)
                self.limit = min(self.limit, cost + costs.BEAM)

    def best(self) -> list[Story]:
        stories = sorted(self._stories.values(), key=attrgetter("cost"))[:MOST_STORIES]
        return [story for story in stories if story.cost <= self.limit]


class Search:
    """For one seating and one set of house rules."""

    def __init__(self, state: State) -> None:
        self._seats: dict[str | None, int] = {name: seat for seat, name in enumerate(state.names)}
        self._rules = rules = state.rules
        self._kinds: dict[int, tuple[Card, float]] = {}
        """By the chances that it gives: a card that stands for its kind, and the cost of drawing one."""
        ranks = [*RANKS, *([JOKER.rank] if rules.jokers and self._gives(JOKER.rank) else [])]
        gives = list(map(self._gives, ranks))
        for chances in dict.fromkeys(gives):
            card = Card(ranks[gives.index(chances)], None) if chances else UNREAD
            self._kinds[chances] = card, costs.GIVEN_RANK - log(gives.count(chances))

    def _gives(self, rank: str | None) -> int:
        return STOPS if rank in self._rules.stoppers else self._rules.chances.get(rank or "", 0)

    def advance(self, stories: Iterable[Story], evidence: Evidence) -> list[Story]:
        """The likeliest first. There is always one."""
        beam, report = _Beam(), evidence.report
        going = [Story(story.cost, story.position, story) for story in stories]
        for missed in range(MOST_MISSED + 1):
            match report:
                case Flip():
                    self._flip(beam, going, evidence, report)
                case Scramble():
                    self._scramble(beam, going, evidence, report)
                case Pickup():
                    self._pickup(beam, going, evidence, report)
                case _:
                    self._note(beam, going, evidence)
                    break
            if missed < MOST_MISSED and not (going := self._with_a_missed_play(going, evidence, beam.limit)):
                break
        return beam.best()

    def _with_a_missed_play(self, stories: list[Story], evidence: Evidence, limit: float) -> list[Story]:
        beam, report, share = _Beam(limit), evidence.report, costs.UNSEEN if evidence.hidden else 1
        least = min(share * costs.MISSED_FLIP + costs.TIME_FOR_IT, share * costs.MISSED_PICKUP)
        for story in takewhile(lambda story: story.cost + least <= limit, stories):
            position = story.position
            if position.owed is None and (position.last is not None or isinstance(report, Flip)):
                cost = share * costs.MISSED_FLIP + _timing(story, evidence)
                if story.cost + cost < beam.limit:
                    cards = [(cost + draw, chances, card) for chances, (card, draw) in self._kinds.items()]
                    self._lay(beam, story, 0, position.turn, cards, evidence, seen=False)
            if position.last is not None and isinstance(report, Flip):
                hurried = evidence.gap < PICKUP_SECONDS and not position.slapped
                cost = share * costs.MISSED_PICKUP + costs.NO_TIME_TO_PICK_UP * hurried
                for seat in {position.owed, self._seats.get(report.player)}:
                    if seat is not None:
                        taking = cost + self._taking(story, seat, evidence)
                        beam.add(story, taking, position.taken(seat), Taken(seat, seen=False))
        return beam.best()

    def _note(self, beam: _Beam, stories: list[Story], evidence: Evidence) -> None:
        seat = self._seats.get(evidence.report.player) if isinstance(evidence.report, Payment) else None
        for story in stories:
            position = story.position
            if seat is not None and position.last is not None and position.held[seat] and not position.slapped:
                beam.add(story, 0, position.fined(seat, self._rules), Paid(seat))
            else:
                beam.add(story, 0, position, Noted())

    # Flips

    def _flip(self, beam: _Beam, stories: list[Story], evidence: Evidence, flip: Flip) -> None:
        cards, seen, seats = self._readings(flip), self._seats.get(flip.player), len(self._seats)
        for story in stories:
            position = story.position
            if position.owed is None:
                turn, cost = position.turn, 0.0
                if seen is not None and seen != turn:
                    far = (seen - turn) % seats not in (1, seats - 1)
                    cost = (
                        costs.MISLED if flip.player == evidence.expected else costs.WRONG_FLIPPER + costs.FAR_SEAT * far
                    )
                    if not story.moves or isinstance(story.moves[-1], Taken):
                        self._out_of_turn(beam, story, seen, cards, evidence)
                self._lay(beam, story, cost, turn, cards, evidence, seen=True)
            if not story.moves:
                beam.add(story, costs.INVENTED_FLIP + costs.doubt(flip.sure), position)

    def _out_of_turn(
        self, beam: _Beam, story: Story, seat: int, cards: list[tuple[float, int, Card]], evidence: Evidence
    ) -> None:
        position, cost = story.position, costs.OUT_OF_TURN
        if evidence.opening:
            cost = costs.OTHER_LEADER
        elif position.last is None and not evidence.hidden:
            cost = costs.WRONG_LEADER
        if self._rules.out_of_turn == "burn" and not evidence.opening:
            if position.held[seat]:
                beam.add(story, cost, position.burnt(seat), Burnt(seat))
                cost += costs.LET_STAND
            if seat == position.challenger:
                return  # the rules have no way to let it stand
        self._lay(beam, story, cost, seat, cards, evidence, seen=True)

    def _readings(self, flip: Flip) -> list[tuple[float, int, Card]]:
        """What the card may be, as far as the order of play can tell: the cost, its chances, and its name."""
        unread, read = flip.card.rank is None, self._gives(flip.card.rank)
        doubt = 0 if unread else costs.doubt(flip.sure)
        others = [(doubt + draw, chances, card) for chances, (card, draw) in self._kinds.items() if chances != read]
        return sorted([(0.0, read, flip.card), *others])

    def _lay(
        self,
        beam: _Beam,
        story: Story,
        cost: float,
        seat: int,
        cards: list[tuple[float, int, Card]],
        evidence: Evidence,
        seen: bool,
    ) -> None:
        """With each of the cards, and also as if the player's count were wrong about its being their last."""
        position, room = story.position, beam.limit - story.cost - cost
        if room < 0:
            return
        held, extra = position.held[seat], costs.EXACT_COUNTS * evidence.exact
        last = extra + costs.miscount(abs(held - 1))
        counts = [(0.0, held)] if held else []
        if held <= 1:
            counts.append((extra + costs.miscount(2 - held), 2))
        if held != 1:
            counts.append((last if seen else min(last, costs.PASSED_OVER), 1))
        for miscount, count in counts:
            if miscount <= room and (start := position if count == held else position.recounted(seat, count)):
                recount = () if count == held else (Recounted(seat, count),)
                for reading, chances, card in cards:
                    if miscount + reading <= room:
                        after = start.flipped(seat, chances)
                        beam.add(story, cost + miscount + reading, after, *recount, Laid(seat, card, seen))

    # Slaps

    def _scramble(self, beam: _Beam, stories: list[Story], evidence: Evidence, scramble: Scramble) -> None:
        hands = [self._seats[name] for name in evidence.hands]
        tied = [self._seats.get(name) for name in scramble.too_close]
        for story in stories:
            position = story.position
            if position.last is None or position.slapped or not hands:
                beam.add(story, costs.BAD_SLAP, position, Slapped(position.owed if position.slapped else None))
                continue
            if story.moves:  # a missed card made the combination
                good = costs.DOUBTED_COMBINATION / 2
            elif evidence.slappable:
                good = 0.0
                self._play_on(beam, story, costs.PLAYED_ON, evidence, None)
            else:
                good = (
                    costs.DOUBTED_COMBINATION if scramble.doubtful or not evidence.fined else costs.UNSEEN_COMBINATION
                )
                collector = position.owed if position.owed in hands else None
                self._play_on(beam, story, 0 if hands == [collector] else costs.BAD_SLAP, evidence, collector)
            for seat in range(len(position.held)):
                if seat == hands[0]:
                    cost = 0.0
                else:
                    cost = costs.TIED if seat in tied else costs.OVERRULED if seat in hands else costs.UNSEEN_HAND
                cost += good + costs.PAID_FOR_NOTHING * bool(evidence.paid)
                beam.add(story, cost, position.won(seat), Slapped(seat))

    def _play_on(self, beam: _Beam, story: Story, cost: float, evidence: Evidence, collector: int | None) -> None:
        likely = {self._seats[name] for name in evidence.payers(self._rules) if name in evidence.hands}
        unseen = [self._seats[name] for name in evidence.hands if name not in evidence.paid]
        for other in (None, *unseen):
            position, payers = story.position, likely if other is None else likely ^ {other}
            paying = []
            for seat in (self._seats[name] for name in evidence.hands):
                if seat in payers and seat != collector and (after := position.fined(seat, self._rules)) != position:
                    position = after
                    paying.append(seat)
            able = tuple(sorted(paying))
            position = position if collector is None else position.won(collector)
            beam.add(story, cost + costs.OTHER_PENALTY * (other is not None), position, Slapped(collector, able))

    # Pickups

    def _pickup(self, beam: _Beam, stories: list[Story], evidence: Evidence, pickup: Pickup) -> None:
        seen = self._seats.get(pickup.player)
        for story in stories:
            position = story.position
            if position.last is None:
                beam.add(story, costs.WRONG_TAKER, position, Noted())
                continue
            for seat in range(len(position.held)):
                cost = self._taking(story, seat, evidence) + costs.WRONG_TAKER * (seen not in (None, seat))
                if story.cost + cost <= beam.limit:
                    beam.add(story, cost, position.taken(seat), Taken(seat, seen=True))
            if not story.moves:
                beam.add(story, costs.INVENTED_PICKUP + costs.doubt(pickup.sure), position)

    def _taking(self, story: Story, seat: int, evidence: Evidence) -> float:
        """Of the pile being this player's."""
        position = story.position
        if seat == position.owed:
            return 0
        if position.slapped:
            return inf
        if position.held[seat] == sum(position.held) and position.challenger is None and position.owed is None:
            return costs.LAST_HOLDER_TAKES
        if story.moves:
            return costs.MISSED_SLAP + costs.DOUBTED_COMBINATION
        cost = costs.MISSED_SLAP if evidence.slappable else costs.UNEXPLAINED_PICKUP
        return cost * (costs.UNSEEN if evidence.hidden else 1)


def _timing(story: Story, evidence: Evidence) -> float:
    """Whether the gap before the report had room for one more flip. Between two piles it says nothing."""
    if story.position.last is None or isinstance(evidence.report, Pickup):
        return 0
    flips = evidence.gap / evidence.pace - sum(isinstance(move, Laid) for move in story.moves)
    if isinstance(evidence.report, Scramble):
        flips += 1 - REACTION_SECONDS / evidence.pace
    return costs.TIME_FOR_IT if flips > ROOM_FOR_A_FLIP else costs.NO_TIME_FOR_IT if flips < NO_ROOM_FOR_A_FLIP else 0


def since(story: Story) -> Iterator[Story]:
    """The story as it stood after each report, the latest first."""
    while story.before:
        yield story
        story = story.before
