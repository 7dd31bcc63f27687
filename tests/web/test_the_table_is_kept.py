"""A game takes a copy of the set-up and the house rules, and only a person's change is saved."""

from dataclasses import asdict, replace

import pytest
from playwright.sync_api import expect

from referee.files.folders import agreement_file, demo_file, table_file
from referee.game.agreement import Agreement, load_agreement, save_agreement
from referee.rules.house import PRESETS, HouseRules
from referee.rules.own import OwnCombination
from referee.table import Seat, Zone, default_table, load_table, save_table
from tests.web.household import DEMO, Referee

OURS = HouseRules(penalty=3, combination=(OwnCombination("Sevens", ("7", "7")),))
TABLE = replace(default_table(("Ann", "Bob", "Cy")), camera="Overhead", slant=20)
TONIGHT = replace(
    TABLE,
    zone=Zone(0.1, 0.1, 0.3, 0.3),
    seats=(Seat("Anna", 0.3, 1), Seat("Bob", 0, 0.1), Seat("Cy", 0.9, 0)),
    camera="Built-in",
    slant=55,
)


@pytest.fixture(autouse=True)
def set_up_and_agreed(monkeypatch):
    monkeypatch.setattr("referee.setup.calibrating.Calibration.see", lambda *_: None)
    save_table(TABLE, table_file())
    save_agreement(Agreement(OURS))


def files():
    return table_file().read_bytes(), agreement_file().read_bytes()


def leave_a_game_unfinished(**flags):
    with Referee(flags) as referee:
        referee.flip("7H 4C")


def play_again(referee):
    referee.tap("end")
    referee.leave_the_game("again")


@pytest.mark.parametrize("flags", [{}, DEMO, {"resume": True}, {"calls_only": True}, {"players": ("Xi", "Yan", "Zed")}])
def test_playing_again_deals_by_the_house_rules_and_saves_nothing(flags):
    leave_a_game_unfinished(rules="slapjack")
    before = files()
    with Referee(flags) as referee:
        play_again(referee)
        referee.begin("deal")
        assert referee.room.state.rules == OURS
    assert files() == before


def test_rules_that_a_flag_named_hold_for_the_run_and_only_what_is_tapped_is_saved():
    with Referee({"rules": "kids"}) as referee:
        play_again(referee)
        referee.tap("combination", name="flush", on=True)
        assert referee.shown.agreement.rules.slaps == ("double", "sandwich", "flush")
        referee.tap("tables-rules")
        assert referee.shown.agreement.rules == load_agreement().rules == replace(OURS, slaps=(*OURS.slaps, "flush"))


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize("on_the_page", [False, True])
def test_a_resumed_game_uses_the_camera_where_it_now_is_and_leaves_it_there(on_the_page, released, monkeypatch):
    with monkeypatch.context() as then:
        if released:
            then.setattr("referee.app.opening.set_up_mark", lambda _: None)
        leave_a_game_unfinished()
    save_table(TONIGHT, table_file())
    before = files()
    with Referee(None if on_the_page else {"resume": True}) as referee:
        if on_the_page:
            referee.begin("resume")
        assert referee.shown.table == TONIGHT.named(("Ann", "Bob", "Cy"))
        assert referee.room.webcams[-1].name == "Built-in"
        play_again(referee)
        referee.begin("deal")
        assert referee.shown.table == TONIGHT
    assert files() == before


def test_a_resumed_game_keeps_its_own_table_if_nothing_was_set_up_since(tmp_path):
    save_table(TONIGHT, tmp_path / "kitchen.toml")
    leave_a_game_unfinished(table=tmp_path / "kitchen.toml")
    with Referee() as referee:
        referee.tap("rename", names={"Bob": "Rob"})
    with Referee({"resume": True}) as referee:
        assert referee.shown.table == TONIGHT


def test_a_filmed_game_is_resumed_at_the_table_that_its_video_shows():
    with Referee({"source": demo_file("mp4")}) as referee:
        referee.flip("7H 4C")
        filmed = referee.shown.table
    save_table(TONIGHT, table_file())
    with Referee({"resume": True}) as referee:
        assert referee.shown.table == filmed != TONIGHT


def test_guests_and_the_dealer_hold_for_the_run_and_a_new_name_is_saved_alone():
    with Referee({}) as referee:
        referee.flip("7H")
        referee.tap("join", player="Dee")
        referee.tap("leave", player="Cy")
        play_again(referee)
        referee.tap("rename", names={"Ann": "Anna", "Dee": "Di"})
        assert referee.shown.table.names == ("Bob", "Di", "Anna")
        assert load_table(table_file()) == TABLE.named(("Anna", "Bob", "Cy"))
        referee.tap("add-seat")
        referee.tap("rename", names={"Player 1": "Cy"})
    assert sorted(load_table(table_file()).names) == ["Anna", "Bob", "Cy"]


@pytest.mark.parametrize(("flags", "saved"), [({}, TONIGHT.zone), (DEMO, TABLE.zone)])
def test_a_zone_that_is_dragged_in_a_pause_is_saved_only_for_the_tables_camera(flags, saved):
    with Referee(flags) as referee:
        referee.tap("zone", **asdict(TONIGHT.zone))
    assert load_table(table_file()) == replace(TABLE, zone=saved)


