"""With two decks, a face with the name of a card on the pile may be that card's twin.

The model was fitted on one deck, where the same name means the same card. So only a flight in from a seat shows a twin.
"""

from weakref import WeakSet

from referee.watch.model import Features, Odds, logit
from referee.watch.questions import Identity
from referee.watch.scene import Scene
from referee.watch.tracks import Track

IN_FLIGHT = 0.7
"""The probability from which a face is taken to have been in the air."""
INWARD = 0.25
"""Such a face must also have come this many card widths towards the pile."""
NEXT_FLIP = 0.3
"""Seconds after a flip in which a face that moves is still that card."""
ONE_FLIGHT = 0.25
"""Seconds for which a card in the air may be lost from view."""
OTHER_PRINT = 0.5
"""How alike two cards of one rank look."""


class Twins:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._flown = WeakSet[Track]()

    def note(self, track: Track, odds: Odds) -> None:
        shoved = self._scene.arms.handled > track.born - ONE_FLIGHT
        if odds.of[Identity.IN_FLIGHT] > IN_FLIGHT and not shoved:
            self._flown.add(track)

    def allowed_for(self, track: Track, features: Features) -> Features:
        """The features of a face's identity. If the face flew in, a namesake counts as a card of another suit."""
        if self._scene.hint.decks == 1 or not self._flew_in(track):
            return features
        changed = dict(features)
        for which in ("top", "buried"):
            if features[f"{which}: same name"] > 0:
                changed |= {f"{which}: same {what}": logit(0) for what in ("name", "suit")}
                changed[f"{which}: same print"] = min(OTHER_PRINT, features[f"{which}: same print"])
        if features["top: same name"] > 0:
            in_view = (1 - features["top: least hidden"]) * (1 - features["least hidden"])
            changed["top: both are clear, and differ"] = -logit(0) * in_view**2
        return changed

    def _flew_in(self, track: Track) -> bool:
        scene, pile = self._scene, self._scene.pile
        now = abs(track.face.outline.centre - pile.home)
        return any(
            abs(flight.first.outline.centre - pile.home) - now > INWARD * scene.width
            for flight in self._flown
            if pile.top and pile.top.t + NEXT_FLIP < flight.born
            if flight is track or _goes_on_as(flight, track)
        )


def _goes_on_as(flight: Track, track: Track) -> bool:
    alike = flight.readings.pooled.agreement(track.readings.pooled) > 0.5
    return alike and 0 < track.born - flight.seen < ONE_FLIGHT
