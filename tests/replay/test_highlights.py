import os
import shutil
from pathlib import Path

import av
import numpy as np
import pytest

from referee.errors import UnusableInput
from referee.game.clearing import clear_old_clips
from referee.game.corrections import GiveSlap
from referee.game.past import past_game
from referee.replay import reel
from referee.replay.highlights import highlights_of, replay_of
from referee.replay.video_jobs import redraw
from referee.season.amending import amend
from tests.season.games import film, store

FOUR = (
    "7H 7S, slap Ann 0.5 Bob 0.52, 2H 2S, slap Bob 0.3, 3H 9S 4D 4C, slap Ann 0.6 Bob 0.9, "
    "5H 8S, slap Bob 0.4, 8D, slap Ann 0.7, end"
)
RELEASED = Path(__file__).parent.parent / "release/stored/home/games/2026-12-24-193000"


def told(folder):
    shots = highlights_of(past_game(folder)).shots
    return [(shot.title, shot.detail, [call.text for call in (*shot.opening, *shot.ruling)]) for shot in shots]


def played(path):
    """Its seconds, and how many calls are heard, once it is known to be what a messenger takes."""
    data = path.read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    with av.open(str(path)) as video:
        pictures, sound = (stream.codec_context for stream in video.streams)
        assert (pictures.name, pictures.pix_fmt, video.streams[0].average_rate, sound.name) == (
            "h264",
            "yuv420p",
            30,
            "aac",
        )
        samples = np.concatenate([frame.to_ndarray()[0] for frame in video.decode(audio=0)])
        seconds = video.duration / 1e6
    assert len(samples) / 48_000 == pytest.approx(seconds, abs=0.1)
    assert np.abs(samples).max() < 1
    loud = np.flatnonzero(np.abs(samples) > 0.05)
    return seconds, int((np.diff(loud, prepend=-48_000) > 24_000).sum())


def test_the_four_moments_are_told_with_their_calls_and_then_the_winner():
    assert told(store("a", FOUR)) == [
        ("Closest duel", "20 ± 20 ms apart: Ann and Bob", ["Double!", "Ann!"]),
        ("Fastest slap", "300 ms to slap: Bob", ["Double!", "Bob!"]),
        ("Biggest pile", "4 cards: Ann", ["Double!", "Ann!"]),
        ("Last slap", "After 0:20: Ann", ["Double!", "Ann!"]),
        ("Ann wins", "1 January 2026", ["Ann wins!"]),
    ]


def test_a_bigger_pile_that_a_challenge_won_is_not_passed_off_as_the_slapped_one():
    assert (
        told(store("a", "7H 7S, slap Ann 0.5, 2H JS 5D, pickup"))[0][0]
        == "Fastest slap, biggest pile slapped, last slap"
    )


def test_one_slap_that_is_every_highlight_is_shown_once_and_follows_a_correction():
    folder = film(store("a"))
    first, clip = highlights_of(past_game(folder)), folder / "clips/slap-0001.mp4"
    first.make()
    assert [shot.title for shot in first.shots] == ["Closest duel, fastest slap, biggest pile, last slap", "Ann wins"]
    assert played(first.path)[1] == 3

    before = clip.read_bytes()
    assert redraw(*amend(folder, GiveSlap(3, "Bob"))) is None
    second = highlights_of(past_game(folder))
    assert (clip.read_bytes() != before, second.is_made(), told(folder)[0][2]) == (True, False, ["Double!", "Bob!"])
    second.make()
    assert list(folder.glob("clips/share-*")) == [second.path]

    clear_old_clips(0)
    assert (clip.exists(), second.is_made()) == (False, True)
    amend(folder, GiveSlap(3, "Ann"))
    with pytest.raises(UnusableInput, match=f"cleared to make room.*{second.path.name}"):
        highlights_of(past_game(folder)).make()


def test_slow_hands_never_make_it_too_long_and_a_cleared_or_damaged_replay_leaves_its_words(monkeypatch):
    monkeypatch.setattr(reel, "LONGEST_S", 24)
    folder = film(store("a", FOUR.replace("Bob 0.9", "Bob 1.9")))
    (folder / "clips/slap-0001.mp4").unlink()
    (folder / "clips/slap-0002.mp4").write_bytes(b"half a clip")
    (video := highlights_of(past_game(folder))).make()
    seconds, calls = played(video.path)
    assert 12 < seconds <= 24
    assert calls >= 5
    os.utime(video.path, (0, 0))  # as when the clips were copied after it
    assert video.is_made()


def test_a_game_of_the_first_release_has_highlights_and_a_replay_to_send(tmp_path):
    game = past_game(shutil.copytree(RELEASED, tmp_path / "game"))
    for video in (highlights_of(game), replay_of(game, "clips/slap-0003.mp4")):
        video.make()
        assert played(video.path)[1] >= 1
    assert video.file_name == "ratscrew-2026-12-26-1033-Åsa-Bob-李-Cy-Di-slap-0003.mp4"
