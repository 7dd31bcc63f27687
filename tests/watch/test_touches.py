import pytest

from referee.watch.touches import Touches
from tests.acting import Scene


def touches_in(scene):
    touches = Touches()
    scene.watch(1, seen_as=lambda picture, t: touches.see(scene.pipeline.scene) or picture)
    return touches.so_far()


@pytest.mark.parametrize("gap", [0.1, 0.4])
def test_a_race_on_no_combination_is_kept_in_order_and_apart_from_the_flip_before(gap):
    scene = Scene(("Ann", "Bob", "Cy")).flip("Ann", "7H").flip("Bob", "4S").slap("Cy", "Ann", gap=gap)
    [race] = [each for each in touches_in(scene) if each.hands[1:]]
    assert [hand.player for hand in race.hands] == ["Cy", "Ann"]
    assert (race.t, race.margin) == pytest.approx((scene.slapped, gap), abs=0.04)
