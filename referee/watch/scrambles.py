"""Asks what each hand came to the pile for, and gathers the slaps into scrambles."""

import math
from dataclasses import replace

from referee.rules.hint import Hint
from referee.rules.plays import Completion, Hover, Payment, Scramble
from referee.watch import costs
from referee.watch.hand_features import DEPTH, owner_features, pile_features, purpose_features
from referee.watch.model import Odds
from referee.watch.order import ordered
from referee.watch.questions import Answer, Purpose, Question
from referee.watch.scene import Scene
from referee.watch.visits import LONGEST_APPROACH, STAY, Visit, visits

WINDOW = 0.6
"""Seconds after the first hand in which others belong to the same scramble."""
EARLIEST = 0.2
"""Seconds after the first hand by which any that may have been before it has come to rest."""
EVERY, WHILE_RACING = 0.15, 0.06
"""Seconds between two weighings of the open visits, and the same while the table waits for a winner's name."""
AFTERMATH = 0.3
"""Seconds after a hand has left in which the cards show what it did."""
LONGEST_HOLD = 2.0
"""Seconds for which a verdict waits for the hands to lift."""
HOVERING = 1.2
"""Seconds for which a hand may stay over the pile, and for which one that may have slapped is watched."""

Verdict = Scramble | Completion | Hover | Payment


