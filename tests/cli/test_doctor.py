import pytest

from referee import doctor as checks
from referee.app import Resources
from referee.errors import UnusableInput
from referee.files.folders import agreement_file
from referee.table import default_table, save_table
from referee.voice.check import SpeakerCheck
from tests.app.stand_ins import FPS


@pytest.fixture
def doctor(referee, script, blank_video, tmp_path, monkeypatch):
    save_table(default_table(), tmp_path / "table.toml")
    files = {"mp4": blank_video, "table.toml": tmp_path / "table.toml"}
    monkeypatch.setattr(checks, "demo_file", files.get)
    monkeypatch.setattr(checks, "check_speaker", lambda aloud: SpeakerCheck(True, "Sound goes somewhere."))
    monkeypatch.setattr(checks, "CAMERA_FRAMES", 1)
    monkeypatch.setattr(checks, "LEAST_ROOM_MB", 0)

    def findings(source):
        result = referee("doctor", "--source", source)
        return result.exit_code, {line.split()[1]: line for line in result.stdout.splitlines() if "MEND" in line}

    return findings


def test_all_is_well(doctor, blank_video, monkeypatch):
    monkeypatch.setattr(checks, "SLOWEST_FPS", FPS / 2)
    assert doctor(blank_video) == (0, {})


def test_a_slow_camera_gets_its_remedy(doctor, blank_video):
    status, faults = doctor(blank_video)
    assert (status, list(faults)) == (1, ["camera"])
    assert "add light" in faults["camera"]


def test_saved_rules_that_would_stop_a_game_are_found(doctor, blank_video):
    agreement_file().write_text("[rules]\npenalty = two\n")
    assert "agreement.toml: line 2" in doctor(blank_video)[1]["rules"]


def test_one_fault_does_not_stop_the_other_checks(doctor, monkeypatch):
    def no_models(*_):
        raise UnusableInput("the models are missing")

    monkeypatch.setattr(Resources, "pipeline", no_models)
    assert list(doctor("none.mp4")[1]) == ["camera", "model", "speed"]
