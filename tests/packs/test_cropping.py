"""What is left of the picture."""

import cmath

import cv2
import numpy as np
import pytest

from referee.errors import UnusableInput
from referee.packs.cropping import crop
from referee.packs.labels import anonymous_labels
from referee.table import save_table
from referee.video.clips import frames_between
from referee.watch.loading import Models
from tests.edge_acting import CAMERA, EdgeScene
from tests.packs.saving import demo_pictures, save

PINK, SKIN = (255, 0, 255), (120, 150, 205)


@pytest.fixture(scope="module")
def models():
    return Models()


@pytest.fixture
def cropped(tmp_path, models):
    def run(video):
        crop(video, tmp_path / "cropped.mp4", models)
        return list(frames_between(tmp_path / "cropped.mp4")), anonymous_labels(tmp_path / "cropped.mp4")

    return run


def share_of(colour, picture):
    return np.mean(np.abs(picture.astype(int) - colour).max(axis=2) < 70)


def bearings(table, size):
    zone = table.zone
    ways = [(seat.x - zone.x - zone.w / 2, seat.y - zone.y - zone.h / 2) for seat in table.seats]
    return [cmath.phase(complex(x * size[0], y * size[1])) for x, y in ways]


def test_a_laptop_shows_no_room_though_the_table_file_has_no_slant(tmp_path, cropped):
    scene = EdgeScene(66, lift=0.16).lying("7H")
    scene.film._room[:], scene.film._pushed = PINK, None
    pictures = [frame.picture for frame in scene.frames(1.5)]
    video = save(tmp_path / "a.mp4", pictures=pictures, fps=CAMERA.fps)
    video.with_suffix(".table.toml").unlink()
    save_table(table := scene.film.table(), video.with_suffix(".table.toml"))
    frames, labels = cropped(video)
    assert share_of(PINK, pictures[0]) > 0.3
    assert max(share_of(PINK, frame.picture) for frame in frames) == 0
    before, after = (
        bearings(table, (CAMERA.width, CAMERA.height)),
        bearings(labels.table, frames[0].picture.shape[1::-1]),
    )
    assert after == pytest.approx(before, abs=0.02)


def test_it_is_black_while_a_face_looks_up_at_the_camera(tmp_path, cropped):
    pictures = [picture.copy() for picture in demo_pictures()]
    for picture in pictures[20:25]:
        cv2.circle(picture, (400, 200), 135, SKIN, cv2.FILLED)
    frames, labels = cropped(save(tmp_path / "a.mp4", pictures=pictures))
    assert [frame.picture.max() < 5 for frame in frames[20:25]] == [True] * 5
    assert min(frame.picture.mean() for frame in (*frames[:12], *frames[33:])) > 30
    assert 0.3 < labels.truth[0]["black"] < 1.3


@pytest.mark.parametrize(
    ("pictures", "cause"),
    [
        (lambda demo: demo[:1] * 15, "shows no card"),
        (lambda demo: [*demo[:25], *(picture[::-1, ::-1].copy() for picture in demo[25:30])], "the camera moves"),
    ],
)
def test_a_clip_that_may_show_the_room_is_refused(tmp_path, cropped, pictures, cause):
    with pytest.raises(UnusableInput, match=cause):
        cropped(save(tmp_path / "a.mp4", pictures=pictures(demo_pictures())))
    assert not (tmp_path / "cropped.mp4").exists()


@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_video_that_was_cut_short_is_refused(tmp_path, cropped, kept):
    data = (video := save(tmp_path / "a.mp4")).read_bytes()
    video.write_bytes(data[: round(len(data) * kept)])
    with pytest.raises(UnusableInput, match="its video is damaged"):
        cropped(video)
