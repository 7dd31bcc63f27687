"""Every command agrees on which deck and which models are in use."""

from dataclasses import replace

import pytest

from referee import doctor
from referee.errors import UnusableInput
from referee.files.folders import table_file
from referee.table import default_table, save_table

NO_DECK = "no deck named 'nordic' has been taught"


def test_the_doctor_fails_a_table_whose_deck_is_missing_as_play_does(referee, blank_video, monkeypatch):
    for check in ("camera", "speaker", "speed", "disk"):
        monkeypatch.setattr(doctor, check, lambda *_, **__: doctor.Finding(True, "Fine."))
    save_table(replace(default_table(), deck="nordic"), table_file())
    played, examined = referee("play", "--source", blank_video, "--fast", "--no-ui", "--mute"), referee("doctor")
    assert (played.exit_code, examined.exit_code) == (2, 1)
    assert NO_DECK in played.stderr and NO_DECK in examined.stdout


@pytest.mark.parametrize("command", [[], ["play", "--no-ui"], ["read", "a.jpg"]], ids=["referee", "play", "read"])
def test_deck_and_model_are_taken_and_a_models_file_goes_to_sight_as_it_is(
    referee, blank_video, tmp_path, monkeypatch, command
):
    def load(path, lessons):
        raise UnusableInput(f"sight got {path}")

    command = command if "read" in command else [*command, "--source", blank_video]
    assert NO_DECK in referee(*command, "--deck", "nordic").stderr
    monkeypatch.setattr("referee.watch.loading.Networks", load)
    (model := tmp_path / "best.onnx").touch()
    assert referee(*command, "--model", model).stderr == f"referee: sight got {model}\n"
