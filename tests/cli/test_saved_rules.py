"""`play` follows what was last chosen on the page, and `judge` and `demo` do not."""

from dataclasses import replace

import pytest

from referee.files.folders import agreement_file, games_folder, table_file
from referee.table import default_table, load_table, save_table
from tests.app.stand_ins import events_in
from tests.web.household import Referee


@pytest.fixture
def play(referee, blank_video, script):
    del script[1.8]  # There is then no replay to wait for.
    return lambda *flags: referee("play", "--source", blank_video, "--fast", "--mute", "--no-ui", "--events=-", *flags)


def choose_on_the_page(*taps):
    save_table(default_table(("Ann", "Bob")), table_file())
    with Referee() as page:
        for name, values in taps:
            page.tap(name, **values)


def said(result):
    return [event["text"] for event in events_in(result.stdout, "say")]


def test_play_follows_the_saved_rules_unless_a_flag_names_others(play, referee):
    choose_on_the_page(("own-combination", {"name": "Queen's two", "cards": "Q 2", "either_order": False}))
    saved = agreement_file().read_bytes()
    assert ["Queen's two"] in [event["combos"] for event in events_in(play().stdout, "slappable")]
    assert "Queen's two" not in play("--rules", "standard").stdout
    assert "Queen's two" not in referee("judge", input="QD\n2C\n").stdout
    assert agreement_file().read_bytes() == saved


def test_play_follows_the_saved_calls_unless_a_flag_says_otherwise(play):
    choose_on_the_page(("hints", {"on": False}), ("say-cards", {"on": True}), ("calls-only", {"on": True}))
    saved, flagged = play(), play("--call-slaps", "at-once", "--no-say-cards", "--keep-score")
    assert ["Double!" in said(each) for each in (saved, flagged)] == [False, True]
    assert ["Seven of hearts" in said(each) for each in (saved, flagged)] == [True, False]
    assert ["Ann" in each.stdout for each in (saved, flagged)] == [False, True]
    assert "Dee" in play("--players", "Dee,Eli").stdout


def test_rules_that_cannot_be_read_are_named_and_never_taken_for_standard(play):
    agreement_file().write_text(written := "[rules]\npenalty = two\n")
    refused = play()
    assert (refused.exit_code, games_folder().exists()) == (2, False)
    flagged = play("--rules", "kids")
    assert (flagged.exit_code, agreement_file().read_text()) == (0, written)
    for words in ("agreement.toml", "line 2"):
        assert words in refused.stderr and words in flagged.stderr


def test_a_question_about_the_rules_takes_no_full_stop(play):
    agreement_file().write_text("[rules]\npenalti = 2\n")
    assert "did you mean 'penalty'? Mend it" in play().stderr


def test_calibrating_from_a_video_remembers_the_camera(referee, blank_video, monkeypatch):
    save_table(replace(default_table(("Ann", "Bob")), camera="Overhead"), table_file())
    monkeypatch.setattr("referee.setup.unattended.calibrate_unattended", lambda *_: (default_table(), ()))
    assert referee("calibrate", "--no-ui", "--source", blank_video).exit_code == 0
    assert load_table(table_file()) == replace(default_table(), camera="Overhead")
