"""Four flips and a slap, at so many seconds and card widths a second."""

import numpy as np
import pytest

from referee.setup.pace import Pace
from referee.watch.arms import Arm, Step


def pace_of(between_flips, hand_speed, reaction, slap_speed):
    pace, flips = Pace(), [between_flips * number for number in range(1, 5)]
    slap = flips[-1] + reaction
    for t, speed in (*((t, hand_speed) for t in flips), (slap, slap_speed)):
        arm = Arm(t, None)
        for way in np.linspace(3, 0, 16):
            arm.path.append(Step(t - way / speed, None, 0.5 + way))
            pace.see(arm.seen, [arm], [], [])
    pace.see(slap + 1, [], flips, [])
    pace.add_slaps([flips[1] - 0.1, slap])  # Sped up, a flip looks like a slap.
    return pace


@pytest.mark.parametrize(("slowed", "found"), [(1, None), (2, None), (4, 4), (8, 8)])
def test_a_usual_game_shows_how_much_it_was_slowed(slowed, found):
    assert pace_of(1.1 * slowed, 12 / slowed, 0.45 * slowed, 25 / slowed).slowed == found


@pytest.mark.parametrize(
    "table",
    [(6, 12, 3, 14), (1.2, 2, 3, 6), (5, 3, 2, 25)],
    ids=["quick hands", "quick flips", "a quick slap"],
)
def test_a_slow_table_is_no_slow_motion_if_anything_at_it_is_quick(table):
    assert pace_of(*table).slowed is None


def test_a_slap_that_follows_its_card_at_once_shows_that_the_film_is_not_slowed():
    pace = pace_of(6, 2, 3, 6)
    assert pace.slowed
    pace.see(30, [], [6, 12, 18, 24], [24.5])
    assert not pace.is_slow
