"""Keeps the hypotheses of a game, and says how its plays must change to tell the likeliest."""

from collections import deque
from dataclasses import dataclass, replace
from itertools import takewhile
from statistics import median

from referee.game.fines import SeenCard, SeenPile, decide
from referee.game.ledger import Ledger
from referee.game.piles import stands_against
from referee.game.reconciling import costs
from referee.game.reconciling.ending import Ending, likeliest_ending
from referee.game.reconciling.evidence import Evidence, Seen
from referee.game.reconciling.grabs import REPORTS_TO_OBJECT, seen_to_lead, surely_took
from referee.game.reconciling.hypotheses import Hypothesis, Laid, Search, Taken, since
from referee.game.reconciling.retelling import Retelling
from referee.game.reconciling.rewrite import Rewrite
from referee.rules.cards import Card
from referee.rules.events import Event, Fouled, Slap, Unsure
from referee.rules.plays import Doubt, Flip, Payment, Pickup, Play, Protest, Scramble

REPORTS_OPEN = 12
"""The camera may still revise this many of its reports, so the hypotheses before each are kept."""
USUAL_PACE, USUAL_LEAD = 1.0, 1.5
PACE_FLIPS = 9
PAYMENT_SECONDS = 10.0
"""A payment that comes up to this long after a slap may be for that slap. So may any before the next play."""
RETELL = 1.0
"""A hypothesis that changes what has been told must be this much cheaper than the best that changes nothing."""
ASK_TURN = 3.0
"""A burnt card is told although it costs this much more, since that is only a question, and the table's own rule."""
SURE_PAYMENT = 0.9
"""From this probability, a payment counts although no slap was seen before it."""


@dataclass(slots=True)
class _Told:
    """One report, and where the ledger tells it."""

    evidence: Evidence
    start: int
    hypotheses: list[Hypothesis]  # as they stand after this report, the likeliest first
    hypothesis: Hypothesis  # the one that the ledger tells

    @property
    def as_expected(self) -> bool:
        """Whether the camera could see before this flip, and the hypothesis takes the flip as it came."""
        if self.evidence.hidden:
            return False
        moves = self.hypothesis.moves
        surprise = self.hypothesis.cost - (self.hypothesis.before or self.hypothesis).cost
        surprise -= costs.MISSED_PICKUP * any(isinstance(move, Taken) for move in moves)  # which hides no card
        return round(surprise, 6) < costs.MISLED and all(move.seen for move in moves if isinstance(move, Laid))


