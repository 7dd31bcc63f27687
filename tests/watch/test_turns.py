import cv2
import numpy as np
import pytest

from referee.video.frame import Frame
from referee.watch.geometry.turns import TurnDetector
from tests.demo_frames import TURNS, demo_frames


def turns_in(*pictures):
    detector = TurnDetector()
    return [turn for n, picture in enumerate(pictures) if (turn := detector.see(Frame(picture, n / 15)))]


def where_it_goes(spoil, shape, x, y):
    dot = cv2.circle(np.zeros(shape, np.uint8), (round(x * shape[1]), round(y * shape[0])), 4, (255, 255, 255), -1)
    moved = spoil(dot)[..., 0]
    return np.argwhere(moved).mean(axis=0)[::-1] / moved.shape[::-1]


@pytest.mark.parametrize("name", TURNS)
@pytest.mark.parametrize("at", [5, 40, 75, 100])
def test_a_turn_in_the_midst_of_play_is_found_once_and_says_where_each_place_has_gone(name, at):
    *before, one, two, three = (frame.picture for frame in demo_frames()[max(0, at - 30) : at + 4])
    [turn] = turns_in(*before, *map(TURNS[name], (one, two, three)))
    assert turn.place(0.4, 0.3) == pytest.approx(where_it_goes(TURNS[name], one.shape, 0.4, 0.3), abs=0.005)
    assert turn.mirrored == (name in ("mirrored", "upside down"))


@pytest.mark.parametrize("name", TURNS)
def test_a_picture_that_turns_back_is_followed_back(name):
    picture = demo_frames()[40].picture
    there, back = turns_in(picture, TURNS[name](picture), picture)
    assert back.place(*there.place(0.4, 0.3)) == pytest.approx((0.4, 0.3))


def test_a_turn_is_found_across_a_second_of_black():
    before, after = demo_frames()[30].picture, demo_frames()[45].picture
    assert [turn.rotation for turn in turns_in(before, np.zeros_like(before), TURNS["half"](after))] == [-1]


@pytest.mark.parametrize("every", [1, 7, 30])
def test_play_is_no_turn_however_many_frames_are_dropped(every):
    assert turns_in(*(frame.picture for frame in demo_frames()[::every])) == []


def test_a_change_of_light_or_of_size_is_no_turn():
    picture = demo_frames()[40].picture
    assert turns_in(picture, picture // 3, picture, cv2.resize(picture, (640, 360)), picture[:, 100:-100]) == []


def test_a_bowl_that_swings_across_between_two_frames_is_no_mirror():
    table = demo_frames()[40].picture
    left, right = (cv2.circle(table.copy(), (x, 243), 140, (230, 230, 230), -1) for x in (282, 582))
    assert turns_in(*[table] * 30, left, right) == []


def test_a_checked_cloth_under_a_shaken_camera_is_no_mirror():
    y, x = np.mgrid[:480, :720]
    cloth = np.dstack([(60 + 80 * (x // 30 % 2) + 80 * (y // 30 % 2)).astype(np.uint8)] * 3)
    cloth[200:290, 330:390] = 255
    assert turns_in(*(cloth[:, left : left + 660] for left in (0, 30, 0, 15, 45, 29, 60))) == []
