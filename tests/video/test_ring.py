import numpy as np
import pytest

from referee.video.frame import Frame
from referee.video.marks import Mark
from referee.video.ring import MAX_BYTES, Ring
from tests.video.footage import is_red, picture


def test_the_last_ten_seconds_are_kept_with_their_marks():
    ring = Ring()
    for t in range(30):
        ring.add(Frame(picture(t), t), [Mark("hand", f"at {t}", 0.5, 0.5)])
    assert [kept.t for kept in ring.between()] == list(range(19, 30))
    assert [kept.marks[0].label for kept in ring.between(20, 21)] == ["at 20", "at 21"]


def test_1080p_at_60_fps_stays_in_its_budget_and_loses_only_old_frames():
    ring, drawn = Ring(), picture(0, (1920, 1080))
    for n in range(660):
        ring.add(Frame(drawn, n / 60))
    frames = ring.between()
    assert sum(kept.bytes for kept in frames) == ring.bytes <= MAX_BYTES
    assert frames[-1].t - frames[0].t > 9.8
    assert len(ring.between(9, 11)) == 120
    assert np.diff([kept.t for kept in frames]).max() < 0.2


def test_the_zone_of_a_720p_frame_keeps_every_pixel():
    stripes = np.zeros((720, 1280, 3), np.uint8)
    stripes[:, ::2] = 200
    ring = Ring()
    ring.add(Frame(stripes, 0))
    back = ring.between()[0].picture()
    assert np.abs(back.astype(int) - stripes)[180:540, 448:832].max() <= 2


@pytest.mark.parametrize("zone", [(0, 0, 1, 1), (0.9, 0.9, 0.5, 0.5), (-0.2, -0.2, 0.4, 0.4), (1, 1, 0, 0)])
def test_any_zone_and_any_view_of_an_odd_frame(zone):
    ring = Ring(zone)
    ring.add(Frame(picture(0, (333, 201)), 0))
    (kept,) = ring.between()
    assert kept.picture().shape == (201, 333, 3)
    assert is_red(kept.picture((50, 40), (0.1, 0.1, 0.3, 0.3))[20, 25])


def test_a_still_table_keeps_every_frame_and_takes_a_new_picture_only_now_and_then():
    ring = Ring()
    for n in range(9):
        ring.add(Frame(np.full((90, 160, 3), 20 * n, np.uint8), n / 30), still=n != 6)
    levels = [round(kept.picture().mean() / 20) for kept in ring.between()]
    assert levels == [0, 0, 0, 0, 4, 4, 6, 6, 6]
    assert ring.bytes == 3 * ring.between()[0].bytes
