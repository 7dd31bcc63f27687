"""Asks what each hand came to the pile for, and gathers the slaps into scrambles."""

import math
from dataclasses import replace

from referee.rules.hint import Hint
from referee.rules.plays import Completion, Hover, Payment, Scramble, SlapOdds
from referee.sight.sighting import Hand
from referee.watch import costs
from referee.watch.hand_features import owner_features, purpose_features
from referee.watch.model import Odds
from referee.watch.order import Order, counts_at, head_start, ordered, scramble_of
from referee.watch.questions import Answer, Purpose, Question
from referee.watch.scene import Scene
from referee.watch.stack_features import DEPTH, STACKING, pile_features
from referee.watch.visits import ONE_LANDING, POSSIBLE, Visit, visits

WINDOW = 0.6
"""Seconds after the first hand in which others belong to the same scramble."""
EARLIEST_NAME = 0.05
"""Seconds after the first hand before a winner is named, so that one frame alone names nobody."""
SEEN_ON_TOP = 0.1
"""Seconds after which a hand that has landed on another, or nearly in time to tie with it, is known to have slapped."""
EARLIEST_BAD_SLAP = 0.25
"""Seconds after the first hand before a bad slap is reported, so that a card which the hand covered can be found."""
EVERY, WHILE_RACING = 0.15, 0.025
"""Seconds between two weighings of the open visits, and the same while the table waits for a ruling."""
AFTERMATH = 0.3
"""Seconds after a hand has left in which the cards show what it did."""
LONGEST_HOLD = 2.0
"""Seconds for which a verdict waits for the hands to lift."""
HOVERING = 1.2
"""Seconds for which a hand may stay over the pile, and for which one that may have slapped is watched."""

HandReport = Scramble | Completion | Hover | Payment


