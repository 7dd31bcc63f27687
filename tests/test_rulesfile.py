import pytest

from referee.errors import UnusableInput
from referee.rules.house import PRESETS, HouseRules
from referee.rulesfile import load_rules, save_rules


def written(tmp_path, text):
    (tmp_path / "house.toml").write_text(text)
    return load_rules(str(tmp_path / "house.toml"))


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_survives_being_saved(tmp_path, preset):
    save_rules(load_rules(preset.upper()), tmp_path / "house.toml")
    assert load_rules(tmp_path / "house.toml") == PRESETS[preset]


def test_every_key_is_optional(tmp_path):
    assert written(tmp_path, "") == load_rules() == HouseRules()


def test_any_letter_case_will_do_and_chances_replace_the_whole_table(tmp_path):
    rules = written(tmp_path, 'SLAPS = ["Top_Bottom", "DOUBLE"]\nSlap-In = False\nhover = "Warn"\n[Chances]\nj = 2')
    assert rules == HouseRules(slaps=("double", "top-bottom"), slap_in=False, hover="warn", chances={"J": 2})


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("penalti = 2", "unknown rule 'penalti'; did you mean 'penalty'"),
        ('slaps = ["sandwhich"]', "unknown combination 'sandwhich'; did you mean 'sandwich'"),
        ('hover = "warm"', "unknown hover setting 'warm'; did you mean 'warn'"),
        ("hover = true", 'hover must be "off" or "warn" or "penalty"'),
        ("jokers = 3", "jokers must be a whole number from 0 to 2"),
        ("run_length = 3.5", "run_length must be a whole number"),
        ('penalty = "1"', "penalty must be a whole number from 0 to 52, not the text '1'"),
        ("penalty = true", "penalty must be a whole number"),
        ('slap_in = "no"', "slap_in must be true or false"),
        ('slaps = "double"', "slaps must be a list"),
        ("chances = { J = 0 }", "the chances for J must be"),
        ("chances = { X = 1 }", "unknown rank 'X'"),
        ("time_limit_minutes = nan", "time_limit_minutes must be a number"),
        ("STRIKES = 2", "strikes is given twice"),
    ],
)
def test_a_fault_names_its_line(tmp_path, line, complaint):
    with pytest.raises(UnusableInput, match=f"house.toml, line 3: {complaint}"):
        written(tmp_path, f"# jokers and hover\nstrikes = 1\n{line}\n")


def test_a_misspelt_preset_gets_the_nearest():
    with pytest.raises(UnusableInput, match="did you mean 'slapjack'"):
        load_rules("slapjak")