class Reconciler:
    """Only reads the ledger. Enter each `Rewrite` at once, and `restart` after any other change of the plays."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._gaps = deque([USUAL_PACE], maxlen=PACE_FLIPS)
        self._leads = deque([USUAL_LEAD], maxlen=PACE_FLIPS)
        self._played: float | None = None  # when the last flip, slap or pickup was
        self._hidden = False
        self._opening = True
        self.restart()

    def restart(self) -> None:
        """All that the ledger now holds stands for good."""
        state = self._ledger.history.state
        tied = map(state.names.index, state.pile.claimants if state.pile.too_close else ())
        positions = [state.position.won(seat, slapped=True) for seat in tied] or [state.position]
        self._search, self._first = Search(state), [Hypothesis(0.0, position) for position in positions]
        self._ending: tuple[list[Hypothesis], Ending | None] = [], None  # with the hypotheses that it is of
        self._told: list[_Told] = []

    def take_up_again(self) -> None:
        """As `restart`, after a stop at which the table chooses who flips next."""
        self._opening = True
        self.restart()

    @property
    def hypotheses(self) -> list[Hypothesis]:
        """The likeliest first."""
        return self._hypotheses_before(len(self._told))

    @property
    def astray(self) -> bool:
        """Whether the plays in the ledger lead somewhere else than the hypothesis that they were to tell.

        The two share their moves, but the search doesn't know when the rules fine a hover, and a retelling may pay
        several penalties to each player in another order. The rules give a slapped pile at once and the search at its
        pickup, so they are not compared in between.
        """
        state = self._ledger.history.state
        position = (self._told[-1].hypothesis if self._told else self._first[0]).position
        return not state.over and not position.slapped and position != state.position

    def vouched(self, play: Play) -> None:
        """A person's play has gone into the ledger."""
        self._opening = self._opening and not isinstance(play, Flip)
        self._played = play.t
        self.restart()

    def hear(self, report: Seen) -> Rewrite | None:
        if isinstance(report, Payment):
            if self._ledger.deal.rules.penalty_to != "pile":
                return None  # no penalty goes under this table's pile
            if (paid_for := self._slap_paid_for(report)) is not None:
                self._told[paid_for].evidence.paid.add(report.player)
                return self._rewrite(paid_for)
            if report.sure < SURE_PAYMENT or self._paid_already(report):
                return None
        evidence, first = self._evidence(report), len(self._told)
        if isinstance(report, Flip | Scramble | Pickup):
            first = min(first, self._play_went_on(evidence.t))
        elif isinstance(report, Doubt) and report.before_flip:
            first = self._last_flip_was_hidden()
        self._told.append(_Told(evidence, len(self._ledger.plays), [], self._first[0]))
        if len(self._told) > REPORTS_OPEN:
            self._told[-REPORTS_OPEN - 1].hypotheses = []
        rewrite = self._rewrite(first)
        last = rewrite.plays[-1] if rewrite.plays else None
        return replace(rewrite, fresh=type(last) is type(report) and last is not None and last.t == report.t)

    def hear_again(self, t: float, amended: Card | Scramble) -> Rewrite | None:
        """The camera has changed its flip or scramble of that time, and so has the ledger."""
        kind = Flip if isinstance(amended, Card) else Scramble
        for place in self._open():
            evidence = self._told[place].evidence
            if isinstance(evidence.report, kind) and evidence.report.t == t:
                break
        else:
            self.restart()
            return None
        if isinstance(amended, Scramble):
            evidence.report = amended
        elif isinstance(evidence.report, Flip):
            evidence.report = replace(evidence.report, card=amended)
        for told in self._told[place:]:
            joins_a_fine = told.evidence is evidence and bool(evidence.fined)  # slower hands are fined with the first
            told.evidence.meet(self._ledger.history.before(told.start), first_word=joins_a_fine)
        return self._rewrite(place)

    def protest(self) -> Protest | None:
        """The objection that is due now, if any. It is given once, and is to be entered at once."""
        state, since = self._ledger.history.state, list[Evidence]()
        if not (last := state.grabbed) or last.reason != "slap" or last.forfeited_by or state.over:
            return None
        for told in reversed(self._told[-REPORTS_TO_OBJECT - 1 :]):
            if told.evidence.protest and told.evidence.protest.slapped == last.t:
                break
            if (slap := told.evidence.counted) and told.evidence.report.t == last.t:
                seat = state.names.index(last.holder)
                if not stands_against(slap, last.holder, len(state.players)) or seen_to_lead(since) == last.winner:
                    break
                if since and surely_took(seat, self._search, told.hypotheses, since):
                    since[-1].protest = Protest(last.winner, last.holder, last.t, self._ledger.clock)
                    return since[-1].protest
            since.insert(0, told.evidence)
        return None

    def ending(self) -> Ending | None:
        hypotheses = self._hypotheses_before(len(self._told))
        if self._ending[0] is not hypotheses and not self._opening:
            self._ending = hypotheses, likeliest_ending(hypotheses, self._ledger.history)
        return self._ending[1]

    def end(self, ending: Ending, t: float) -> Rewrite:
        start, retelling = self._retold(ending.hypothesis)
        retelling.end(retelling.state.names[ending.winner], t)
        return Rewrite(start, retelling.plays)

    # Evidence

    def _evidence(self, report: Seen) -> Evidence:
        state, t = self._ledger.history.state, self._ledger.clock if report.t is None else report.t
        gap = max(0.0, t - self._played) if self._played is not None else USUAL_PACE
        if isinstance(report, Scramble):
            report = decide(report, None if state.pile.combos else self._seen_pile())
        pace, lead = median(self._gaps), median(self._leads)
        evidence = Evidence(report, t, gap, pace, lead, self._hidden, self._opening, state.turn)
        evidence.meet(state, first_word=True)
        if isinstance(report, Flip):
            self._opening = False
            if state.pile.cards and not state.owed_to and gap:
                self._gaps.append(gap)
            elif self._told and isinstance(self._told[-1].evidence.report, Pickup):
                self._leads.append(gap)
        if isinstance(report, Flip | Scramble | Pickup):
            self._played, self._hidden = t, self._hidden and isinstance(report, Scramble)
        elif isinstance(report, Doubt):
            self._hidden = self._hidden or not report.unreadable
        return evidence

    def _seen_pile(self) -> SeenPile:
        on_this_pile = list(takewhile(lambda told: told.hypothesis.position.last is not None, reversed(self._told)))
        burnt = sum(told.hypothesis.burnt is not None for told in on_this_pile)
        as_begun = not self._may_have_begun_otherwise(on_this_pile)
        cards = tuple(
            SeenCard(flip.sure or 0, told.as_expected and as_begun)
            for told in on_this_pile
            if isinstance(flip := told.evidence.report, Flip)
        )
        state = self._ledger.history.state
        return SeenPile(cards[: len(state.pile.cards) + burnt], self._played, state.rules)

    def _may_have_begun_otherwise(self, on_this_pile: list[_Told]) -> bool:
        """Whether a flip just before its first was set aside, or it seems to have stayed after it was forfeited."""
        before = self._told[: len(self._told) - len(on_this_pile)][-1:]
        if any(isinstance(told.evidence.report, Flip) and not told.hypothesis.moves for told in before):
            return True
        return self._ledger.deal.rules.forfeits and any(told.evidence.fined for told in on_this_pile)

    def _paid_already(self, payment: Payment) -> bool:
        """Whether a settled ruling explains the payment. A penalty of two cards may come as two payments."""
        steps = reversed(self._ledger.history.steps)
        since = min(payment.t - PAYMENT_SECONDS, payment.t if self._played is None else self._played)
        lately = takewhile(lambda step: (step.play.t or 0) >= since, steps)
        events = (event for step in lately for event in step.events)
        return any(_who_may_pay(event) == payment.player for event in events)

    def _open(self) -> range:
        """The places of the reports that can be weighed again, the latest first."""
        count = len(self._told)
        return range(count - 1, max(count - REPORTS_OPEN + 1, -1), -1)

    def _slap_paid_for(self, payment: Payment) -> int | None:
        for place in self._open():
            evidence = self._told[place].evidence
            if isinstance(evidence.report, Pickup) and evidence.t < payment.t:
                break
            in_time = payment.t - evidence.t <= PAYMENT_SECONDS or evidence.t == self._played
            if payment.player in evidence.hands and evidence.t <= payment.t and in_time:
                return place
        return None

    def _play_went_on(self, t: float) -> int:
        """Times the stoppage after the last slap. Returns the place of the first report that this bears on."""
        for place in self._open():
            evidence = self._told[place].evidence
            if isinstance(evidence.report, Scramble) and evidence.stoppage is None:
                evidence.stoppage = t - evidence.t
                return len(self._told) if evidence.slappable else place
        return len(self._told)

    def _last_flip_was_hidden(self) -> int:
        """Notes that unseen cards may precede the last flip. Returns the place of that flip's report."""
        for place in self._open():
            evidence = self._told[place].evidence
            if isinstance(evidence.report, Flip):
                evidence.hidden = True
                return place
        return len(self._told)

    # Hypotheses

    def _hypotheses_before(self, place: int) -> list[Hypothesis]:
        return self._told[place - 1].hypotheses if place else self._first

    def _rewrite(self, first: int) -> Rewrite:
        """Weighs the reports again from that place on."""
        for place in range(first, len(self._told)):
            told = self._told[place]
            told.hypotheses = self._search.advance(self._hypotheses_before(place), told.evidence)
        hypotheses = self._told[-1].hypotheses
        if isinstance(self._told[-1].evidence.report, Flip):  # only what follows can show that a card was none
            hypotheses = [hypothesis for hypothesis in hypotheses if hypothesis.moves] or hypotheses
        start, retelling = self._retold(min(hypotheses, key=self._cost_of_telling))
        return Rewrite(start, retelling.plays)

    def _cost_of_telling(self, hypothesis: Hypothesis) -> float:
        changes = len(self._told) > 1 and hypothesis.before is not self._told[-2].hypothesis
        return hypothesis.cost + RETELL * changes - ASK_TURN * (hypothesis.burnt is not None)

    def _retold(self, best: Hypothesis) -> tuple[int, Retelling]:
        """Tells `best` from the first report where the ledger departs from it. Returns that place in the ledger."""
        pairs = zip(since(best), reversed(self._told), strict=True)
        changed = list(takewhile(lambda pair: pair[0] is not pair[1].hypothesis, pairs))
        start = changed[-1][1].start if changed else len(self._ledger.plays)
        retelling = Retelling(self._ledger.history.before(start))
        for hypothesis, told in reversed(changed):
            told.hypothesis, told.start = hypothesis, start + len(retelling.plays)
            retelling.tell(hypothesis.moves, told.evidence)
        return start, retelling


def _who_may_pay(event: Event) -> str | None:
    match event:
        case Slap(player=name) | Fouled(player=name) | Unsure(ask="turn", player=str(name)):
            return name
    return None