class Scrambles:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._open: dict[Visit, Odds] = {}
        """The visits that have no verdict yet, in order of time."""
        self._owners: dict[Visit, Odds] = {}
        self._weighed = self._next = -math.inf
        self._called: Scramble | None = None
        """The scramble that was reported early, for as long as slower hands may still join it."""
        self.held: Hint | None = None
        """The game as it stood before that report, which is how the slower hands find it."""
        self._hovered: dict[str, float] = {}
        """When each player's hand was last called for hovering."""

    def weigh(self, now: bool = False) -> None:
        scene = self._scene
        awaited = not self._called and any(_strikes(arm.hand, scene.t) for arm in scene.arms.in_view())
        if scene.t == self._weighed or not (
            now or scene.t >= (self._weighed + WHILE_RACING if awaited else self._next)
        ):
            return
        found = [visit for arm in scene.arms if arm.seen > arm.judged for visit in visits(arm, scene.width)]
        found.sort(key=lambda visit: visit.t)
        self._open = {
            visit: scene.estimator.weigh(Question.PURPOSE, purpose_features(scene, visit, found), visit)
            for visit in found
        }
        self._owners = {
            visit: scene.estimator.weigh(Question.OWNER, owner_features(scene, visit, odds.features, found), visit)
            for visit, odds in self._open.items()
            if odds.best != Purpose.PASS or odds.of[Purpose.SLAP] > costs.RIVAL
        }
        scene.open_flip_visits = [(visit.t, odds.of[Purpose.FLIP]) for visit, odds in self._open.items()]
        due = (visit.t + wait for visit in self._slaps() for wait in (EARLIEST_BAD_SLAP, WINDOW))
        racing = scene.hint.slappable and self._slaps(costs.RIVAL) and not self._called
        again = scene.t + (2 * WHILE_RACING if racing else EVERY)
        self._weighed, self._next = scene.t, min([again, *(t for t in due if t > scene.t)])

    @property
    def first(self) -> Visit | None:
        """The first slap that has no verdict yet."""
        return next(iter(self._slaps()), None)

    @property
    def due(self) -> bool:
        return self.first is not None and self._scene.t >= self.first.t + WINDOW

    def _slaps(self, least: float = costs.SLAP) -> list[Visit]:
        return [visit for visit, odds in self._open.items() if odds.of[Purpose.SLAP] > least]

    def reports(self, final: bool = False) -> list[HandReport]:
        """`final`: play has gone on, or the picture has ended, so there is no more to wait for."""
        scene, first = self._scene, self.first
        if scene.t != self._weighed:
            return []
        if self._called and not first:  # the hand looks less like a slap now, but the table has heard its name
            if final or scene.t > (self._called.t or 0) + WINDOW:
                self._close(self._called.t or 0)
            return []
        if not first or not scene.hint.pile:
            return self._dismiss()
        by_player: dict[str, Visit] = {}
        for visit in self._slaps(costs.RIVAL if scene.hint.slappable else costs.SLAP):
            rival = by_player.get(visit.arm.player)
            if abs(visit.t - first.t) <= WINDOW and (not rival or self._slap(rival) < self._slap(visit) - costs.RIVAL):
                by_player[visit.arm.player] = visit
        hands = list(by_player.values())
        if not scene.hint.slappable:
            return self._on_no_combination(hands, final) if final or scene.t >= first.t + EARLIEST_BAD_SLAP else []
        everybody = len(hands) == len(scene.hint.owners) and scene.t > max(hand.t for hand in hands) + STACKING
        if final or everybody or self.due:
            order = self._order(hands)
            return self._call(order, self._sure_of_first(order) * self._sure_of_cards())
        return [] if self._called or scene.t < first.t + EARLIEST_NAME else self._name_early(hands)

    def _slap(self, visit: Visit) -> float:
        """The probability that the hand slapped. It laid no card if the same card lay on top before and after."""
        odds, top = self._open[visit].of, self._scene.pile.top
        unchanged = (
            top and max(top.t, top.first_track.born) < visit.t - ONE_LANDING and top.vouched > visit.t + ONE_LANDING
        )
        if unchanged and self._scene.hint.decks == 1 and odds[Purpose.SLAP] > odds[Purpose.FLIP]:
            return odds[Purpose.SLAP] / (1 - odds[Purpose.FLIP])
        return odds[Purpose.SLAP]

    def _theirs(self, visit: Visit) -> float:
        return self._owners[visit].of[Answer.YES]

    def _order(self, hands: list[Visit]) -> Order:
        """Ranks the hands. An unsure hand that would beat the first is left out, as it can't have slapped."""
        scene = self._scene
        order = ordered(scene, {hand: self._slap(hand) for hand in hands})
        earliest = min(counts_at(scene, hand) for hand in order.tied or order.ranked[:1])
        kept = [hand for hand in order.ranked if counts_at(scene, hand) >= earliest or self._slap(hand) > costs.SLAP]
        return replace(order, ranked=kept)

    def _sure_of_first(self, order: Order) -> float:
        """The probability that the winning hand slapped, counts as before any other, and is that player's."""
        scene, winner = self._scene, order.winner
        others = (visit for visit in self._open if visit not in order.first and visit.arm.player != winner.arm.player)
        in_time = counts_at(scene, winner) + winner.uncertainty
        unrivalled = math.prod(1 - self._slap(visit) for visit in others if counts_at(scene, visit) < in_time)
        return order.wins[winner] * unrivalled * self._theirs(winner)

    def _sure_of_cards(self) -> float:
        """The probability that the top two cards are as they were called."""
        return math.prod(card.sure for card in self._scene.pile.cards[-2:])

    def _name_early(self, hands: list[Visit]) -> list[HandReport]:
        """Names a winner whom nothing that is still to be seen is likely to change."""
        scene, order = self._scene, self._order(hands)
        sure = self._sure_of_first(order)
        coming = (track.arriving for track in scene.tracks if track.seen > order.ranked[0].t - EARLIEST_BAD_SLAP)
        if self._may_be_overtaken(order) or sure * math.prod(1 - p for p in coming) <= costs.EARLY_WINNER:
            return []
        return self._call_early(order, sure * self._sure_of_cards())  # waiting tells nothing more of the cards

    def _may_be_overtaken(self, order: Order) -> bool:
        """Whether a player with a longer head start than the winner's may yet be seen to land in time."""
        scene, winner = self._scene, order.winner
        to_come = scene.hint.head_starts.keys() - {hand.arm.player for hand in order.ranked}
        extra = max((head_start(scene, name) for name in to_come), default=0) - head_start(scene, winner.arm.player)
        return extra > 0 and scene.t < winner.t + extra + SEEN_ON_TOP

    def _on_no_combination(self, hands: list[Visit], final: bool) -> list[HandReport]:
        """States the odds that each hand made a bad slap, as soon as more frames are unlikely to change them."""
        scene = self._scene
        lifted = all(scene.t > hand.left + AFTERMATH for hand in hands)
        final = final or (self.due and (lifted or self._called is not None)) or scene.t > hands[0].t + LONGEST_HOLD
        if self._called and not final:
            return []
        features = pile_features(scene, hands[0].t, self._open[hands[0]].features, sum(map(self._slap, hands)))
        cards = scene.estimator.weigh(Question.NO_COMBINATION, features, hands[0])
        no_combination = cards.of[Answer.YES] * scene.pile.fresh * self._house_rules_allow()
        odds = {hand: SlapOdds(self._slap(hand), self._theirs(hand), no_combination) for hand in hands}
        early, in_time = not (final or self.due), sorted(hands, key=lambda hand: hand.t)
        clear = [hand for hand in in_time if odds[hand].bad_slap > (costs.CLEAR_AT_ONCE if early else costs.CLEAR)]
        if not final and not (clear and (early or no_combination > costs.CLEAR_CARDS)):
            return []
        scene.owing |= {hand.arm.player: hand.t for hand in hands}
        asked = cards, *(self._owners[hand] for hand in hands)
        if not clear:  # the pile may have had a combination after all, so it matters which hand was first
            return self._call(replace(self._order(hands), bad=odds), max(map(self._slap, hands)), *asked)
        sure = min(odds[hand].bad_slap for hand in clear)
        if early:
            return self._call_early(Order(clear, {}, [], odds), sure, *asked)
        return self._call(Order(in_time, {}, [], odds), sure, *asked, began=clear[0].t)

    def _house_rules_allow(self) -> float:
        """The probability that no twin came unseen and no deep card was misread, which the model does not weigh."""
        scene, cards = self._scene, self._scene.pile.cards
        deciding = cards[-max(DEPTH, scene.hint.longest_own) :]
        twin = scene.flip_visit_since(deciding[0].t) if deciding and scene.hint.decks > 1 else 0
        return (1 - twin) * math.prod(card.sure for card in deciding[:-DEPTH])

    def _scramble(self, order: Order, sure: float) -> Scramble:
        first = round(self._sure_of_first(order), 3) if order.first else None
        return replace(scramble_of(self._scene, order, sure), sure_first=first)

    def _call_early(self, order: Order, sure: float, *odds: Odds) -> list[HandReport]:
        scene, first = self._scene, order.ranked[0]
        scene.decide(f"slap by {first.arm.player}, at once", self._open[first], *order.odds, *odds)
        self._called, self.held = self._scramble(order, sure), scene.hint
        return [self._called]

    def _call(self, order: Order, sure: float, *odds: Odds, began: float | None = None) -> list[HandReport]:
        """`began` is when the scramble began, if its first hand may have been no part of it."""
        scene, called = self._scene, self._called
        scramble = self._scramble(order, sure)
        names, purposes = [hand.player for hand in scramble.hands], (self._open[hand] for hand in order.ranked)
        scene.decide(f"slap by {', '.join(names)}", *purposes, *order.odds, *odds)
        self._close(min(hand.t for hand in order.ranked) if began is None else began)
        if called is None or called.t is None:
            return [scramble]
        heard = [hand.player for hand in called.hands]
        if not scene.hint.slappable:  # the hands that the table has heard called stand, and slower ones are added
            slower = [hand for hand in scramble.hands if hand.player not in heard]
            return [Completion(called.t, replace(called, hands=(*called.hands, *slower)))] if slower else []
        return [] if heard == names else [Completion(called.t, scramble)]

    def _close(self, t: float) -> None:
        """Ends the scramble that began at `t`."""
        scene = self._scene
        scene.scrambled = t
        for arm in scene.arms:
            arm.judged = max(arm.judged, min(scene.t, scene.scrambled + WINDOW))
        scene.flip_visits += scene.open_flip_visits
        self._open, scene.open_flip_visits, self._called, self.held = {}, [], None, None

    def _dismiss(self) -> list[HandReport]:
        """Closes the visits that have had their time, and were no slaps."""
        scene, seen = self._scene, list[HandReport]()
        for visit, odds in list(self._open.items()):
            waits = scene.hint.hover and not visit.after and odds.of[Purpose.HOVER] > 1 - costs.BEYOND_DOUBT
            in_doubt = odds.of[Purpose.SLAP] > 1 - costs.BEYOND_DOUBT and scene.t < visit.left + AFTERMATH
            if scene.t < visit.t + (HOVERING if waits or in_doubt else WINDOW):
                break
            scene.decide(f"{visit.arm.player}'s hand: {odds.best}", odds)
            scene.flip_visits.append((visit.t, odds.of[Purpose.FLIP]))
            visit.arm.judged = max(visit.arm.judged, visit.t + ONE_LANDING)
            del self._open[visit]
            came_anew = max(visit.arm.born, visit.arm.away) > self._hovered.get(visit.arm.player, -math.inf)
            if waits and came_anew and odds.of[Purpose.HOVER] > costs.HOVER and scene.t - visit.left < AFTERMATH:
                self._hovered[visit.arm.player] = scene.t
                seen.append(Hover(visit.arm.player, visit.t, round(odds.of[Purpose.HOVER], 3)))
            if odds.of[Purpose.PAY] > costs.PAYMENT:
                seen.append(Payment(visit.arm.player, visit.t, round(odds.of[Purpose.PAY], 3)))
        return seen


def _strikes(hand: Hand, t: float) -> bool:
    return hand.touch is not None and hand.touch.t == t and hand.touch.struck > POSSIBLE
