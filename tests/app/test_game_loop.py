from dataclasses import replace
from queue import Queue

from referee.rules.house import HouseRules
from referee.rules.plays import Join, Landing, Scramble
from referee.table import default_table
from referee.video.source import Back, Lost
from referee.voice.output import Output
from referee.watch.visibility import Hindrance
from referee.web.scoreboard import scoreboard
from tests.app.stand_ins import ScriptedPipeline, flip
from tests.rules.scene import hands


def types(loop):
    return [event["type"] for event in loop.events if event["type"] not in ("say", "trouble")]


def said(loop):
    return [event["text"] for event in loop.events if event["type"] == "say"]


def test_the_pipeline_is_told_how_the_game_stands(watch):
    pipeline = ScriptedPipeline({0: flip("JH", 0), 1: flip("2C", 1)}, at_the_end=[flip("3C", 2)])
    with watch(pipeline, 0, 1, 2) as loop:
        loop.run()
    assert [(hint.turn, hint.owed_to) for hint in pipeline.hints.values()] == [
        ("Ann", None),
        ("Bob", None),
        ("Ann",) * 2,
    ]
    assert types(loop)[-2:] == ["pile_won", "flip"]
    assert pipeline.restarts == 0


def test_a_lost_camera_is_said_and_the_game_is_picked_up(watch, heard):
    pipeline = ScriptedPipeline({0: flip("2C", 0), 20: hands("Bob", t=20.0), 21: flip("5D", 21)})
    with watch(pipeline, 0, 1, Lost(3, "it was unplugged"), Back(19, 18), 19, 20, 21) as loop:
        loop.run()
    assert types(loop) == ["flip", "camera", "camera", "unsure", "slap", "unsure", "flip"]
    assert {"I've lost the camera.", "The camera is back."} <= set(said(loop))
    assert "it was unplugged" in heard.lines[0]
    assert (pipeline.restarts, loop.game.view().state.estimates, loop.snapshot().trouble) == (1, True, {})


def test_the_reason_for_a_withheld_fine_reaches_the_events_and_the_trace(watch):
    late = Scramble((Landing("Bob", 2.9),), sure=0.99)
    pipeline = ScriptedPipeline({0: replace(flip("2C", 0), sure=0.99), 3: late})
    why = "the slap: the hand came too long after the last card"
    with watch(pipeline, 0, 1, 2, 3) as loop:
        loop.run()
    assert [event["about"] for event in loop.events if event["type"] == "unsure"] == [why]
    assert [decision.what for decision in pipeline.traced] == [f"unsure about {why}"]


def test_a_slap_just_before_the_camera_went_keeps_its_replay(watch):
    pipeline = ScriptedPipeline({0: flip("2C", 0), 1: hands("Bob", t=0.9)})
    with watch(pipeline, 0, 1, Lost(3, "it was unplugged"), Back(19, 18), 19) as loop:
        loop.run()
    assert [saved.clip for saved in loop.snapshot().clips] == ["clips/slap-0001.mp4"]


def test_a_starved_or_sleeping_computer_is_a_blind_spell(watch, heard):
    pipeline = ScriptedPipeline({})
    with watch(pipeline, 0, 1, 9, 10) as loop:
        loop.run()
    assert "saw nothing for 8 s" in heard.lines[0]
    assert (pipeline.restarts, types(loop)) == (1, ["unsure"])


def test_a_busy_computer_is_said_once_and_until_it_keeps_up_again(watch, heard):
    def drop_five():
        loop.source._backlog.dropped += 5

    starved = [item for fifth in range(60) for item in (fifth / 5, drop_five)]
    standing = []
    recovered = [12 + frame / 30 for frame in range(300)]
    with watch(ScriptedPipeline({}), *starved, lambda: standing.extend(loop.snapshot().trouble), *recovered) as loop:
        loop.run()
    assert (standing, loop.snapshot().trouble, len(heard.lines)) == (["pace"], {}, 1)
    assert "only 5 of 30 frames a second" in heard.lines[0]


def test_a_camera_that_is_slow_by_itself_is_not_blamed_on_the_computer(watch, heard):
    with watch(ScriptedPipeline({}), *range(12)) as loop:
        loop.run()
    assert heard.lines == []


def test_a_pause_looks_away_and_casts_no_doubt_even_if_the_computer_sleeps(watch):
    pipeline = ScriptedPipeline({0: flip("2C", 0), 1: flip("3C", 1)})
    with watch(pipeline, 0, lambda: loop.game.pause(True), 1, 9, lambda: loop.game.pause(False), 10) as loop:
        loop.run()
    assert (list(pipeline.hints), pipeline.restarts, types(loop)) == ([0, 10], 1, ["flip"])


