"""One bad file blocks only itself, and an address in the wrong place is not shown."""

import pytest

from referee.files.folders import games_folder, settings_file, table_file
from referee.files.settings import load_settings
from referee.table import default_table, save_table
from tests.app.stand_ins import events_in
from tests.cli.test_nothing_erased import replay_of
from tests.season.games import store


def test_with_damaged_settings_a_game_is_played_and_nothing_is_cleared(referee, play_script):
    settings_file().write_text("keep_clips_mb = lots")
    clip = replay_of(store("a"), 2100)
    played = play_script("--no-ui", "--events", "-")
    assert played.exit_code == 0 and events_in(played.stdout, "flip") and clip.exists()
    assert "settings.toml" in played.stderr and "--keep-clips" in played.stderr
    listed = referee("replay")
    assert listed.exit_code == 0 and "Ann, Bob" in listed.stdout and "settings.toml" in listed.stdout
    assert referee("replay", "--keep-clips", 500).exit_code == 0
    assert load_settings().keep_clips_mb == 500


def test_a_broken_saved_table_stops_only_what_needs_it(referee, play_script, tmp_path):
    table_file().write_text("[pile")
    save_table(default_table(("Ann", "Bob")), good := tmp_path / "good.toml")
    assert play_script("--no-ui", "--table", good).exit_code == 0
    assert play_script("--no-ui", "--table", good, "--resume").exit_code == 0
    assert play_script("--no-ui", "--resume").exit_code == 0
    assert referee("judge", "--table", good, input="7H").exit_code == 0
    refused = play_script("--no-ui")
    assert refused.exit_code == 2 and str(table_file()) in refused.stderr


@pytest.mark.parametrize("address", ["rtsp://ann:tu/lip#@cam.invalid/live", "ann:tulip@cam.invalid"])
@pytest.mark.parametrize(
    "command",
    [
        *("{}", "play {}", "demo {}", "doctor {}", "calibrate {}", "learn {}", "judge {}", "read {}", "replay {}"),
        *("play --table {}", "play --rules={}", "play --sorce={}", "play --game-dir {}", "play --port {}"),
    ],
)
def test_an_address_without_its_flag_is_not_shown(referee, command, address):
    refused = referee(*command.format(address).split())
    assert refused.exit_code == 2 and "goes after --source" in refused.stderr
    assert "lip" not in refused.output and not games_folder().exists()


@pytest.mark.parametrize("command", ["cam.invalid/pwd=tulip", "play cam/pwd=tulip", "play --source rtsp://ann:a tulip"])
def test_nor_is_one_with_no_scheme_or_the_rest_of_one_with_a_space(referee, command):
    refused = referee(*command.split())
    assert refused.exit_code == 2 and "goes after --source" in refused.stderr and "tulip" not in refused.output
