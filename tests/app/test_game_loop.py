from contextlib import contextmanager
from dataclasses import replace
from queue import Queue

import pytest

from referee.app.opening import open_game
from referee.app.options import Options
from referee.game.corrections import Undo
from referee.rules.house import HouseRules
from referee.rules.plays import End, Join
from referee.table import default_table
from referee.video.source import Back, Lost
from tests.app.stand_ins import ScriptedCamera, ScriptedPipeline, flip
from tests.game.disk import FullDisk, fill
from tests.rules.scene import hands


@pytest.fixture
def watch(tmp_path):
    @contextmanager
    def opened(pipeline, *items, **options):
        options = Options(players=("Ann", "Bob"), game_dir=tmp_path / "game", mute=True, **options)
        with open_game(options, source=ScriptedCamera(*items), pipeline_for=lambda table: pipeline) as live:
            live.events, live.told = [], []
            live.announcer.listen(live.events.append)
            live.notices.listen(live.told.append)
            yield live

    return opened


def types(live):
    return [event["type"] for event in live.events if event["type"] != "say"]


def said(live):
    return [event["text"] for event in live.events if event["type"] == "say"]


def test_the_pipeline_is_told_how_the_game_stands(watch):
    pipeline = ScriptedPipeline({0: flip("JH", 0), 1: flip("2C", 1)}, at_the_end=[flip("3C", 2)])
    with watch(pipeline, 0, 1, 2) as live:
        live.run()
    assert [(hint.turn, hint.owed_to) for hint in pipeline.hints.values()] == [
        ("Ann", None),
        ("Bob", None),
        ("Ann",) * 2,
    ]
    assert types(live)[-2:] == ["pile_won", "flip"]
    assert pipeline.restarts == []


def test_a_lost_camera_is_said_and_the_game_is_picked_up(watch):
    pipeline = ScriptedPipeline({0: flip("2C", 0), 20: hands("Bob", t=20.0), 21: flip("5D", 21)})
    with watch(pipeline, 0, 1, Lost(3, "it was unplugged"), Back(19, 18), 19, 20, 21) as live:
        live.run()
    assert types(live) == ["flip", "camera", "camera", "unsure", "slap", "unsure", "flip"]
    assert {"I've lost the camera.", "The camera is back."} <= set(said(live))
    assert "it was unplugged" in live.told[0]
    assert (pipeline.restarts, live.game.view().state.estimates, live.notices.standing) == ([True], True, {})


def test_a_slap_just_before_the_camera_went_keeps_its_replay(watch):
    pipeline = ScriptedPipeline({0: flip("2C", 0), 1: hands("Bob", t=0.9)})
    with watch(pipeline, 0, 1, Lost(3, "it was unplugged"), Back(19, 18), 19) as live:
        live.run()
    assert [saved.clip for saved in live.clips] == ["clips/slap-0001.mp4"]


def test_a_starved_or_sleeping_computer_is_a_blind_spell(watch):
    pipeline = ScriptedPipeline({})
    with watch(pipeline, 0, 1, 9, 10) as live:
        live.run()
    assert "saw nothing for 8 s" in live.told[0]
    assert (pipeline.restarts, types(live)) == ([False], ["unsure"])


def test_a_busy_computer_is_said_once_and_until_it_keeps_up_again(watch):
    def drop_five():
        live.source._backlog.dropped += 5

    starved = [item for fifth in range(60) for item in (fifth / 5, drop_five)]
    standing = []
    recovered = [12 + frame / 30 for frame in range(300)]
    with watch(ScriptedPipeline({}), *starved, lambda: standing.extend(live.notices.standing), *recovered) as live:
        live.run()
    assert (standing, live.notices.standing, len(live.told)) == (["pace"], {}, 1)
    assert "only 5 of 30 frames a second" in live.told[0]


def test_a_camera_that_is_slow_by_itself_is_not_blamed_on_the_computer(watch):
    with watch(ScriptedPipeline({}), *range(12)) as live:
        live.run()
    assert live.told == []


