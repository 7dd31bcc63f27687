import os
from datetime import datetime

import pytest

from referee.errors import UnusableInput
from referee.files.folders import games_folder
from referee.game.archive import clear_old_clips, find_game, new_game_folder, past_games


def put(name, when, size=1):
    path = games_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(bytes(size))
    os.utime(path, (when, when))
    return path


def test_the_latest_game_is_the_one_played_last():
    with pytest.raises(UnusableInput, match="no past games"):
        find_game()
    monday, friday = put("monday/record.jsonl", 2000).parent, put("friday/record.jsonl", 1000).parent
    assert past_games() == [monday, friday]
    assert (find_game(), find_game("friday"), find_game(str(friday / "record.jsonl"))) == (monday, friday, friday)
    with pytest.raises(UnusableInput, match="did you mean 'friday'"):
        find_game("fryday")


def test_two_games_in_one_second_get_their_own_folders():
    first = new_game_folder(datetime(2025, 1, 2))
    first.mkdir(parents=True)
    assert new_game_folder(datetime(2025, 1, 2)) != first


def test_the_oldest_clips_go_and_never_a_record():
    kept = [put("old/record.jsonl", 1, 2_000_000), put("old/clips/notes.txt", 1), put("new/clips/b.mp4", 30, 600_000)]
    gone = [put("old/clips/a.mp4", 20, 600_000), put("old/clips/a.jpg", 10)]
    assert clear_old_clips(keep_mb=1) == 2
    assert [path.exists() for path in kept + gone] == [True] * 3 + [False] * 2