def test_the_game_goes_on_without_a_speaker_and_says_so_once(watch, resources):
    speaker = Output(notify=resources.notices.notify)
    resources.open_output = lambda _: speaker
    unplug, plug_in = (lambda: speaker.trouble.report("No sound.")), speaker.trouble.clear
    with watch(ScriptedPipeline({1: flip("2C", 1)}), 0, unplug, 1, unplug, 2, plug_in) as loop:
        loop.run()
    assert [event for event in loop.events if event["type"] == "trouble"] == [
        {"type": "trouble", "about": "speaker", "text": "No sound.", "t": 0, "decided": 0},
        {"type": "trouble", "about": "speaker", "text": None, "t": 2, "decided": 2},
    ]
    assert types(loop) == ["flip"]


def test_the_time_limit_ends_the_watching(watch):
    with watch(ScriptedPipeline({}), *range(10), rules=HouseRules(time_limit_minutes=0.05)) as loop:
        loop.run()
    assert (types(loop), loop.source.newest) == (["game_over"], 3)
    assert "Time is up." in said(loop)[-1]


def test_a_resume_on_a_camera_keeps_the_games_clock_and_the_sources_events(watch):
    with watch(ScriptedPipeline({1: flip("7H", 1)}), 0, 1, 2) as loop:
        loop.game.correct(Join("Cy"))
        loop.run()
    pipeline = ScriptedPipeline({3: flip("7S", 3)})
    with watch(pipeline, 0, 1, resume=True) as loop:
        loop.run()
    assert types(loop) == ["unsure", "flip", "slappable"]
    assert [event["t"] for event in loop.events if event["type"] == "flip"] == [1]
    assert (len(pipeline.hints[2].pile), loop.game.view().state.names) == (1, ("Ann", "Bob", "Cy"))


def test_focus_and_exposure_are_held_once_the_camera_has_settled(watch):
    held = Queue()
    with watch(ScriptedPipeline({}), 0, 1, 2, lambda: held.put("not yet"), 3) as loop:
        loop.source.hold_settings = lambda: held.put("held")
        loop.run()
    assert [held.get(timeout=60), held.get(timeout=60)] == ["not yet", "held"]


def test_a_camera_whose_picture_is_spoilt_gets_its_focus_and_exposure_back_until_it_has_mended(watch):
    asked, pipeline = Queue(), ScriptedPipeline({})
    heard = []

    def hindered(hindrance):
        return lambda: setattr(pipeline, "hindrance", hindrance)

    def wait():
        heard.append(asked.get(timeout=60))

    items = 2, 3, wait, hindered(Hindrance.BRIGHT), 4, wait, 5, 6, 7, hindered(None), 8, 9, lambda: heard.append("-")
    with watch(pipeline, *items, 10, wait) as loop:
        loop.source.hold_settings = lambda: asked.put("held")
        loop.source.release_settings = lambda: asked.put("released")
        loop.run()
    assert heard == ["held", "released", "-", "held"]
    assert [text for text in said(loop) if "see" in text] == ["I can't see. Too bright.", "I can see again."]


def test_a_streams_password_stays_out_of_the_record(watch):
    with watch(
        ScriptedPipeline({}), 0, table=replace(default_table(), camera="rtsp://me:secret@phone.invalid/")
    ) as loop:
        loop.run()
    assert "secret" not in (loop.game.folder / "record.jsonl").read_text()


def test_new_seats_are_watched_and_remembered(watch):
    three, pipeline = default_table(("Ann", "Bob", "Cy")), ScriptedPipeline({})
    with watch(pipeline, 0, lambda: loop.reseat(three), 1) as loop:
        loop.run()
    assert (pipeline.placement.table, loop.game.sitting.table, pipeline.restarts) == (three, three, 0)


def test_the_times_on_the_page_leave_out_the_wait_for_the_first_flip_and_the_pauses(watch):
    pipeline = ScriptedPipeline({3: flip("7H", 3), 4: flip("7S", 4), 9: hands("Bob", t=9.0)})
    pause, go_on = (lambda: loop.pause(True)), (lambda: loop.pause(False))
    with watch(pipeline, 0, 1, 2, 3, 4, 5, pause, 6, 7, 8, go_on, 9) as loop:
        loop.run()
    shown = scoreboard(loop.snapshot(), hints=True, mute=True)
    assert [play["seconds"] for play in shown["plays"]] == [0, 1, 3]
    assert [t for t, _ in shown["figures"]["counts"]] == [0, 3]