def test_a_pause_looks_away_and_casts_no_doubt(watch):
    pipeline = ScriptedPipeline({0: flip("2C", 0), 1: flip("3C", 1)})
    with watch(pipeline, 0, lambda: live.game.pause(True), 1, 9, lambda: live.game.pause(False), 10) as live:
        live.run()
    assert (list(pipeline.hints), pipeline.restarts, types(live)) == ([0, 10], [True], ["flip"])


def test_the_game_goes_on_without_a_speaker_and_says_so_once(watch):
    def unplug():
        live.announcer.voice.output.trouble = "No sound."

    with watch(ScriptedPipeline({1: flip("2C", 1)}), 0, unplug, 1, 2) as live:
        live.run()
    assert (live.told, types(live)) == (["No sound."], ["flip"])


def test_a_full_disk_is_said_and_loses_no_play_or_event(watch, tmp_path):
    def make_room():
        disk.room = log._stream.room = 10**6

    pipeline = ScriptedPipeline({1: flip("2C", 1), 2: flip("5D", 2)})
    with watch(pipeline, 0, 1, 2, make_room, 3, 4, 5, 6, events=str(tmp_path / "events")) as live:
        disk, log = fill(live.game._record), live.announcer.log
        log._stream = FullDisk(log._stream)
        live.run()
        assert (live.game.folder / "record.jsonl").read_text().count('"flip"') == 2
    assert [FullDisk.COMPLAINT in line for line in live.told] == [True, True]
    assert (tmp_path / "events").read_text().count('"flip"') == 2


def test_the_time_limit_ends_the_watching(watch):
    with watch(ScriptedPipeline({}), *range(10), rules=HouseRules(time_limit_minutes=0.05)) as live:
        live.run()
    assert (types(live), live.source.newest) == (["game_over"], 3)
    assert "Time is up." in said(live)[-1]


def test_with_a_page_open_the_end_can_be_undone(watch):
    items = 0, lambda: live.game.correct(End()), 1, lambda: live.game.correct(Undo()), 2
    with watch(ScriptedPipeline({2: flip("2C", 2)}), *items) as live:
        live.run(stay=lambda: True)
    assert types(live) == ["game_over", "correction", "flip"]


def test_a_resume_on_a_camera_keeps_the_games_clock_and_the_sources_events(watch):
    with watch(ScriptedPipeline({1: flip("7H", 1)}), 0, 1, 2) as live:
        live.game.correct(Join("Cy"))
        live.run()
    pipeline = ScriptedPipeline({3: flip("7S", 3)})
    with watch(pipeline, 0, 1, resume=True) as live:
        live.run()
    assert types(live) == ["unsure", "flip", "slappable"]
    assert [event["t"] for event in live.events if event["type"] == "flip"] == [1]
    assert (pipeline.restarts, live.game.view().state.names) == ([True], ("Ann", "Bob", "Cy"))


def test_focus_and_exposure_are_held_once_the_camera_has_settled(watch):
    held = Queue()
    with watch(ScriptedPipeline({}), 0, 1, 2, lambda: held.put("not yet"), 3) as live:
        live.source.hold_settings = lambda: held.put("held")
        live.run()
    assert [held.get(timeout=60), held.get(timeout=60)] == ["not yet", "held"]


def test_a_streams_password_stays_out_of_the_record(watch):
    with watch(
        ScriptedPipeline({}), 0, table=replace(default_table(), camera="rtsp://me:secret@phone.invalid/")
    ) as live:
        live.run()
    assert "secret" not in (live.game.folder / "record.jsonl").read_text()


def test_new_seats_are_watched_and_remembered(watch):
    three, pipeline = default_table(("Ann", "Bob", "Cy")), ScriptedPipeline({})
    with watch(pipeline, 0, lambda: live.reseat(three), 1) as live:
        live.run()
    assert (live.table, live.game.sitting.table, pipeline.restarts) == (three, three, [False])
