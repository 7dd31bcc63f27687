"""Answers the watch's questions from a game's staging, and keeps each question with its true answer."""

import cmath
import math
from bisect import bisect
from collections import Counter, defaultdict
from typing import Any

from datasets.clips import Replay
from datasets.simulator.staging import NEVER, StagedAct, StagedCard, Staging
from referee.rules.cards import SUITS
from referee.rules.combinations import possible_combinations
from referee.sight.sighting import CARD_RANKS, Face, Outline, Reading
from referee.watch.flips import OPENING
from referee.watch.model import Features, Model, Odds
from referee.watch.pile import KnownCard
from referee.watch.questions import HYPOTHESES, Answer, Identity, Purpose, Question, Whereabouts
from referee.watch.tracks import Track
from referee.watch.visits import Visit

Examples = dict[Question, list[tuple[Features, str]]]

SAME_CARD = 0.55
"""Card widths within which an outline is a card's."""
NEARLY_LANDED = 0.05
"""Seconds before it lies still from which a card may be called."""
SAME_SLAP, SAME_ACT = 0.13, 0.6
"""Seconds between a visit and the act that it is."""
SAME_ARM = math.radians(35)
LEAVING = 0.3
"""Seconds after a pile begins to leave from which it is taken."""
EVERY_TIME = 6
"""Questions about one face that are all kept. Then ever fewer are, or faces that lie long would outvote the rest."""


