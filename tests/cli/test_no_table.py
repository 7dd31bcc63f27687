"""`play` and `calibrate` find the table in cuts of the demo's clip, with the real models."""

import math
from dataclasses import replace
from itertools import islice

import cv2
import pytest

from referee.files.folders import demo_file, table_file
from referee.rules.house import HouseRules
from referee.setup.film_survey import survey_film
from referee.table import Zone, default_table, load_table, save_table
from referee.video.clips import ClipWriter
from referee.video.opening import open_source
from referee.watch.loading import Models
from tests.app.stand_ins import events_in

DEMO = load_table(demo_file("table.toml"))


def cut(path, start, end, slowed=1):
    writer = ClipWriter(path, fps=15 / slowed, preset="ultrafast")
    with open_source(demo_file("mp4"), fast=True) as source, writer as clip:
        for frame in islice(source, round(start * 30), round(end * 30), 2):
            clip.add(cv2.resize(frame.picture, (864, 486), interpolation=cv2.INTER_AREA))
    return path


@pytest.fixture(scope="module")
def opening(tmp_path_factory):
    """Ann, Bob and Cy flip a sandwich, and Ann slaps it before Bob."""
    return cut(tmp_path_factory.mktemp("films") / "opening.mp4", 1, 7)


@pytest.fixture
def play(referee):
    def played(film, *flags):
        rules = demo_file("rules.toml")
        result = referee(
            "play", "--source", film, "--rules", rules, "--fast", "--mute", "--no-ui", "--events=-", *flags
        )
        assert result.exit_code == 0
        return result

    return played


def slaps(result):
    return [(each["player"], each["verdict"]) for each in events_in(result.stdout, "slap")]


def test_the_first_slap_of_a_film_is_ruled_although_the_saved_table_is_another(play, opening):
    save_table(saved := replace(default_table(("Dee", "Eli", "Fay")), zone=Zone(0, 0, 0.3, 0.4)), table_file())
    result = play(opening, "--players", "Xan,Yul,Zed")
    assert [each["player"] for each in events_in(result.stdout, "flip")] == ["Xan", "Yul", "Zed"]
    assert slaps(result) == [("Xan", "good"), ("Yul", "late")]
    assert "Xan is at the bottom" in result.stderr
    assert load_table(table_file()) == saved


def test_a_saved_table_that_fits_gives_the_names(play, opening):
    save_table(DEMO, table_file())
    assert slaps(play(opening)) == [("Ann", "good"), ("Bob", "late")]


def test_the_first_reading_gives_each_seat_with_a_picture_of_its_arm(opening):
    shares = []
    survey = survey_film(opening, Models(), HouseRules(), progress=shares.append)
    assert (survey.players, survey.trouble) == (("Player 1", "Player 2", "Player 3"), None)
    assert (shares, shares[-1]) == (sorted(shares), 1)
    for seat, true, flipped in zip(survey.table.seats, DEMO.seats, (1.0, 2.7, 3.7), strict=True):
        t, box = survey.arms[seat.name].t, survey.arms[seat.name].box
        assert math.dist((seat.x, seat.y), (true.x, true.y)) < 0.2
        assert t == pytest.approx(flipped, abs=0.6)
        assert math.dist((box.x + box.w / 2, box.y + box.h / 2), (true.x, true.y)) < math.dist(
            (0.5, 0.5), (true.x, true.y)
        )


def test_slow_motion_that_states_no_rate_is_timed_by_its_play_also_after_a_resume(play, tmp_path):
    result = play(film := cut(tmp_path / "slow.mp4", 1, 7, slowed=4), "--players", "Xan,Yul,Zed")
    assert slaps(result) == [("Xan", "good"), ("Yul", "late")]
    assert events_in(result.stdout, "slap")[0]["t"] == pytest.approx(4.3, abs=0.2)
    assert "slowed 4 times" in events_in(result.stdout, "trouble")[0]["text"]
    assert not events_in(play(film, "--resume").stdout, "flip")


def test_slow_play_with_no_slap_is_not_retimed_and_the_rate_can_be_given(play, tmp_path):
    film = cut(tmp_path / "slow.mp4", 1, 5.1, slowed=4)
    as_it_plays, given = play(film), play(film, "--slowed", 4)
    assert "give its rate with --slowed" in as_it_plays.stderr and "--slowed" not in given.stderr
    last_flips = [events_in(each.stdout, "flip")[-1]["t"] for each in (as_it_plays, given)]
    assert last_flips == pytest.approx([4 * 3.8, 3.8], rel=0.06)


def test_calibrate_names_from_the_first_to_flip_and_not_the_first_to_slap(referee, tmp_path):
    film = cut(tmp_path / "second pile.mp4", 7.5, 13)  # Ann leads, and Cy slaps first
    assert referee("calibrate", "--no-ui", "--source", film, "--players", "Ann,Bob,Cy").exit_code == 0
    for name, place in load_table(table_file()).places.items():
        assert math.dist(place, DEMO.places[name]) < 0.2


def test_one_players_arm_gives_no_seats_so_nobody_is_named(play, tmp_path):
    result = play(cut(tmp_path / "one card.mp4", 1, 3), "--players", "Ann,Bob,Cy")
    assert [(each["card"], each["player"]) for each in events_in(result.stdout, "flip")] == [("3H", None)]
    assert "from two places" in events_in(result.stdout, "trouble")[0]["text"]
    assert "Ann" not in result.output


def test_a_film_with_no_cards_says_so(play, blank_video):
    assert "The table was not found: no card was seen" in play(blank_video).stderr


@pytest.mark.parametrize("flags", [("--players", "Ann,Bob,Cy"), ("--table", demo_file("table.toml"))])
def test_a_film_that_begins_on_a_pile_counts_its_top_card_and_says_what_it_cannot_know(play, tmp_path, flags):
    result = play(
        cut(tmp_path / "double.mp4", 22, 25), *flags
    )  # Ann's card makes a double with the one that lies there
    assert slaps(result) == [("Cy", "good"), ("Ann", "late")]
    assert len(events_in(result.stdout, "flip")) == 1
    assert "before the picture began" in events_in(result.stdout, "unsure")[0]["about"]


def test_a_slap_that_hangs_on_a_buried_card_is_not_fined_and_its_hands_are_in_order(play, tmp_path):
    result = play(cut(tmp_path / "top-bottom.mp4", 10.6, 13.2), "--table", demo_file("table.toml"))
    assert slaps(result) == [("Cy", "ignored"), ("Ann", "ignored"), ("Bob", "ignored")]
    assert not events_in(result.stdout, "penalty")


def test_a_film_that_begins_after_the_last_card_still_has_its_race(play, tmp_path):
    result = play(cut(tmp_path / "race.mp4", 4.85, 6.5), "--table", demo_file("table.toml"))
    assert [player for player, _ in slaps(result)] == ["Ann", "Bob"]
