import signal
import wave

import pytest

from referee.files.folders import games_folder
from tests.app.stand_ins import events_in, write_video


def test_a_file_is_refereed_into_events_sound_record_and_replay(play_script, tmp_path):
    game, log, sound = tmp_path / "game", tmp_path / "events.jsonl", tmp_path / "voice.wav"
    result = play_script("--game-dir", game, "--events", log, "--audio-out", sound, "--no-ui")
    events = events_in(log.read_text())
    assert (result.exit_code, result.stderr) == (0, "")
    assert [event["type"] for event in events if event["type"] != "say"] == [
        *("flip", "flip", "slappable", "correction", "slap", "slap", "pile_won", "flip", "challenge", "flip", "chance")
    ]
    slappable = next(event for event in events if event["type"] == "slappable")
    assert (slappable["t"], slappable["decided"]) == (0.95, 1.0)
    assert events[events.index(slappable) + 1].items() >= {"text": "Double!", "t": 1.0, "decided": 1.0}.items()
    slaps = events_in(log.read_text(), "slap")
    assert [(slap["player"], slap["verdict"], slap["t"]) for slap in slaps] == [
        ("Bob", "good", 1.4),
        ("Ann", "late", 1.45),
    ]
    assert (game / slaps[0]["clip"]).stat().st_size > 0
    with wave.open(str(sound)) as wav:
        assert wav.getnframes() / wav.getframerate() >= 3.9
    assert "Cards in hand: Ann 24, Bob 26." in result.stdout


def test_fast_gives_the_same_events_every_run_and_nothing_else_on_standard_output(play_script, script):
    del script[1.8]  # no replay to wait for
    first, second = play_script("--events", "-"), play_script("--events", "-")
    assert first.stdout == second.stdout
    assert len(events_in(first.stdout, "flip")) == 4


def test_what_is_said_is_the_tables_choice(play_script, script):
    del script[1.8]
    said = [event["text"] for event in events_in(play_script("--events", "-", "--call-slaps", "after").stdout, "say")]
    assert "Double!" not in said
    assert "Seven of hearts" in play_script("--say-cards").stdout


@pytest.mark.parametrize("ending", [name for name in ("SIGINT", "SIGHUP") if hasattr(signal, name)])
def test_ctrl_c_or_a_closed_terminal_stops_cleanly_and_resume_goes_on(play_script, referee, script, tmp_path, ending):
    del script[1.8]
    log = tmp_path / "events.jsonl"
    script[2.0] = lambda: signal.raise_signal(signal.Signals[ending])
    before = signal.signal(signal.Signals[ending], signal.default_int_handler)  # the tests may run under `nohup`
    stopped = play_script("--events", log)
    signal.signal(signal.Signals[ending], before)
    assert (stopped.exit_code, stopped.stderr) == (130, "")
    assert "--resume" in stopped.stdout
    del script[2.0]
    assert referee("play", "--resume", "--fast", "--mute", "--events", log).exit_code == 0
    assert [event["card"] for event in events_in(log.read_text(), "flip")] == ["7H", "7?", "QD", "2C"]
    assert "other rules" in referee("play", "--resume", "--rules", "kids").stderr
    assert "are Ann, Bob" in referee("play", "--resume", "--players", "Cy,Dee").stderr


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--source", "none.mp4"], "none.mp4"),
        (["--table", "no\nne.toml"], "can't read no\\nne.toml"),
        (["--rules", "kidz"], "did you mean 'kids'"),
        (["--players", "Ann"], "2 to 8 players"),
        (["--events", "no/such/folder/events"], "can't write the events"),
        (["--resume"], "no past games"),
        (["--call-slaps", "never"], "at-once"),
        (["--no-ui", "--share"], "for the page"),
        (["--fsat"], "--fast"),
    ],
)
def test_input_that_cannot_be_used_gets_one_line_and_leaves_no_game(play_script, flags, cause):
    result = play_script(*flags)
    assert (result.exit_code, result.stderr.count("\n"), games_folder().exists()) == (2, 1, False)
    assert cause in result.stderr


def test_an_output_never_goes_over_the_video(play_script, blank_video):
    assert "would write over" in play_script("--events", blank_video).stderr
    assert blank_video.stat().st_size > 0


def test_with_no_browser_and_no_terminal_it_names_its_page_and_ends_with_the_clip(referee, script, tmp_path):
    result = referee("play", "--source", write_video(tmp_path / "short.mp4", seconds=1), "--mute", "--port", 0)
    assert (result.exit_code, result.stderr) == (0, "")
    assert "page is at http://127.0.0.1:" in result.stdout