class Oracle:
    """With a model, the watch follows that, and so is asked about the states that its own mistakes lead to."""

    def __init__(self, replay: Replay, staging: Staging, model: Model | None) -> None:
        self.examples: Examples = defaultdict(list)
        self._replay, self._staging, self._model = replay, staging, model
        staging.acts.sort(key=lambda act: act.t)
        self._times = [act.t for act in staging.acts]
        self._frames = {round(frame.t, 3): frame for frame in staging.frames}
        self._slaps = [event for event in replay.clip.truth if event["type"] == "slap"]
        self._faces: dict[Face, int | None] = {}
        self._known: dict[KnownCard, int | None] = {}
        self._tracks: dict[Track, int | None] = {}
        self._asked: Counter[tuple[Track, str]] = Counter()

    def weigh(self, question: Question, features: Features, subject: Any) -> Odds:
        self._note_known_cards()
        truth = getattr(self, f"_{question}")(subject)
        if truth is not None and (question is not Question.IDENTITY or self._is_news(subject, truth)):
            self.examples[question].append((features, truth))
        if self._model:
            return self._model.weigh(question, features)
        truth = truth or HYPOTHESES[question][-1]
        return Odds(question, features, {each: 0.999 if each == truth else 1e-4 for each in HYPOTHESES[question]})

    def _is_news(self, track: Track, truth: str) -> bool:
        self._asked[track, truth] += 1
        times = self._asked[track, truth]
        return times <= EVERY_TIME or math.isqrt(times) ** 2 == times

    def _note_known_cards(self) -> None:
        pile = self._replay.scene.pile
        for card in pile.cards[-1:]:
            if card not in self._known:
                self._known[card] = self._tracks.get(card.track)

    def _number(self, track: Track) -> int | None:
        """The staged card that the track shows: of those that lie there, the uppermost."""
        if track.face not in self._faces:
            outline = Outline(self._replay.scene.sighting.top.to_picture(track.face.outline.corners))
            apart = {
                number: math.hypot(
                    abs(complex(x, y) - outline.centre) / outline.width,
                    0.4 * math.remainder(angle - cmath.phase(outline.along), math.pi),
                )
                for number, x, y, angle in self._frames[self._frame_time(track.seen)].faces
            }
            reach = min(SAME_CARD, min(apart.values(), default=0) + 0.15)
            self._faces[track.face] = next((number for number, way in apart.items() if way <= reach), None)
        self._tracks[track] = self._faces[track.face]
        return self._tracks[track]

    def _frame_time(self, t: float) -> float:
        return next(each for step in (0, 0.001, -0.001) if (each := round(t + step, 3)) in self._frames)

    def _card(self, track: Track) -> StagedCard | None:
        number = self._number(track)
        return None if number is None else self._staging.cards[number]

    def _identity(self, track: Track) -> Identity:
        scene, number, card = self._replay.scene, self._number(track), self._card(track)
        if card is None or (track.face.back > 0.5 and card.landed > track.seen + 0.3):
            return Identity.NOTHING
        if scene.pile.top and self._known[scene.pile.top] == number:
            return Identity.TOP
        if card.landed == NEVER:
            return Identity.SLID_UNDER
        called = [self._staging.cards[each].landed for each in self._known.values() if each is not None]
        latest = max([scene.pile.opened + OPENING, *(landed for landed in called if landed < NEVER)])
        if card.landed <= latest or card.taken < scene.t - LEAVING:
            return Identity.UNCOVERED
        if any(other.born > track.seen and self._number(other) == number for other in scene.tracks):
            return Identity.NOTHING  # a later track speaks for that card
        return Identity.NEW if scene.t > card.landed - NEARLY_LANDED else Identity.IN_FLIGHT

    def _rank(self, subject: tuple[Track, Reading]) -> Answer | None:
        card, said = self._card(subject[0]), CARD_RANKS[int(subject[1].ranks.argmax())]
        return _answer(said in (card.name, card.name[:-1])) if card else None

    def _suit(self, subject: tuple[Track, Reading]) -> Answer | None:
        card, said = self._card(subject[0]), SUITS[int(subject[1].suits.argmax())]
        return _answer(card.name[-1] == said) if card and card.name[-1] in SUITS else None

    def _flipper(self, subject: tuple[Track, str]) -> Answer | None:
        card = self._card(subject[0])
        return _answer(card.player == subject[1]) if card and card.player else None

    def _whereabouts(self, top: KnownCard | None) -> Whereabouts | None:
        t, number = self._replay.scene.t, self._known[top] if top else None
        if number is None:
            return None
        if t > self._staging.cards[number].taken + LEAVING:
            return Whereabouts.TAKEN
        return Whereabouts.HIDDEN if self._frames[self._frame_time(t)].hidden else Whereabouts.LYING

    def _act(self, visit: Visit) -> StagedAct | None:
        """What that arm really did then. It is known by the way that it lies, and not by the watch's guess."""
        top, bearing, fits = self._replay.scene.sighting.top, visit.stay[0].hand.bearing, []
        for act in self._staging.acts[
            bisect(self._times, visit.t - SAME_ACT) : bisect(self._times, visit.t + SAME_ACT)
        ]:
            palm = complex(*act.arm[:2])
            way = top.from_picture(palm + (complex(*act.arm[2:]) - palm) / 10) - top.from_picture(palm)
            turned, late = abs(cmath.phase(way / bearing)), abs(act.t - visit.t)
            if turned < SAME_ARM and (act.purpose != Purpose.SLAP or late < SAME_SLAP):
                fits.append((turned / SAME_ARM + late / SAME_SLAP / 2, act))
        return min(fits, key=lambda fit: fit[0])[1] if fits else None

    def _purpose(self, visit: Visit) -> str:
        act = self._act(visit)
        return act.purpose if act and (act.purpose != Purpose.SLAP or act.t <= self._replay.scene.t) else Purpose.PASS

    def _owner(self, visit: Visit) -> Answer | None:
        return _answer(act.player == visit.arm.player) if (act := self._act(visit)) else None

    def _order(self, pair: tuple[Visit, Visit]) -> Answer | None:
        one, other = map(self._act, pair)
        raced = one and other and one is not other and one.purpose == other.purpose == Purpose.SLAP
        return _answer(one.t < other.t) if one and other and raced else None

    def _no_combination(self, visit: Visit) -> Answer | None:
        """Where an unread card or an open suit could make one, the rules themselves hold the fine back."""
        verdicts = [slap["verdict"] for slap in self._slaps if abs(slap["t"] - visit.t) < 0.5]
        held_back = possible_combinations(self._replay.scene.hint.pile, self._replay.rules)
        return _answer("bad" in verdicts) if verdicts and not held_back else None


def _answer(yes: bool) -> Answer:
    return Answer.YES if yes else Answer.NO
