import threading
from dataclasses import replace
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

from referee.replay.films import SLOWER, scramble_frames
from referee.replay.lettering import fitted, font_for, missing_letters
from referee.replay.palette import SEATS
from referee.replay.photo_finish import deciding_frames, photo_finish
from referee.replay.replays import Replays
from referee.replay.shot import shot, view_around
from referee.replay.story import Story
from referee.replay.worker import Job, Saved, Worker
from referee.video.frame import Frame
from referee.video.marks import Mark
from referee.video.ring import Ring
from tests.video.footage import picture

TABLE = {"Ann": (0.5, 1.0), "Bob": (0.5, 0.0)}
HANDS = (Mark("hand", "Ann", 0.5, 0.5), Mark("hand", "Bob", 0.52, 0.5), Mark("card", "7H", 0.4, 0.6))
STORY = Story("good", "Ann takes the pile", "Double", ("7H", "7S"), (("Ann", 1.02), ("Bob", 1.13)), 0.11, 0.02)


def watch(replays, start, end, fps=10):
    for n in range(round(start * fps), round(end * fps)):
        replays.add(Frame(picture(n, (320, 180)), n / fps), HANDS)
    return replays


def kept_frames(fps=10):
    return watch(Ring(), 0, 2, fps).between()


def rows_in(drawn, colour):
    return np.nonzero((drawn == colour[::-1]).all(axis=2))[0]


def test_a_scramble_gets_a_clip_with_its_photo_finish_beside_it(tmp_path):
    with Replays(tmp_path, Ring(), TABLE) as replays:
        clip = watch(replays, 0, 1.3).scramble(STORY)
        watch(replays, 1.3, 2)
    assert replays.saved() == [Saved(clip, "clips/slap-0001.jpg", 0.2)]
    assert replays.saved() == []
    with av.open(str(tmp_path / clip)) as container:
        assert container.streams.video[0].name == "h264"
        assert 5 < container.duration / 1e6 < 9
    with Image.open(tmp_path / "clips/slap-0001.jpg") as photo:
        assert photo.width > 2 * photo.height


def test_a_scramble_at_the_very_end_is_still_saved_and_a_resumed_game_numbers_on(tmp_path):
    for expected in ("clips/slap-0001.mp4", "clips/slap-0002.mp4"):
        with Replays(tmp_path, Ring(), ["Ann", "Bob"]) as replays:
            assert watch(replays, 1, 1.1).scramble(STORY) == expected
        assert (tmp_path / expected).exists()


def test_it_plays_at_speed_and_then_slowly():
    steps = np.diff([frame.t for frame in scramble_frames(kept_frames(), STORY, TABLE)])
    assert steps[:19] == pytest.approx(0.1)
    assert min(steps[20:]) == pytest.approx(0.1 * SLOWER)


def test_the_photo_finish_shows_before_the_first_hand_each_landing_and_the_hands_at_rest():
    assert [kept.t for kept in deciding_frames(kept_frames(), STORY)] == [1.0, 1.1, 1.2, 1.3]
    dead_heat = replace(STORY, landings=(("Ann", 1.01), ("Bob", 1.012)))
    assert [round(kept.t * 30) for kept in deciding_frames(kept_frames(30), dead_heat)] == [29, 30, 31, 34]


def test_each_name_lies_towards_its_seat():
    kept = kept_frames()[0]
    drawn = shot(kept, (400, 400), view_around(kept, (400, 400), 1.2), TABLE)
    assert rows_in(drawn, SEATS[1]).mean() < 170
    assert rows_in(drawn, SEATS[0]).mean() > 230


@pytest.mark.parametrize("outcome", ["good", "bad", "too_close", "unsure"])
def test_eight_awkward_names_and_any_cards_are_drawn(outcome):
    names = ["Zoë", "Дима", "محمد", "美咲", "<b>{x}%s</b>", "a\nb\0", "W" * 300, ""]
    cards = ("AS", "2C", "10D", "?", "7?", "JOKER")
    story = Story(outcome, names[6], names[5], cards, tuple((name, 1 + n / 20) for n, name in enumerate(names)))
    frames = kept_frames()
    assert photo_finish(frames, story, dict.fromkeys(names)).size == photo_finish(frames, STORY, TABLE).size
    words = next(scramble_frames(frames, story, dict.fromkeys(names))).picture[:, 600:]
    assert all(len(rows_in(words, colour)) for colour in SEATS)


def test_accents_greek_and_cyrillic_need_no_system_font():
    text = "Zoë Łukasz Nguyễn Νίκος Дима ± − …"
    assert missing_letters(font_for(text), text) == 0
    assert "Roboto" in font_for(text)
    assert missing_letters(font_for(text), "美咲") == 2


def test_long_text_is_cut_to_its_room():
    text, font = fitted("Bartholomew " * 9, 20, 150)
    assert text.endswith("…")
    assert font.getlength(text) <= 150


def test_the_last_seconds_with_names_or_plain(tmp_path):
    with Replays(tmp_path, Ring(), TABLE) as replays:
        watch(replays, 0, 12, fps=1)
        clips = [replays.last_seconds(), replays.last_seconds(plain=True)]
    assert [saved.start for saved in replays.saved()] == [1, 1]
    decoded = []
    for clip in clips:
        with av.open(str(tmp_path / clip)) as container:
            decoded.append([frame.to_ndarray(format="bgr24") for frame in container.decode(video=0)])
    marked, plain = decoded
    assert len(marked) == len(plain) == 11
    assert np.abs(plain[0].astype(int) - picture(1, (320, 180))).mean() < 3
    assert np.abs(marked[0].astype(int) - SEATS[0][::-1]).sum(axis=2).min() < 20


def test_a_moment_that_the_ring_does_not_hold_is_reported(tmp_path, caplog):
    with Replays(tmp_path, Ring()) as replays:
        replays.last_seconds()
    assert (replays.saved(), "no pictures" in caplog.text) == ([], True)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_costs_one_replay_and_not_the_next(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda _: "draft")
    with Replays(tmp_path, Ring(), TABLE) as replays:
        (tmp_path / "clips").mkdir()
        (tmp_path / "clips/slap-0001.mp4.draft.part").symlink_to("/dev/full")
        watch(replays, 0.9, 1.3).scramble(STORY)
        replays.scramble(STORY)
    assert [saved.clip for saved in replays.saved()] == ["clips/slap-0002.mp4"]
    assert "No space left" in caplog.text
    assert not list(tmp_path.glob("clips/slap-0001.mp4*"))


def test_a_busy_worker_turns_a_clip_away_rather_than_hold_up_the_game(caplog):
    worker, go = Worker(blocking=False, max_bytes=100), threading.Event()
    for clip in "abc":
        worker.submit(Job(go.wait, 50, Saved(clip, None, 0)))
    assert "too busy" in caplog.text
    go.set()
    worker.close()
    assert [saved.clip for saved in worker.saved()] == ["a", "b"]


def test_a_blocking_worker_loses_no_clip():
    worker = Worker(blocking=True, max_bytes=1)
    for n in range(20):
        worker.submit(Job(lambda: None, 50, Saved(str(n), None, 0)))
    worker.close()
    assert len(worker.saved()) == 20
