"""The few hypotheses that could explain the reports so far, and how each goes on with one more."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from math import inf, log
from operator import attrgetter
from typing import NamedTuple

from referee.game.piles import sure_of_first
from referee.game.reconciling import costs
from referee.game.reconciling.evidence import Evidence, read_surely
from referee.rules.cards import JOKER, RANKS, UNREAD, Card
from referee.rules.plays import Flip, Payment, Pickup, Scramble
from referee.rules.position import Position, chances_given
from referee.rules.state import State

MOST_HYPOTHESES = 12
BEAM = 10.0
"""A hypothesis whose cost is this far above the best is dropped."""
MOST_MISSED = 3
"""Plays in a row that a hypothesis may put in between two reports."""
ROOM_FOR_A_FLIP = 1.6
NO_ROOM_FOR_A_FLIP = 1.25
"""These measure the gap before a flip in the table's usual gaps between two."""
REACTION_SECONDS = 0.5
PICKUP_SECONDS = 1.5
"""At least this long passes between a pile's last card and the next pile's first."""
FEW_CARDS = 4
"""A player with so many cards can run out in one challenge."""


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
class Hypothesis:
    cost: float
    position: Position
    before: "Hypothesis | None" = None  # as it stood one report ago
    moves: tuple[Move, ...] = ()  # what it makes of the last report; none if that was invented

    @property
    def burnt(self) -> int | None:
        """The seat whose card it takes the last report to have burnt."""
        return next((move.seat for move in self.moves if isinstance(move, Burnt)), None)


class _Beam:
    """The cheapest hypothesis for each outlook."""

    def __init__(self, limit: float = inf) -> None:
        self.limit = limit
        self._hypotheses: dict[object, Hypothesis] = {}

    def add(self, hypothesis: Hypothesis, cost: float, position: Position, *moves: Move) -> None:
        cost += hypothesis.cost
        if cost <= self.limit:
            rival = self._hypotheses.get(key := outlook(position))
            if rival is None or cost < rival.cost:
                self._hypotheses[key] = Hypothesis(cost, position, hypothesis.before, hypothesis.moves + moves)
                self.limit = min(self.limit, cost + BEAM)

    def best(self) -> list[Hypothesis]:
        hypotheses = sorted(self._hypotheses.values(), key=attrgetter("cost"))[:MOST_HYPOTHESES]
        return [hypothesis for hypothesis in hypotheses if hypothesis.cost <= self.limit]


