import os
from contextlib import closing
from datetime import datetime

import pytest

from referee.errors import UnusableInput
from referee.files.folders import games_folder
from referee.game.archive import find_game, game_named, new_game_folder
from referee.game.clearing import clear_old_clips
from referee.game.record.writing import RecordWriter


def put(name, when, size=1):
    path = games_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(bytes(size))
    os.utime(path, (when, when))
    return path


def test_a_game_is_found_by_its_name_or_its_record():
    with pytest.raises(UnusableInput, match="no past games"):
        find_game()
    friday = put("friday/record.jsonl", 1000).parent
    assert (find_game(), find_game("friday"), find_game(str(friday / "record.jsonl"))) == (friday,) * 3
    with pytest.raises(UnusableInput, match="did you mean 'friday'"):
        find_game("fryday")


def test_two_games_in_one_second_get_their_own_folders():
    first = new_game_folder(datetime(2025, 1, 2))
    first.mkdir(parents=True)
    assert new_game_folder(datetime(2025, 1, 2)) != first


def test_the_earliest_clips_of_a_game_go_and_never_a_record():
    kept = [put("a/record.jsonl", 1, 2_000_000), put("a/clips/notes.txt", 1), put("a/clips/slap-0010.mp4", 10, 600_000)]
    gone = [put("a/clips/slap-0009.mp4", 20, 600_000), put("a/clips/slap-0009.jpg", 30)]
    assert clear_old_clips(keep_mb=1).files == 2
    assert [path.exists() for path in kept + gone] == [True] * 3 + [False] * 2


def test_nobodys_own_files_are_cleared_and_no_link_is_followed():
    kept = [put(f"a/clips/{name}", 1) for name in ("birthday.mp4", "slap-0001 best.mp4", "me.jpg", "film.mp4.part")]
    kept += [put("a/wrong/wrong-0001.mp4", 1), put("../usb/clips/slap-0001.mp4", 1)]
    usb = kept[-1].parent
    (games_folder() / "linked").symlink_to(usb.parent)
    (put("b/record.jsonl", 1).parent / "clips").symlink_to(usb)
    kept.append(games_folder() / "a/clips/slap-0002.mp4")
    kept[-1].symlink_to(usb / "slap-0001.mp4")
    assert clear_old_clips(keep_mb=0).files == 0
    assert all(path.exists() for path in kept)


def test_drafts_that_a_crash_left_go_whatever_the_room_but_not_one_that_is_being_written():
    now = datetime.now().timestamp()
    gone = [put("a/clips/slap-0001.mp4.part", now), put("a/clips/share-highlights-0123456789ab.mp4.0badf00d.part", 1)]
    kept = put("b/clips/slap-0001.mp4.0badf00d.part", now)
    with closing(RecordWriter(games_folder() / "b")):
        assert clear_old_clips(keep_mb=2000).files == 2
    assert [path.exists() for path in (*gone, kept)] == [False, False, True]


def test_a_page_finds_a_game_by_its_name_and_never_by_a_path():
    game = put("a/record.jsonl", 1).parent
    put("../record.jsonl", 1), put("record.jsonl", 1)
    assert game_named("a") == game
    assert [game_named(name) for name in ("..", ".", "", "a/", "../games/a", str(game), "\0", "x" * 999)] == [None] * 8
