import numpy as np
import pytest

from referee.sight.touch import chosen_views, crops_of, stacked


@pytest.mark.parametrize(("fps", "back"), [(15, [0, 1, 2, 3, 4]), (30, [0, 1, 2, 3, 5]), (60, [0, 2, 4, 6, 10])])
def test_the_network_looks_about_as_far_back_at_any_rate(fps, back):
    assert [19 - view for view in chosen_views([frame / fps for frame in range(20)])] == back


def test_at_the_start_the_oldest_view_repeats():
    assert chosen_views([0, 0.033]) == [1, 0, 0, 0, 0]


@pytest.mark.parametrize("bearing", [1, 1j, -0.6 - 0.8j])
def test_a_crop_has_the_arm_below_the_hand_and_is_not_mirrored(bearing):
    view, palm = np.zeros((128, 128, 3), np.uint8), 60 + 70j
    for colour, way in enumerate((bearing, bearing * 1j)):
        at = palm + 25 * way
        view[round(at.imag) - 2 : round(at.imag) + 3, round(at.real) - 2 : round(at.real) + 3, colour] = 255
    (crop,) = crops_of([view], palm, bearing, 21)
    arm, side = (np.argwhere(crop[..., colour] > 128).mean(axis=0) for colour in (0, 1))
    assert (arm, side) == (pytest.approx([46, 31.5], abs=1.5), pytest.approx([27, 12.5], abs=1.5))


def test_a_shadow_makes_about_the_same_difference_on_a_white_card_and_on_a_grey_table():
    lit = np.full((64, 64, 3), 240, np.uint8)
    lit[:, :32] = 120
    planes = stacked([lit, *[lit // 2] * 4]).astype(float)
    on_table, on_card = planes[0, [0, -1], 0] - planes[0, [0, -1], 3]
    assert on_table == pytest.approx(on_card, rel=0.2)