class Search:
    """A beam search over the order of play, for one seating and one set of house rules."""

    def __init__(self, state: State) -> None:
        self._seats: dict[str | None, int] = {name: seat for seat, name in enumerate(state.names)}
        self._rules = rules = state.rules
        self._whose = costs.WHOSE * log(max(1, len(state.names) - 1))
        self._kinds: dict[int, tuple[Card, float]] = {}
        """For each number of chances, a card that gives it and the cost of drawing such a card."""
        ranks = [*RANKS, *([JOKER.rank] if rules.jokers and chances_given(JOKER.rank, rules) else [])]
        gives = [chances_given(rank, rules) for rank in ranks]
        for chances in dict.fromkeys(gives):
            card = Card(ranks[gives.index(chances)], None) if chances else UNREAD
            self._kinds[chances] = card, log(len(RANKS) / gives.count(chances))

    def advance(self, hypotheses: Iterable[Hypothesis], evidence: Evidence) -> list[Hypothesis]:
        """The hypotheses after one more report, the likeliest first. There is always one."""
        beam, report = _Beam(), evidence.report
        going = start = [Hypothesis(hypothesis.cost, hypothesis.position, hypothesis) for hypothesis in hypotheses]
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
        return beam.best() or start  # no seat can have laid the card, so not even a sure one stays

    def _with_a_missed_play(self, hypotheses: list[Hypothesis], evidence: Evidence, limit: float) -> list[Hypothesis]:
        beam, report = _Beam(limit), evidence.report
        flip = costs.HIDDEN_FLIP if evidence.hidden and not evidence.opening else costs.MISSED_FLIP
        pickup = costs.HIDDEN_PICKUP if evidence.hidden else costs.MISSED_PICKUP
        least = min(flip + min(0, costs.TIME_FOR_IT, costs.TIME_FOR_A_LEAD), pickup)
        for hypothesis in takewhile(lambda hypothesis: hypothesis.cost + least <= limit, hypotheses):
            position = hypothesis.position
            if position.owed is None and (position.last is not None or isinstance(report, Flip)):
                cost = flip + _timing(hypothesis, evidence)
                if hypothesis.cost + cost < beam.limit:
                    cards = [(cost + draw, chances, card) for chances, (card, draw) in self._kinds.items()]
                    self._lay(beam, hypothesis, 0, position.turn, cards, evidence, seen=False)
            if position.last is not None and isinstance(report, Flip):
                hurried = evidence.gap < PICKUP_SECONDS and not position.slapped
                cost = pickup + costs.NO_TIME_TO_PICK_UP * hurried
                for seat in {position.owed, self._seats.get(report.player)}:
                    if seat is not None:
                        taking = cost + self._taking(hypothesis, seat, evidence)
                        beam.add(hypothesis, taking, position.taken(seat), Taken(seat, seen=False))
        return beam.best()

    def _note(self, beam: _Beam, hypotheses: list[Hypothesis], evidence: Evidence) -> None:
        seat = self._seats.get(evidence.report.player) if isinstance(evidence.report, Payment) else None
        for hypothesis in hypotheses:
            position = hypothesis.position
            if seat is None or (hypothesis.before and hypothesis.before.burnt == seat):
                beam.add(hypothesis, 0, position, Noted())
            elif position.last is not None and position.held[seat] and not position.slapped:
                beam.add(hypothesis, costs.PAID_FOR_NOTHING, position.fined(seat, self._rules).moved_on(), Paid(seat))
            else:
                beam.add(hypothesis, costs.PAID_FOR_NOTHING, position, Noted())

    # Flips

    def _flip(self, beam: _Beam, hypotheses: list[Hypothesis], evidence: Evidence, flip: Flip) -> None:
        cards, seen, seats = self._readings(flip), self._seats.get(flip.player), len(self._seats)
        for hypothesis in hypotheses:
            position = hypothesis.position
            if position.owed is None:
                turn, cost = position.turn, 0.0
                if seen is not None and seen != turn:
                    far = (seen - turn) % seats not in (1, seats - 1)
                    cost = (
                        costs.MISLED if flip.player == evidence.expected else costs.WRONG_FLIPPER + costs.FAR_SEAT * far
                    )
                    if not hypothesis.moves or isinstance(hypothesis.moves[-1], Taken):
                        self._out_of_turn(beam, hypothesis, seen, cards, evidence)
                self._lay(beam, hypothesis, cost, turn, cards, evidence, seen=True)
            if not hypothesis.moves and not read_surely(flip):
                beam.add(hypothesis, costs.INVENTED_FLIP + costs.doubt(flip.sure) + self._whose, position)

    def _out_of_turn(
        self, beam: _Beam, hypothesis: Hypothesis, seat: int, cards: list[tuple[float, int, Card]], evidence: Evidence
    ) -> None:
        position, cost = hypothesis.position, costs.OUT_OF_TURN
        if evidence.opening:
            cost = costs.OTHER_LEADER
        elif position.last is None and not evidence.hidden:
            cost = costs.WRONG_LEADER
        cost += self._whose
        if self._rules.out_of_turn == "burn" and not evidence.opening:
            if position.held[seat]:
                beam.add(hypothesis, cost, position.burnt(seat), Burnt(seat))
                cost += costs.LET_STAND
            if seat == position.challenger:
                return  # the rules have no way to let it stand
        self._lay(beam, hypothesis, cost, seat, cards, evidence, seen=True)

    def _readings(self, flip: Flip) -> list[tuple[float, int, Card]]:
        """What the table may have played the card as: the cost, the chances, and a card that gives them."""
        unread, read = flip.card.rank is None, chances_given(flip.card.rank, self._rules)
        doubt = 0 if unread else costs.MISPLAYED if read_surely(flip) else costs.MISREAD + costs.doubt(flip.sure)
        others = [(doubt + draw, chances, card) for chances, (card, draw) in self._kinds.items() if chances != read]
        return sorted([(0.0, read, flip.card), *others])

    def _lay(
        self,
        beam: _Beam,
        hypothesis: Hypothesis,
        cost: float,
        seat: int,
        cards: list[tuple[float, int, Card]],
        evidence: Evidence,
        seen: bool,
    ) -> None:
        """Tries each of the cards, also supposing that the count was wrong about whether it was the player's last."""
        position, room = hypothesis.position, beam.limit - hypothesis.cost - cost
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
            if miscount <= room and (start := position if count == held else _recounted(position, seat, count)):
                recount = () if count == held else (Recounted(seat, count),)
                for reading, chances, card in cards:
                    if miscount + reading <= room:
                        after = start.flipped(seat, chances)
                        beam.add(hypothesis, cost + miscount + reading, after, *recount, Laid(seat, card, seen))

    # Slaps

    def _scramble(self, beam: _Beam, hypotheses: list[Hypothesis], evidence: Evidence, scramble: Scramble) -> None:
        hands = [self._seats[name] for name in evidence.hands]
        counted = evidence.counted or scramble
        tied = [self._seats.get(name) for name in counted.too_close]
        unsure = costs.UNSURE_FIRST * (not sure_of_first(counted))
        for hypothesis in hypotheses:
            position = hypothesis.position
            if position.last is None or position.slapped or not hands:
                beam.add(hypothesis, costs.BAD_SLAP, position, Slapped(position.owed if position.slapped else None))
                continue
            if hypothesis.moves:
                good = costs.MISSED_COMBINATION
            elif evidence.slappable:
                good = 0.0
                self._play_on(beam, hypothesis, costs.PLAYED_ON, evidence, None)
            else:
                good = (
                    costs.DOUBTED_COMBINATION if scramble.doubtful or not evidence.fined else costs.UNSEEN_COMBINATION
                )
                collector = position.owed if position.owed in hands else None
                self._play_on(beam, hypothesis, 0 if hands == [collector] else costs.BAD_SLAP, evidence, collector)
            for seat in range(len(position.held)):
                if seat == hands[0]:
                    cost = 0.0
                elif seat in tied:
                    cost = costs.TIED
                else:
                    cost = unsure + (costs.OVERRULED if seat in hands else costs.UNSEEN_HAND + self._whose)
                cost += good + costs.PAID_FOR_NOTHING * bool(evidence.paid)
                beam.add(hypothesis, cost, position.won(seat, slapped=True), Slapped(seat))

    def _play_on(
        self, beam: _Beam, hypothesis: Hypothesis, cost: float, evidence: Evidence, collector: int | None
    ) -> None:
        if self._rules.forfeits:
            self._forfeit(beam, hypothesis, cost, evidence, collector)
            return
        likely = {self._seats[name] for name in evidence.payers(self._rules) if name in evidence.hands}
        unseen = [self._seats[name] for name in evidence.hands if name not in evidence.paid]
        for other in (None, *unseen):
            position, payers = hypothesis.position, likely if other is None else likely ^ {other}
            paying = []
            for seat in (self._seats[name] for name in evidence.hands):
                if seat in payers and seat != collector and (after := position.fined(seat, self._rules)) != position:
                    position = after.moved_on()
                    paying.append(seat)
            able = tuple(sorted(paying))
            position = position if collector is None else position.won(collector, slapped=True)
            beam.add(hypothesis, cost + costs.OTHER_PENALTY * (other is not None), position, Slapped(collector, able))

    def _forfeit(
        self, beam: _Beam, hypothesis: Hypothesis, cost: float, evidence: Evidence, collector: int | None
    ) -> None:
        """The table most likely does as it was told, but it may forfeit a pile unbidden, or play on after a fine."""
        position, seats = hypothesis.position, map(self._seats.__getitem__, evidence.hands)
        offender = next((seat for seat in seats if seat != collector and position.held[seat]), None)
        fined = offender in map(self._seats.get, evidence.fined)
        kept = position if collector is None else position.won(collector, slapped=True)
        if offender is not None:
            winner = position.forfeited_to(offender)
            forfeited = position.won(winner, slapped=True), Slapped(winner, (offender,))
            beam.add(hypothesis, cost + costs.OTHER_PENALTY * (not fined), *forfeited)
        beam.add(hypothesis, cost + costs.OTHER_PENALTY * (offender is not None and fined), kept, Slapped(collector))

    # Pickups

    def _pickup(self, beam: _Beam, hypotheses: list[Hypothesis], evidence: Evidence, pickup: Pickup) -> None:
        seen, mistaken = self._seats.get(pickup.player), costs.WRONG_TAKER + self._whose
        for hypothesis in hypotheses:
            position = hypothesis.position
            if position.last is None:
                beam.add(hypothesis, costs.NOTHING_TO_TAKE, position, Noted())
                continue
            for seat in range(len(position.held)):
                cost = self._taking(hypothesis, seat, evidence) + mistaken * (seen not in (None, seat))
                if hypothesis.cost + cost <= beam.limit:
                    beam.add(hypothesis, cost, position.taken(seat), Taken(seat, seen=True))
            if not hypothesis.moves:
                beam.add(hypothesis, costs.INVENTED_PICKUP + costs.doubt(pickup.sure), position)

    def _taking(self, hypothesis: Hypothesis, seat: int, evidence: Evidence) -> float:
        """The cost of this seat taking the pile."""
        position = hypothesis.position
        if seat == position.owed:
            return 0
        if position.slapped:
            return inf
        if position.held[seat] == sum(position.held) and position.challenger is None and position.owed is None:
            return costs.LAST_HOLDER_TAKES
        if hypothesis.moves:
            return self._whose + costs.MISSED_CARD_AND_SLAP
        if evidence.hidden:
            return self._whose + (costs.HIDDEN_SLAP if evidence.slappable else costs.HIDDEN_WIN)
        return self._whose + (costs.MISSED_SLAP if evidence.slappable else costs.UNEXPLAINED_PICKUP)


