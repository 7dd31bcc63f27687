"""All the work that needs pixels. It makes an `Observation` of each frame, and knows nothing of the game."""

from referee.sight.perception import Perception
from referee.sight.sighting import Sighting
from referee.video.frame import Frame
from referee.watch.focus import FocusMeter
from referee.watch.geometry.moves import Move
from referee.watch.geometry.placement import Placement
from referee.watch.geometry.turns import Turn
from referee.watch.loading import Models
from referee.watch.observation import Observation


class Observer:
    def __init__(self, placement: Placement, models: Models) -> None:
        self._placement, self._models = placement, models
        self.sighting: Sighting | None
        """The latest sighting, unless sight has begun again since."""
        self.look_anew()

    def look_anew(self) -> None:
        """Makes sight begin again, with the table's zone, slant and deck as they are now."""
        table = self._placement.table
        networks = self._models.networks(table)
        self.perception = Perception(self._placement.new_view, table.card_width, table.mirrored, networks)
        self._focus, self.sighting = FocusMeter(), None

    def follow(self, frame: Frame) -> Move | None:
        """Lets the table go along with a picture that has turned or slid, and says which it did."""
        move = self._placement.see(frame, self.sighting.card_width if self.sighting else None)
        if isinstance(move, Turn):
            self.look_anew()
        return move

    def observe(self, frame: Frame, move: Move | None = None) -> Observation:
        """`move` is what `follow` gave for this frame. It is stored with the observation, for a replay."""
        self.sighting = self.perception.look(frame.picture, frame.t)
        size, steepness = complex(*frame.picture.shape[1::-1]), self._focus.see(frame, self.sighting)
        return Observation(frame.t, size, self.sighting, steepness, (move,) if move else ())
