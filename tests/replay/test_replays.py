import threading
from dataclasses import replace
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

from referee.replay.films import SLOWER, scramble_frames, span_of, stills_for
from referee.replay.footage import stills_in
from referee.replay.lettering import SMALLEST_PX, fitted, font_for, missing_letters, wrapped
from referee.replay.name_tags import with_names
from referee.replay.palette import OUTCOMES, SEATS, WHITE
from referee.replay.panel import BAR_PX, VIEW_PX, cards_shown
from referee.replay.photo_finish import deciding_frames, photo_finish
from referee.replay.replays import Replays
from referee.replay.story import Hand, Story
from referee.replay.timeline import Timeline
from referee.replay.touch_frames import TAG, touch_frames
from referee.replay.worker import Job, Saved, Worker
from referee.video.clips import ClipWriter, write_clip
from referee.video.frame import Frame
from referee.video.marks import Mark
from referee.video.ring import Ring
from tests.heard import Heard
from tests.video.footage import picture

TABLE = {"Ann": (0.5, 1.0), "Bob": (0.5, 0.0)}
HANDS = (Mark("hand", "Ann", 0.5, 0.5), Mark("hand", "Bob", 0.52, 0.5), Mark("card", "7H", 0.4, 0.6))
RACE = (Hand("Ann", 1.02, "0.52 s"), Hand("Bob", 1.13, "0.63 s"))
STORY = Story("good", "Ann wins 2 cards", "Ann was first", RACE, ("7H", "7S"), "Double", (0, 1), 0.5, "Ann")


def watch(replays, start, end, fps=10):
    for n in range(round(start * fps), round(end * fps)):
        replays.add(Frame(picture(n, (320, 180)), n / fps), HANDS)
    return replays


def stills(fps=10, story=STORY):
    return stills_for(watch(Ring(), 0, 2, fps).between(), story, TABLE)


def last_frame(path):
    with av.open(str(path)) as container:
        return list(container.decode(video=0))[-1].to_ndarray(format="bgr24").astype(int)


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
        assert photo.size == (1920, 1080)


def test_a_game_that_is_over_keeps_no_pictures_in_memory(tmp_path):
    with Replays(tmp_path, Ring()) as replays:
        replays.add(Frame(picture(0), 0))
        assert replays.ring.bytes
    assert not replays.ring.bytes


def test_a_scramble_at_the_very_end_is_still_saved_and_a_resumed_game_numbers_on(tmp_path):
    for expected in ("clips/slap-0001.mp4", "clips/slap-0002.mp4"):
        with Replays(tmp_path, Ring(), ["Ann", "Bob"]) as replays:
            assert watch(replays, 1, 1.1).scramble(STORY) == expected
        assert (tmp_path / expected).exists()


def test_it_plays_at_speed_and_then_slowly():
    steps = np.diff([frame.t for frame in scramble_frames(stills(), STORY, TABLE)])
    assert steps[:19] == pytest.approx(0.1)
    assert min(steps[20:]) == pytest.approx(0.1 * SLOWER)


def test_the_photo_finish_shows_before_the_first_hand_each_landing_and_the_hands_at_rest():
    assert [kept.t for kept in deciding_frames(stills(), STORY)] == [1.0, 1.1, 1.2, 1.3]
    dead_heat = replace(STORY, hands=(Hand("Ann", 1.01), Hand("Bob", 1.012)))
    assert [round(kept.t * 30) for kept in deciding_frames(stills(30), dead_heat)] == [29, 30, 31, 34]


def test_each_name_lies_towards_its_seat():
    drawn = with_names(stills()[0], stills(), STORY, TABLE)
    assert rows_in(drawn, SEATS[1]).mean() < 170
    assert rows_in(drawn, SEATS[0]).mean() > 260


def test_the_hand_underneath_is_marked_from_its_landing_even_once_it_is_lost_from_sight():
    frames = [replace(still, palms=still.palms[1:]) if still.t > 1.1 else still for still in stills()]

    def marked_rows(still, story=STORY):
        return rows_in(with_names(still, frames, story, TABLE), OUTCOMES["good"])

    assert not len(marked_rows(frames[9]))
    assert marked_rows(frames[13]).mean() == marked_rows(frames[12]).mean() > 260
    assert marked_rows(frames[13], replace(STORY, underneath="Bob")).mean() < 170


def test_a_hand_that_was_never_seen_is_still_named_as_underneath_and_no_name_covers_that():
    seats = {"Ann": (0.0, 1.0), "Bob": (0.5, 0.0), "Cy": None}
    story = replace(STORY, hands=(Hand("Cy", 1.0), *RACE), underneath="Cy")
    frames = stills_for(watch(Ring(), 0, 2).between(), story, seats)
    alone, beside_others = (
        with_names(still, [], story, seats) for still in (replace(frames[12], palms=()), frames[12])
    )
    assert len(rows_in(beside_others, SEATS[2])) == len(rows_in(alone, SEATS[2])) > 0