def outlook(position: Position) -> object:
    """Positions that agree in this expect the same of the next plays, and the same seats to run out soon."""
    held, turn, _, last, challenger, chances, used, owed, slapped, _ = position
    running_out = tuple((cards > 0) + (cards > FEW_CARDS) for cards in held)
    return turn, last is None, challenger, chances - used, owed, slapped, running_out


def _recounted(position: Position, seat: int, cards: int) -> Position | None:
    """None if the new count would put another player out, or back in: no report says so."""
    if len(position.held) == 1:
        return None
    spare = position.held[position.richest(beside=seat)]
    return position.recounted(seat, cards) if spare > max(0, cards - position.held[seat]) else None


def _timing(hypothesis: Hypothesis, evidence: Evidence) -> float:
    """Whether the gap before the report had room for one more flip."""
    lead = hypothesis.position.last is None
    if isinstance(evidence.report, Pickup) or (lead and (hypothesis.moves or evidence.opening)):
        return 0
    flips = evidence.gap / evidence.pace - sum(isinstance(move, Laid) for move in hypothesis.moves)
    if isinstance(evidence.report, Scramble):
        flips += 1 - REACTION_SECONDS / evidence.pace
    elif lead:
        flips += 1 - evidence.lead / evidence.pace
    if flips > ROOM_FOR_A_FLIP:  # a table also waits while the camera can't see
        return 0 if evidence.hidden else costs.TIME_FOR_A_LEAD if lead else costs.TIME_FOR_IT
    return 0 if flips >= NO_ROOM_FOR_A_FLIP else costs.NO_TIME_FOR_A_LEAD if lead else costs.NO_TIME_FOR_IT


def since(hypothesis: Hypothesis) -> Iterator[Hypothesis]:
    """The hypothesis as it stood after each report, the latest first."""
    while hypothesis.before:
        yield hypothesis
        hypothesis = hypothesis.before
