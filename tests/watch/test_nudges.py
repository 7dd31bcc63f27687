import cv2
import numpy as np
import pytest

from referee.video.frame import Frame
from referee.watch.geometry.nudges import NudgeDetector

ZONE, CARD = (0.35, 0.3, 0.3, 0.4), 60


def room(seed=0):
    blotches = np.random.default_rng(seed).integers(30, 220, (60, 50, 3), np.uint8)
    return cv2.resize(blotches, (1000, 1200), interpolation=cv2.INTER_CUBIC)


def view(scene, down=0, right=0):
    return scene[420 - down : 780 - down, 180 - right : 820 - right].copy()


def watched(picture_at, seconds=4):
    """The detector, and where it has taken the picture's middle, in pixels."""
    detector, (x, y, w, h) = NudgeDetector(), ZONE
    for t in np.arange(0, seconds, 0.05):
        if nudge := detector.see(Frame(picture_at(t), t), (x, y, w, h), CARD):
            x, y = np.subtract(nudge.place(x + w / 2, y + h / 2), (w / 2, h / 2))
    return detector, ((x - ZONE[0]) * 640, (y - ZONE[1]) * 360)


@pytest.mark.parametrize("seconds", [0.01, 0.5, 2])
@pytest.mark.parametrize(("down", "right"), [(40, 0), (-110, 0), (30, 70)])
def test_a_slide_is_measured_though_the_exposure_changes_with_it(down, right, seconds):
    scene = room()

    def picture(t):
        share = min(1, max(0, (t - 1) / seconds))
        return cv2.convertScaleAbs(view(scene, round(down * share), round(right * share)), alpha=1 - 0.4 * share)

    assert watched(picture)[1] == pytest.approx((right, down), abs=CARD / 3)


def test_a_shake_or_a_lamp_moves_nothing():
    scene = room()
    assert watched(lambda t: view(scene, round(12 * np.sin(22 * t)) * (t > 1)))[1] == (0, 0)
    assert watched(lambda t: view(scene) // (1 if t < 2 else 4))[1] == (0, 0)


def test_a_tray_that_is_pushed_over_a_plain_table_moves_nothing():
    tray = room()[:110, :170]

    def picture(t):
        plain, left = np.full((360, 640, 3), 90, np.uint8), 20 + round(max(0, t - 1) * 100)
        plain[240:350, left : left + 170] = tray
        return plain

    assert watched(picture)[1] == (0, 0)


def test_a_lid_that_is_opened_wide_and_tilted_back_is_found_again():
    scene, ceiling = room(), view(room(1))
    detector, _ = watched(lambda t: view(scene) if t < 1 else ceiling)
    assert detector.lost(4)
    detector, moved = watched(lambda t: view(scene) if t < 1 else ceiling if t < 9 else view(scene, 50), seconds=10)
    assert (detector.lost(10), moved) == (False, pytest.approx((0, 50), abs=3))


def test_a_pile_that_slides_out_of_the_picture_is_noticed():
    scene = room()
    detector, moved = watched(lambda t: view(scene, round(min(200, max(0, t - 1) * 150))))
    assert detector.out_of_view
    assert moved[1] < 180