def marks_a_touch(drawn):
    return len(rows_in(drawn, WHITE)) > 1000


def test_each_hand_is_marked_in_the_frame_that_first_shows_it_down_even_if_it_is_a_blur_there():
    frames = [replace(still, palms=still.palms[:1]) if still.t == 1.2 else still for still in stills()]
    drawn = {still.t: with_names(still, frames, STORY, TABLE) for still in frames}
    assert [t for t in drawn if marks_a_touch(drawn[t])] == [1.1, 1.2]
    assert len(rows_in(drawn[1.2], SEATS[1])) > len(rows_in(drawn[1.3], SEATS[1])) + 1000


def test_the_timeline_places_a_touch_between_two_frames():
    bar = Timeline([1.0, 1.1, 1.2], STORY, TABLE, ticks=True).under(np.zeros((0, VIEW_PX[0], 3), np.uint8), 1.0)
    columns = [rows_in(bar.swapaxes(0, 1), colour).mean() for colour in SEATS[:2]]
    assert [1 + 0.2 * (x - 16) / (VIEW_PX[0] - 32) for x in columns] == pytest.approx([1.02, 1.13], abs=0.002)


@pytest.mark.parametrize("fps", [10, 60])
def test_the_slow_motion_shows_every_touch_however_late_and_the_clip_says_where(tmp_path, fps):
    seats, hands = TABLE | {"Cy": None, "Di": None}, (*RACE, Hand("Cy", 1.51), Hand("Di", 1.81))
    story, marks = replace(STORY, hands=hands), [Mark("hand", name, 0.5, 0.5) for name in seats]
    with Replays(tmp_path, ring := Ring(), seats) as replays:
        for n in range(2 * fps):
            replays.add(Frame(picture(n, (320, 180)), n / fps), marks)
        clip = replays.scramble(story)
    made = stills_for(ring.between(*span_of(story)), story, seats)
    views = [frame.picture[: VIEW_PX[1], : VIEW_PX[0]] for frame in scramble_frames(made, story, seats)]
    touches = touch_frames(tmp_path / clip)
    assert [touch["name"] for touch in touches] == ["Ann", "Bob", "Cy", "Di"]
    assert [touch["frame"] for touch in touches] == [n for n, view in enumerate(views[:-1]) if marks_a_touch(view)]
    assert all(any(0 <= still.t - hand.t < 1 / fps for still in made) for hand in hands)


@pytest.mark.parametrize(
    "story",
    [replace(STORY, timing="guessed"), replace(STORY, hands=tuple(replace(hand, measured=False) for hand in RACE))],
)
def test_times_that_are_only_estimates_get_no_mark(tmp_path, story):
    for frame in scramble_frames(stills(story=story), story, TABLE):
        view, bar = np.split(frame.picture[: VIEW_PX[1] + BAR_PX, : VIEW_PX[0]], [VIEW_PX[1]])
        assert not marks_a_touch(view) and not len(rows_in(bar, SEATS[0]))
    with Replays(tmp_path, Ring(), TABLE) as replays:
        clip = watch(replays, 0, 2).scramble(story)
    assert replays.saved() and touch_frames(tmp_path / clip) == []


@pytest.mark.parametrize("tag", ["", "A holiday", "7", '[["Ann", 3, "red"]]', '[["Ann", 1e999, [0, 0, 0]]]'])
def test_a_clip_from_elsewhere_has_no_touches(tmp_path, tag):
    with ClipWriter(path := tmp_path / "a.mp4", tags={TAG: tag}) as clip:
        clip.add(picture(0))
    assert touch_frames(path) == touch_frames(tmp_path / "gone.mp4") == []


def test_a_picture_that_the_ring_repeats_is_shown_once():
    ring = Ring()
    for n in range(60):
        ring.add(Frame(picture(n, (320, 180)), n / 30), still=n < 12)
    assert [round(still.t * 30) for still in stills_for(ring.between(), STORY, TABLE)[:5]] == [0, 4, 8, 12, 13]


@pytest.mark.parametrize(
    ("size", "marked", "shown"),
    [
        (2, (0, 1), [0, 1]),
        (9, (6, 8), [4, 5, 6, 7, 8]),
        (9, (0, 8), [0, None, 6, 7, 8]),
        (6, (0, 5), [0, 1, 2, 3, 4, 5]),
        (9, (3, 4, 5, 6, 7, 8), [3, 4, 5, 6, 7, 8]),
    ],
)
def test_the_cards_of_the_combination_are_among_those_shown(size, marked, shown):
    assert cards_shown(replace(STORY, cards=("7H",) * size, marked=marked)) == shown


