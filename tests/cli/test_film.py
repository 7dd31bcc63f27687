"""`referee VIDEO`."""

import json
import signal
import subprocess
from contextlib import closing
from urllib.request import ProxyHandler, build_opener

import cv2
import pytest

from referee.files.folders import films_folder
from referee.films.drafts import Draft, clear_abandoned_drafts
from referee.films.film import NOTES
from referee.films.library import Films
from referee.films.work import Flags
from referee.game.archive import past_games
from tests.app.stand_ins import PICTURE, TIMEOUT
from tests.cli.test_shell import REFEREE, ROOT, posix


def drafts():
    return list(films_folder().glob("drafts/*"))


@posix
def test_a_video_is_judged_and_served_and_is_not_judged_a_second_time(blank_video):
    command = [*REFEREE, blank_video, "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as running:
        try:
            address = running.stdout.readline().split()[-1]
            assert any("It is judged" in line for line in running.stdout)
            film = json.load(build_opener(ProxyHandler({})).open(address.replace("#", ""), timeout=TIMEOUT))
        finally:
            running.send_signal(signal.SIGINT)
    assert (running.returncode, film["title"], film["slaps"]) == (130, "a game.mp4", [])
    assert (past_games(), drafts()) == ([], [])

    with closing(Films()) as films:
        assert films.add(blank_video) == film["name"] and not films.busy
        assert films.add(blank_video, Flags(rules="kids")) != film["name"]
        (films_folder() / film["name"] / NOTES).write_text("{")
        assert films.work(films.add(blank_video))  # A damaged one is judged again.
    assert drafts() == [] and blank_video.exists()


@pytest.mark.parametrize(
    ("name", "data", "why"),
    [
        ("gone.mp4", None, "No such file"),
        ("notes", b"Ann won", "not a video"),
        ("table.png", cv2.imencode(".png", PICTURE)[1].tobytes(), "one picture"),
    ],
)
def test_a_file_that_is_no_film_is_refused_in_one_line(referee, tmp_path, monkeypatch, name, data, why):
    monkeypatch.chdir(tmp_path)
    if data:
        (tmp_path / name).write_bytes(data)
    refused = referee(name, "--port", 0)
    assert (refused.exit_code, refused.stdout, drafts()) == (2, "", [])
    assert refused.stderr.startswith(f"referee: {name}: ") and why in refused.stderr


def test_what_the_judging_refuses_ends_the_command(referee, blank_video):
    refused = referee(blank_video, "--deck", "nordic", "--port", 0)
    assert refused.exit_code == 2 and "nordic" in refused.stderr and not list(films_folder().glob("*/*"))


def test_a_draft_that_a_crash_left_is_cleared_and_another_referees_is_not():
    with closing(Draft()) as in_use:
        (left := in_use.folder.with_name("left")).mkdir()
        (left / "upload").write_bytes(b"half a film")
        clear_abandoned_drafts()
        assert drafts() == [in_use.folder]
