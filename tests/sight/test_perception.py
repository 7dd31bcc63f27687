import numpy as np
import pytest

from referee.sight.networks import Networks
from referee.sight.perception import Perception
from referee.table import Table, Zone
from referee.watch.geometry.placement import Placement


@pytest.mark.parametrize(("place", "looks"), [((60, 200), 3), ((170, 310), 6)], ids=["far", "near"])
def test_what_stirs_far_from_the_pile_is_looked_at_half_as_often(place, looks):
    placement = Placement(Table(Zone(0.4, 0.3, 0.2, 0.4), seats=()))
    perception, sightings = Perception(placement.new_view, 0.075, False, Networks()), []
    for frame in range(6):
        picture = np.full((360, 640, 3), (60, 110, 40), np.uint8)
        picture[place[0] : place[0] + 20, place[1] : place[1] + 20, 1] = 110 - 20 * frame
        sightings.append(perception.look(picture, frame / 30))
    assert len(set(map(id, sightings))) == looks