@pytest.mark.parametrize("outcome", ["good", "bad", "too_close", "unsure"])
def test_eight_awkward_names_and_any_cards_are_drawn(outcome):
    names = ["Zoë", "Дима", "محمد", "美咲", "<b>{x}%s</b>", "a\nb\0", "W" * 300, "|"]
    cards = ("AS", "2C", "10D", "?", "7?", "JOKER")
    hands = tuple(Hand(name, 1 + n / 20, "0.50 s") for n, name in enumerate(names))
    story, frames = Story(outcome, names[6], names[5], hands, cards, underneath=names[6]), stills()
    assert photo_finish(frames, story, dict.fromkeys(names)).size == photo_finish(frames, STORY, TABLE).size
    words = next(scramble_frames(frames, story, dict.fromkeys(names))).picture[:, VIEW_PX[0] :]
    assert all(len(rows_in(words, colour)) for colour in SEATS)


def test_a_long_reason_takes_two_lines_rather_than_small_letters():
    reason = "The queen covered the top-bottom 0.2 s before Éléonore-Łucja Ñ's hand"
    lines, size = wrapped(reason, 36, 928)
    assert (" ".join(lines), len(lines), size) == (reason, 2, 36)
    assert wrapped("Bad slap: Bob pays 1 card", 42, 396, bold=True)[0] == ["Bad slap:", "Bob pays 1 card"]
    assert fitted("Bartholomew " * 9, 32, 300)[1].size == SMALLEST_PX


def test_at_60_fps_a_clip_keeps_every_frame_of_the_race_and_gives_them_back(tmp_path):
    with Replays(tmp_path, ring := Ring(), TABLE) as replays:
        clip = watch(replays, 0, 1.7, fps=60).scramble(STORY)
    made, read = stills_for(ring.between(*span_of(STORY)), STORY, TABLE), stills_in(tmp_path / clip, VIEW_PX)
    assert [(still.t, still.palms) for still in read] == [(still.t, still.palms) for still in made]
    assert [round(still.t * 60) for still in read if 1 <= still.t <= 1.1] == [*range(60, 67)]
    assert all(np.abs(a.picture().astype(int) - b.picture()).mean() < 4 for a, b in zip(made, read, strict=True))


def test_another_story_is_drawn_on_the_same_pictures_in_a_later_sitting(tmp_path):
    overruled = replace(STORY, headline="Bob wins 2 cards", reason="The table said so", underneath="Bob")
    with Replays(tmp_path, Ring(), TABLE) as replays:
        clip, expected = watch(replays, 0, 2).scramble(STORY), replays.scramble(overruled)
    assert np.abs(last_frame(tmp_path / clip) - last_frame(tmp_path / expected)).mean() > 3
    with Replays(tmp_path, Ring(), TABLE) as replays:
        watch(replays, 1.5, 2).scramble(overruled, clip)
    assert np.abs(last_frame(tmp_path / clip) - last_frame(tmp_path / expected)).mean() < 2


def test_a_cleared_clip_is_not_drawn_again_and_one_from_an_earlier_version_is_left_and_reported(tmp_path):
    write_clip(old := tmp_path / "clips/slap-0002.mp4", [Frame(picture(0, (320, 180)), 0)])
    before = old.read_bytes()
    with Replays(tmp_path, Ring(), TABLE, notify=(heard := Heard())) as replays:
        replays.scramble(STORY, "clips/slap-0001.mp4")
        replays.scramble(STORY, "clips/slap-0002.mp4")
    assert (replays.saved(), old.read_bytes()) == ([], before)
    assert ["slap-0002.mp4 is from an earlier version" in line for line in heard.lines] == [True]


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


def test_a_moment_that_the_ring_does_not_hold_is_reported(tmp_path):
    with Replays(tmp_path, Ring(), notify=(heard := Heard())) as replays:
        replays.last_seconds()
    assert (replays.saved(), "no pictures" in heard.text) == ([], True)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_costs_one_replay_and_not_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda _: "draft")
    with Replays(tmp_path, Ring(), TABLE, notify=(heard := Heard())) as replays:
        (tmp_path / "clips").mkdir()
        (tmp_path / "clips/slap-0001.mp4.draft.part").symlink_to("/dev/full")
        watch(replays, 0.9, 1.3).scramble(STORY)
        replays.scramble(STORY)
    assert [saved.clip for saved in replays.saved()] == ["clips/slap-0002.mp4"]
    assert "No space left" in heard.text
    assert not list(tmp_path.glob("clips/slap-0001.mp4*"))


def test_a_busy_worker_turns_a_clip_away_rather_than_hold_up_the_game():
    worker, go = Worker(heard := Heard(), blocking=False, max_bytes=100), threading.Event()
    for clip in "abc":
        worker.submit(Job(go.wait, 50, Saved(clip, None, 0)))
    assert "too busy" in heard.text
    go.set()
    worker.close()
    assert [saved.clip for saved in worker.saved()] == ["a", "b"]


def test_a_blocking_worker_loses_no_clip():
    worker = Worker(Heard(), blocking=True, max_bytes=1)
    for n in range(20):
        worker.submit(Job(lambda: None, 50, Saved(str(n), None, 0)))
    worker.close()
    assert len(worker.saved()) == 20
