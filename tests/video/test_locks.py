"""Focus and exposure are locked only while that leaves the picture as it was."""

import cv2
import pytest

from referee.video.locks import Locks
from tests.video.drivers import Sensor

FOCUS, EXPOSURE = cv2.CAP_PROP_FOCUS, cv2.CAP_PROP_EXPOSURE


class Game:
    def __init__(self, **camera):
        self.camera = Sensor(**camera)
        self.locks = Locks(self.camera, "Linux", lambda: self.camera.t)
        self.spoilt = 0  # frames

    def run(self, seconds, each_frame=lambda camera: None):
        camera, end = self.camera, self.camera.t + seconds
        while camera.t < end:
            each_frame(camera)
            self.spoilt += abs(camera.now(EXPOSURE) * camera.light - 1) > 0.1 or camera.now(FOCUS) > 0
            self.locks.see(camera.read()[1])
        return camera.locked

    def hold(self):
        self.run(3)
        assert self.locks.hold()
        return self


@pytest.mark.parametrize(("reports_live", "keeps_live"), [(True, True), (False, True), (True, False)])
def test_a_camera_that_can_hold_its_live_values_is_locked_on_them_and_given_back(reports_live, keeps_live):
    game = Game(reports_live=reports_live, keeps_live=keeps_live, default_focus=3).hold()
    assert game.run(15) == {FOCUS: 0, EXPOSURE: 1}
    assert game.spoilt <= (0 if keeps_live else 14)
    game.locks.release()
    assert game.run(5) == {}


@pytest.mark.parametrize("default", [0.2, 0.85, 1.18, 3])
def test_a_lock_on_a_default_exposure_is_undone_within_a_few_frames_and_not_tried_for_ever(default):
    game = Game(reports_live=False, keeps_live=False, default_exposure=default).hold()
    assert game.run(25) == {FOCUS: 0}
    assert 0 < game.spoilt <= 14


def test_a_lock_that_blurs_is_undone_and_costs_no_other():
    game = Game(reports_live=False, keeps_live=False, default_exposure=1, default_focus=1.5).hold()
    assert game.run(15) == {EXPOSURE: 1}
    assert 0 < game.spoilt <= 14


def test_a_lock_that_halves_the_frame_rate_is_undone():
    game = Game()
    game.camera.locked_fps = 15
    assert game.hold().run(15) == {FOCUS: 0}


@pytest.mark.parametrize("hand", [(0.3, 245), (0.45, 200), (0.55, 165), (0.9, 165)])
def test_a_hand_that_makes_up_for_the_lost_light_or_sharpness_saves_no_bad_lock(hand):
    def reach_in_at_each_lock(camera):
        camera.hand = hand if camera.locked else None

    game = Game(reports_live=False, keeps_live=False, default_exposure=0.7, default_focus=2).hold()
    for _ in range(4):
        while not game.run(0.01, reach_in_at_each_lock) and game.camera.t < 25:
            pass
        assert game.run(1.5, reach_in_at_each_lock) == {}


def test_hands_neither_undo_a_good_lock_nor_keep_it_from_being_tried_again():
    def play(camera):
        camera.hand = (0.45, 200) if camera.t % 1 < 0.7 else None

    game = Game().hold()
    game.camera.hand = (0.5, 200)
    game.run(2)
    assert game.run(5, play) == {}
    game.camera.hand = None
    assert game.run(4) == {FOCUS: 0, EXPOSURE: 1}
    assert game.run(5, play) == {FOCUS: 0, EXPOSURE: 1}
    game.camera.hand = (0.9, 40)  # a sleeve, right under the lens
    assert game.run(0.6) == {FOCUS: 0, EXPOSURE: 1}


def test_a_lens_that_has_just_lost_the_table_is_not_locked():
    game = Game()
    game.run(1)
    game.camera.lens = 1.2
    game.run(1.5)
    game.locks.hold()
    assert FOCUS not in game.run(1.5)
    game.camera.lens = 0
    assert game.run(3)[FOCUS] == 0


@pytest.mark.parametrize("light", [0.05, 0.7, 1.4, 4])
def test_new_light_undoes_the_lock_until_the_camera_has_settled(light):
    game = Game().hold()
    game.run(4)
    game.camera.light = light
    assert game.run(1.3) == {}
    assert game.run(2) == {}
    assert game.run(5) == {FOCUS: 0, EXPOSURE: 1 / light}


def test_dusk_undoes_it_too():
    def fade(camera):
        camera.light *= 0.999
        levels.append(camera.light * camera.now(EXPOSURE))

    game, levels = Game().hold(), []
    game.run(30, fade)
    assert game.camera.light < 0.45 < 0.75 < min(levels)


def test_a_driver_that_holds_the_frames_up_is_not_locked_a_second_time():
    game = Game()
    game.camera.seconds_a_call = 0.4
    assert game.hold().run(5) == {FOCUS: 0, EXPOSURE: 1}
    game.camera.light = 2
    assert game.run(10) == {}
