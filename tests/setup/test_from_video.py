"""With the real models, on the demo's clip."""

import math
from dataclasses import replace

import cv2
from click.testing import CliRunner

from referee.cli import main
from referee.files.folders import demo_file, table_file
from referee.setup.card import CardSearch
from referee.sight.networks import Networks
from referee.table import default_table, load_table, save_table
from tests.app.room import demo_picture
from tests.app.stand_ins import write_video
from tests.video.footage import Webcam


def calibrate(video, *flags):
    return CliRunner().invoke(main, ["calibrate", "--no-ui", "--source", str(video), *flags], catch_exceptions=False)


def test_a_video_gives_the_zone_and_every_seat():
    assert calibrate(demo_file("mp4"), "--players", "Xan,Yul,Zed").exit_code == 0
    found, true = load_table(table_file()), load_table(demo_file("table.toml"))
    assert (found.names, found.camera, found.mirrored) == (("Xan", "Yul", "Zed"), None, None)
    assert math.dist((found.zone.x, found.zone.y), (true.zone.x, true.zone.y)) < 0.15
    assert 0.7 < found.zone.w / true.zone.w < 1.4
    for place in true.places.values():
        assert min(math.dist(place, other) for other in found.places.values()) < 0.25


def test_a_mirror_is_noticed():
    picture, search = cv2.flip(demo_picture(3.5), 1), CardSearch(Networks())
    assert next(filter(None, (search.look(picture) for _ in range(6)))).mirrored


def test_a_video_with_no_card_is_refused_and_leaves_no_table(tmp_path):
    result = calibrate(write_video(tmp_path / "bare.mp4"))
    assert (result.exit_code, table_file().exists()) == (2, False)
    assert "no card was found in bare.mp4" in result.stderr


def test_a_camera_chosen_by_number_is_remembered_by_name(monkeypatch):
    Webcam(monkeypatch)
    monkeypatch.setattr("referee.setup.unattended.calibrate_unattended", lambda *_: (default_table(), ()))
    assert (calibrate(2).exit_code, load_table(table_file()).camera) == (0, "Logitech C920")


def test_calibrating_again_keeps_the_tables_deck(monkeypatch):
    save_table(replace(default_table(("Ann", "Bob")), deck="nordic"), table_file())
    monkeypatch.setattr("referee.setup.unattended.calibrate_unattended", lambda *_: (default_table(), ()))
    assert calibrate(demo_file("mp4")).exit_code == 0
    assert load_table(table_file()) == replace(default_table(), deck="nordic")