def test_a_camera_that_is_chosen_after_the_demo_shows_the_saved_table():
    with Referee(DEMO) as referee:
        play_again(referee)
        referee.tap("camera", source="Overhead")
        assert referee.shown.table == TABLE


def test_a_set_up_from_a_video_remembers_the_camera():
    with Referee() as referee:
        referee.set_up(demo_file("mp4"), asdict(TONIGHT.zone), {})
    assert (load_table(table_file()).zone, load_table(table_file()).camera) == (TONIGHT.zone, "Overhead")


def test_two_open_referees_keep_each_others_changes():
    with Referee({}) as one, Referee() as other:
        play_again(one)
        other.room.session.viewers.leave()  # With nobody looking, it reads nothing until it is tapped.
        other.room.wait_out_a_reload()
        one.tap("combination", name="flush", on=True)
        one.tap("rename", names={"Ann": "Anna"})
        other.tap("combination", name="tens", on=False)
        other.tap("rename", names={"Bob": "Rob"})
        one.begin("deal")
        assert one.room.state.rules == load_agreement().rules
    assert {*load_agreement().rules.slaps} ^ {*OURS.slaps} == {"flush", "tens"}
    assert load_table(table_file()).names == ("Anna", "Rob", "Cy")


def test_a_tap_keeps_the_comments_and_other_programs_keys_of_a_file():
    seats = "".join(
        f'\n[[seat]]\nName = "{name}"  # {name}\'s chair\nx = {x}\ny = 1\ncolour = {x}\n'
        for name, x in (("Ann", 1), ("Bob", 0))
    )
    table_file().write_text(written := f"# The kitchen\n[pile]\nx = 0.30\ny = 0.2\nw = 0.4\nh = 0.5\n{seats}")
    agreement_file().write_text(agreed := "# Ours\n[Rules]\nPenalty = 2  # Grandma insists\n")
    with Referee() as referee:
        referee.tap("rename", names={"Ann": "Anna"})
        referee.tap("rule", key="penalty", value=4)
    assert table_file().read_text() == written.replace('"Ann"', '"Anna"')
    assert agreement_file().read_text() == agreed.replace("2", "4")


@pytest.mark.parametrize(
    "written", ["[rules]\nburn = “any”\nchances = { T = 1 }", '[rules]\nburn="any"\nchances={t=1}']
)
def test_a_file_in_an_unusual_spelling_takes_a_change_too(written):
    agreement_file().write_text(written, "utf-16")
    with Referee() as referee:
        referee.tap("chances", rank="10", chances=2)
    assert load_agreement().rules == HouseRules(burn="any", chances={"10": 2})


def test_rules_that_cannot_be_read_are_kept_and_their_line_is_named(visitor, serve, room, home):
    agreement_file().write_text(written := "[rules]\nstrikes = 2\npenalty = two\n")
    visitor.page.goto(serve(players=()).access.address)
    visitor.sees("line 3", ".notice")
    visitor.looks_at("unreadable-rules")
    visitor.page.get_by_role("button", name="Kids").click()
    visitor.button("Ready to deal").click()
    visitor.button("Back").first.click()
    visitor.sees("line 3", ".notice")
    assert agreement_file().read_text() == written

    agreement_file().write_text(written.replace("two", "2"))
    expect(visitor.page.locator(".notice")).to_have_count(0)
    assert room.snapshot.agreement.rules == HouseRules(strikes=2, penalty=2)

    agreement_file().write_text(written)
    visitor.button("Save those below instead").click()
    expect(visitor.page.locator(".notice")).to_have_count(0)
    assert (load_agreement().rules.penalty, (home / "agreement.damaged-1.toml").read_text()) == (2, written)


def test_a_table_that_cannot_be_read_is_copied_before_a_new_one_is_saved(home):
    table_file().write_text(written := table_file().read_text().replace("20", "twenty"))
    with Referee() as referee:
        assert "line 2" in referee.shown.table_trouble
        referee.tap("add-seat"), referee.tap("add-seat")
        referee.sees_a_frame()
        referee.tap("finish-calibration")
    assert (home / "table.damaged-1.toml").read_text() == written
    assert len(load_table(table_file()).seats) == 2


def test_presets_are_undone_also_after_a_restart(visitor, serve, room):
    with Referee() as referee:
        referee.tap("preset", name="kids")
        referee.tap("preset", name="simple")
        referee.tap("rule", key="strikes", value=2)
        referee.tap("preset", name="beggar")
    page = visitor.page
    page.goto(serve(players=()).access.address)
    visitor.sees("Simple, strikes: 2", ".earlier")
    visitor.button("Older ones").click()
    visitor.looks_at("earlier-rules")
    assert load_agreement().rules == PRESETS["beggar"]
    page.get_by_role("button", name="Standard, Sevens, a bad slap costs: 3 cards").click()
    visitor.sees("Sevens", ".rule.own")
    assert load_agreement().rules == OURS
