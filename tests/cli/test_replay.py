import codecs
import csv
import json

import pytest

from referee.files.folders import games_folder
from referee.game.archive import find_game
from referee.game.past import clip_in
from referee.rules.cards import parse_card
from referee.rules.plays import Doubt, Flip, Landing, Scramble
from tests.season.games import film, store


def test_games_are_listed_their_slaps_opened_and_their_clips_cleared(referee, play_script):
    assert "No games yet" in referee("replay").stdout
    play_script()
    game = find_game()
    assert "1 slaps  Ann, Bob: unfinished" in referee("replay").stdout
    assert json.loads(referee("replay", "--json").stdout)["counts"] == {"Ann": 24, "Bob": 26}
    assert "Double: Bob beats Ann by 50 ± 20 ms" in referee("replay", game.name).stdout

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


def test_clearing_one_games_replays_leaves_the_others_and_the_limit(referee):
    clips = [store(name) / "clips/slap-0001.mp4" for name in "ab"]
    for clip in clips:
        clip.parent.mkdir()
        clip.write_bytes(b"video")
    assert referee("replay", "c", "--keep-clips", 0).exit_code == 2
    referee("replay", "a", "--keep-clips", 0)
    assert [clip.exists() for clip in clips] == [False, True]
    assert "up to 2,000 MB" in referee("replay").stdout


def test_json_has_the_tallies_and_marks_estimates(referee):
    store("a", first=[Doubt("the camera was lost", 0.0)])
    game = json.loads(referee("replay", "--json").stdout)
    assert (game["estimates"], game["winners_estimated"], game["tallies"]["Bob"]["late_slaps"]) == (True, True, 1)
    assert [game["tallies"]["Ann"][key] for key in ("cards_estimated", "slaps_won", "median_reaction")] == [
        True,
        1,
        0.3,
    ]
    slap = json.loads(referee("replay", "a", "--json").stdout)
    assert slap["pile"] == {"player": "Ann", "cards": 2, "estimates": True}
    assert "≈1      1          1          0    300 ms  Ann" in referee("replay", "--standings").stdout
    assert json.loads(referee("replay", "--standings", "--json", "--since", "2026-01-02").stdout)["players"] == []


@pytest.mark.parametrize("what", [(), ("--standings",), ("a",)])
def test_an_export_keeps_names_as_text(referee, tmp_path, what):
    names = ("=SUM(A1)", 'Åsa,"Q"', "@x;-1")
    store("a", [Flip(parse_card("7H"), t=1), Scramble(tuple(Landing(name, 2) for name in names))], names)
    for kind in ("csv", "json"):
        assert referee("replay", *what, "--export", tmp_path / f"out.{kind}").exit_code == 0
    data = (tmp_path / "out.csv").read_bytes()
    assert data.startswith(codecs.BOM_UTF8)
    assert data == referee("replay", *what, "--csv").stdout_bytes
    rows = csv.DictReader(data.decode("utf-8-sig").splitlines())
    assert [row["player"] for row in rows] == ["'=SUM(A1)", 'Åsa,"Q"', "'@x;'-1"]
    assert '"=SUM(A1)"' in json.dumps(json.loads((tmp_path / "out.json").read_bytes()))


def test_an_export_never_writes_over_an_input(referee, tmp_path):
    folder = film(store("a"))
    record, clip, link = folder / "record.jsonl", folder / "clips/slap-0001.mp4", tmp_path / "link.json"
    link.symlink_to(record)
    before = [path.read_bytes() for path in (record, clip, link)]
    assert [referee("replay", "a", "--export", path).exit_code for path in (record, clip, link)] == [2, 2, 2]
    assert [path.read_bytes() for path in (record, clip, link)] == before
    assert referee("replay", "a", 1, "--export", tmp_path / "slap.mp4").exit_code == 0
    assert b"mp4a" in (tmp_path / "slap.mp4").read_bytes()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--since", "24/12"), "write it as 2026-12-24"),
        (("--export", "season.xlsx"), "ends in .csv, .json or .mp4"),
        (("--export", "season.mp4"), "of one game"),
        (("a", "--export", "a.mp4"), "cleared to make room"),
        (("a", "--standings"), "leave out GAME"),
        (("--json", "--csv"), "choose one"),
    ],
)
def test_flags_that_cannot_be_meant_are_refused(referee, flags, cause):
    store("a")
    result = referee("replay", *flags)
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_a_damaged_game_is_listed_exported_and_resumed_and_each_says_so(referee, play_script, script):
    del script[1.8]
    assert play_script("--no-ui").exit_code == 0
    (record,) = games_folder().glob("*/record.jsonl")
    assert referee("replay").stderr == ""
    record.write_bytes(record.read_bytes().replace(b'"7H"', b'"7H', 1))
    (games_folder() / "zz").mkdir()
    (games_folder() / "zz/record.jsonl").touch()
    listed, exported = referee("replay", "--json"), referee("replay", "latest", "--csv")
    assert json.loads(listed.stdout).items() >= {"damaged": True, "estimates": True}.items()
    for result in (listed, exported, referee("play", "--resume", "--fast", "--mute", "--no-ui")):
        assert (result.exit_code, result.stderr.count("line 3 was skipped")) == (0, 1)
