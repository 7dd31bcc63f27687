import json

from referee.game.archive import find_game
from referee.game.past import clip_in


def test_games_are_listed_their_slaps_opened_and_their_clips_cleared(referee, play_script):
    assert "No games yet" in referee("replay").stdout
    play_script()
    game = find_game()
    assert "1 slaps  Ann, Bob: unfinished" in referee("replay").stdout
    assert json.loads(referee("replay", "--json").stdout)["counts"] == {"Ann": 24, "Bob": 26}
    assert "Double: Bob beats Ann by 50 ms" in referee("replay", game.name).stdout

    assert referee("replay", "latest", 1).stdout.strip() == json.loads(referee("replay", game, "--json").stdout)["clip"]
    assert "no slap 2" in referee("replay", "latest", 2).stderr

    referee("replay", "--keep-clips", 0)
    assert "up to 0 MB" in referee("replay").stdout
    assert "has no replay" in referee("replay", "latest", 1).stderr


def test_a_record_can_name_only_a_video_in_its_own_folder(tmp_path):
    (tmp_path / "game").mkdir()
    for name in ("outside.mp4", "game/program.exe", "game/slap.mp4"):
        (tmp_path / name).touch()
    clips = [clip_in(tmp_path / "game", name) for name in ("../outside.mp4", "program.exe", "\0", "slap.mp4")]
    assert clips == [None, None, None, (tmp_path / "game/slap.mp4").resolve()]