class Scrambles:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._open: dict[Visit, Odds] = {}
        """In order of time."""
        self._owners: dict[Visit, Odds] = {}
        self._weighed = self._next = -math.inf
        self._called: Scramble | None = None
        """One whose winner is named while slower hands may still come."""
        self.held: Hint | None = None
        """Until then, the game as those hands find it."""

    def weigh(self, now: bool = False) -> None:
        scene = self._scene
        if scene.t == self._weighed or (scene.t < self._next and not now):
            return
        found: list[Visit] = []
        for arm in scene.arms:
            own = list(visits(arm, scene.t, scene.width)) if arm.near > arm.judged else []
            arm.judged = arm.judged if own else max(arm.judged, scene.t - LONGEST_APPROACH - 4 * STAY)
            found += own
        found.sort(key=lambda visit: visit.t)
        self._open = {
            visit: scene.judge.weigh(Question.PURPOSE, purpose_features(scene, visit, found), visit) for visit in found
        }
        self._owners = {
            visit: scene.judge.weigh(Question.OWNER, owner_features(scene, visit, odds.features), visit)
            for visit, odds in self._open.items()
            if odds.best != Purpose.PASS
        }
        scene.open_flip_visits = [(visit.t, odds.of[Purpose.FLIP]) for visit, odds in self._open.items()]
        due = (visit.t + WINDOW for visit in self._slaps() if visit.t + WINDOW > scene.t)
        racing = scene.hint.slappable and self._slaps(costs.RIVAL) and not self._called
        self._weighed, self._next = scene.t, min([scene.t + (WHILE_RACING if racing else EVERY), *due])

    @property
    def first(self) -> Visit | None:
        """The first slap that has no verdict yet."""
        return next(iter(self._slaps()), None)

    @property
    def due(self) -> bool:
        return self.first is not None and self._scene.t >= self.first.t + WINDOW

    def _slaps(self, least: float = costs.SLAP) -> list[Visit]:
        return [visit for visit, odds in self._open.items() if odds.of[Purpose.SLAP] > least]

    def verdicts(self, final: bool = False) -> list[Verdict]:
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
        if scene.hint.slappable:
            everybody = len(hands) == len(scene.hint.players) and scene.t > hands[-1].t + STAY + EVERY
            if final or everybody or self.due:
                return self._call(hands, max(map(self._slap, hands)))
            return [] if self._called or scene.t < first.t + EARLIEST else self._call_early(hands)
        return self._fines(hands, final) if final or self.due else []

    def _slap(self, visit: Visit) -> float:
        return self._open[visit].of[Purpose.SLAP]

    def _call_early(self, hands: list[Visit]) -> list[Verdict]:
        """Names a winner whom nothing that is still to be seen is likely to change."""
        scene = self._scene
        scramble, order = ordered(scene, hands, max(map(self._slap, hands)))
        winner = next(hand for hand in hands if hand.arm.player == scramble.hands[0].player)
        others = [visit for visit in self._open if visit not in hands and visit.arm.player != winner.arm.player]
        rivals = [self._slap(visit) for visit in others if visit.t < winner.t + STAY]
        cards = [track.arriving for track in scene.tracks if track.seen > winner.t - EARLIEST]
        clear = min((odds.of[Answer.YES] for odds in order), default=1) * math.prod(1 - p for p in rivals + cards)
        if scramble.too_close or clear * self._slap(winner) < costs.EARLY_WINNER:
            return []
        scene.decide(f"slap by {winner.arm.player}, at once", self._open[winner], *order)
        self._called, self.held = scramble, scene.hint
        return [scramble]

    def _fines(self, hands: list[Visit], final: bool) -> list[Verdict]:
        scene = self._scene
        lifted = all(scene.t > hand.left + AFTERMATH for hand in hands)
        final = final or lifted or scene.t > hands[0].t + LONGEST_HOLD
        first = self._open[hands[0]].features
        features = pile_features(scene, hands[0].t, first, sum(map(self._slap, hands)))
        cards = scene.judge.weigh(Question.NO_COMBINATION, features, hands[0])
        no_combination = cards.of[Answer.YES] * scene.pile.fresh * self._house_rules_allow()
        just = {hand: self._slap(hand) * self._owners[hand].of[Answer.YES] * no_combination for hand in hands}
        if not final and min(just.values()) < costs.EARLY_FINE:
            return []
        scene.owing |= {hand.arm.player: hand.t for hand in hands}
        odds = cards, *(self._owners[hand] for hand in hands)
        if fined := [hand for hand in hands if just[hand] > costs.FINE]:
            return self._call(fined, min(just[hand] for hand in fined), *odds)
        return self._call(hands, max(map(self._slap, hands)), *odds, doubtful=True)

    def _house_rules_allow(self) -> float:
        """What the model does not weigh: a twin that came unseen, and the far end of a long combination."""
        scene, cards = self._scene, self._scene.pile.cards
        deciding = cards[-max(DEPTH, scene.hint.longest_own) :]
        twin = scene.flip_visit_since(deciding[0].t) if deciding and scene.hint.decks > 1 else 0
        return (1 - twin) * math.prod(card.sure for card in deciding[:-DEPTH])

    def _call(self, hands: list[Visit], sure: float, *odds: Odds, doubtful: bool = False) -> list[Verdict]:
        scene, called = self._scene, self._called
        scramble, order = ordered(scene, hands, sure)
        names = ", ".join(hand.player for hand in scramble.hands)
        scene.decide(f"{'doubtful ' * doubtful}slap by {names}", *(self._open[hand] for hand in hands), *order, *odds)
        self._close(min(hand.t for hand in hands))
        if called is None or called.t is None:
            return [replace(scramble, doubtful=doubtful)]
        same = [hand.player for hand in called.hands] == [hand.player for hand in scramble.hands]
        return [] if same else [Completion(called.t, scramble)]

    def _close(self, t: float) -> None:
        """Ends the scramble that began then."""
        scene = self._scene
        scene.scrambled = t
        for arm in scene.arms:
            arm.judged = max(arm.judged, min(scene.t, scene.scrambled + WINDOW + STAY))
        scene.flip_visits += scene.open_flip_visits
        self._open, scene.open_flip_visits, self._called, self.held = {}, [], None, None

    def _dismiss(self) -> list[Verdict]:
        """Closes the visits that have had their time, and were no slaps."""
        scene, seen = self._scene, list[Verdict]()
        for visit, odds in list(self._open.items()):
            waits = scene.hint.hover and not visit.after and odds.of[Purpose.HOVER] > 1 - costs.BEYOND_DOUBT
            in_doubt = odds.of[Purpose.SLAP] > 1 - costs.BEYOND_DOUBT and scene.t < visit.left + AFTERMATH
            if scene.t < visit.t + (HOVERING if waits or in_doubt else WINDOW):
                break
            scene.decide(f"{visit.arm.player}'s hand: {odds.best}", odds)
            scene.flip_visits.append((visit.t, odds.of[Purpose.FLIP]))
            visit.arm.judged = max(visit.arm.judged, visit.stay[0].t + STAY)
            del self._open[visit]
            if waits and odds.of[Purpose.HOVER] > costs.HOVER and scene.t - visit.left < AFTERMATH:
                seen.append(Hover(visit.arm.player, visit.t, round(odds.of[Purpose.HOVER], 3)))
            if odds.of[Purpose.PAY] > costs.PAYMENT:
                seen.append(Payment(visit.arm.player, visit.t, round(odds.of[Purpose.PAY], 3)))
        return seen
