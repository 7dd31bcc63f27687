"""A resume repeats nothing, and a clip stays its slap's."""

import json
import shutil
from collections import Counter

import pytest

from referee.app import Options, Resources, open_game
from referee.errors import UnusableInput
from referee.files.folders import demo_file
from referee.game.corrections import ChangeCard, GiveSlap, Remove
from referee.game.past import past_game
from referee.game.record.reading import RECORD_NAME, read_record
from referee.game.replay_room import clear_clips
from referee.rules.cards import DECK
from referee.rules.plays import Flip, Pickup, Scramble
from referee.rules.typed import Undo
from referee.web.scoreboard import scoreboard
from tests.app.filmed_game import FilmedGame, draw_only_the_time
from tests.app.room import record_no_fingerprint
from tests.app.stand_ins import ScriptedCamera, wait_for_the_disk
from tests.demo_frames import demo_frames


@pytest.fixture(autouse=True)
def quick_clips(monkeypatch):
    draw_only_the_time(monkeypatch)


@pytest.fixture
def game(tmp_path):
    """With a race, and a suit that is named late."""
    game = FilmedGame(tmp_path, 3, seconds=40)
    assert any(isinstance(act, Scramble) and act.hands[1:] for act in game.acts)
    assert any(isinstance(act, Flip) and act.card.rank == "5" for act in game.acts)
    return game


def step_until(loop, t):
    while not loop.source.ended and loop.source.newest < t:
        loop.step()


def stop_at(game, t):
    with game.watched() as loop:
        step_until(loop, t)


def cuts_of(folder):
    """Leaves the record as a crash after each of its lines would."""
    lines = (folder / RECORD_NAME).read_bytes().splitlines(keepends=True)
    for kept in range(1, len(lines) + 1):
        (folder / RECORD_NAME).write_bytes(b"".join(lines[:kept]))
        yield lines[kept - 1]


def test_a_resume_from_every_line_gives_the_same_game(game):
    game.run()
    whole = game.rulings()
    for line in cuts_of(game.folder):
        game.run(resume=True)
        assert game.rulings() == whole, line


def test_so_it_does_through_the_shipped_models(tmp_path):
    resources = Resources()

    def rulings(**flags):
        options = Options(source=demo_file("mp4"), game_dir=tmp_path, mute=True, fast=True, **flags)
        with open_game(options, resources, source=ScriptedCamera(*demo_frames(), fps=15)) as loop:
            loop.run()
        events = (event.as_json() for each in loop.game.plays() for event in each.events)
        return [[event.get(key) for key in ("type", "player", "card", "verdict")] for event in events]

    whole = rulings(table=demo_file("table.toml"))
    assert ["slap", "late"] in [[each[0], each[-1]] for each in whole]
    for line in cuts_of(tmp_path):
        if b'"scramble"' in line:
            assert rulings(resume=True) == whole, line


def test_a_play_that_was_taken_back_or_made_in_a_pause_stays_out(game):
    with game.watched() as loop:
        step_until(loop, 5)
        loop.correct(Undo())
        loop.pause(True)
        step_until(loop, 9)
    left = game.rulings()
    with game.watched(resume=True) as loop:
        step_until(loop, 9)
    assert game.rulings() == left


def test_the_scoreboard_offers_the_earlier_replays_that_are_on_the_disk(game):
    game.run()
    first, *others = (each.clip for each in past_game(game.folder).scrambles)
    first.unlink()
    with game.watched(resume=True) as loop:
        offered = [play["clip"] for play in scoreboard(loop.snapshot(), True, True)["plays"] if play["kind"] == "slap"]
    assert [clip for clip in offered if clip] == [f"clips/{clip.name}" for clip in others] != []


@pytest.mark.parametrize("released", [False, True])
def test_a_video_that_was_moved_goes_on_where_it_was_left(game, tmp_path, monkeypatch, released):
    game.run()
    whole = game.rulings()
    shutil.rmtree(game.folder)
    with monkeypatch.context() as then:
        if released:
            record_no_fingerprint(then)
        stop_at(game, 20)
    (tmp_path / "usb").mkdir()
    moved = game.video.rename(tmp_path / "usb" / (game.video.name if released else "renamed.mov"))
    with pytest.raises(UnusableInput, match=r"no longer at .*game\.mp4; say where it is with --source"):
        game.run(resume=True)
    game.run(resume=True, source=moved)
    assert (game.rulings(), past_game(game.folder).video) == (whole, str(moved.resolve()))


def test_another_video_at_the_old_path_is_refused_until_it_is_said_to_be_the_next_part(game):
    stop_at(game, 20)
    left = (game.folder / RECORD_NAME).read_bytes()
    game.video.write_bytes(bytes(100))
    for flags in ({}, {"source": game.video}):
        with pytest.raises(UnusableInput, match="not the video that this game was watching"):
            game.run(resume=True, **flags)
    assert (game.folder / RECORD_NAME).read_bytes() == left
    with game.watched(resume=True, video_is="next") as loop:
        loop.step()
    assert loop.sitting.offset == 20


def test_a_video_on_a_server_goes_on_where_it_was_left(game, monkeypatch):
    monkeypatch.setattr(ScriptedCamera, "recorded", True)
    address = "http://ann:secret@films.invalid/game.mp4"  # never opened: the game has its own frames
    game.run(source=address)
    whole = game.rulings()
    game.run(resume=True, source=address)
    assert game.rulings() == whole
    assert not any(b"secret" in path.read_bytes() for path in game.folder.iterdir() if path.is_file())


def test_a_slap_just_before_the_crash_gets_its_replay_after_all(game):
    stop_at(game, next(act.t for act in game.acts if isinstance(act, Scramble)) + 0.5)
    (clip := past_game(game.folder).scrambles[0].clip).unlink()
    game.run(resume=True)
    assert past_game(game.folder).scrambles[0].clip == clip


def test_a_slap_that_was_taken_back_keeps_its_number_after_a_clearing(game):
    first = next(act.t for act in game.acts if isinstance(act, Scramble))
    with game.watched() as loop:
        step_until(loop, first + 0.5)
        loop.correct(Remove(next(each.number for each in loop.game.plays() if isinstance(each.play, Scramble))))
    assert clear_clips([game.folder], 0).files
    (game.folder / "clips/IMG-20261224193000.mp4").touch()
    game.run(resume=True)
    assert past_game(game.folder).scrambles[0].clip.name == "slap-0002.mp4"


def tap_something(loop, rng):
    """Only on a play that the camera saw, so that each one still stands for an act."""
    plays = [each for each in loop.game.plays(8) if isinstance(each.play, Flip | Scramble) and each.play.sure != 0]
    if plays and not loop.game.view().state.over:
        each = rng.choice(plays)
        if isinstance(each.play, Flip):
            change = ChangeCard(each.number, rng.choice(DECK))
        else:
            change = GiveSlap(each.number, rng.choice(each.after.names))
        loop.correct(rng.choice([change, Remove(each.number), Undo()]))


def kill(game, t, **flags):
    """Leaves the folder as it is at that moment, less the last bytes that were written."""
    with game.watched(**flags) as loop:
        for moment in sorted(game.rng.uniform(loop.game.view().clock, t) for _ in range(3)):
            step_until(loop, moment)
            tap_something(loop, game.rng)
        step_until(loop, t)
        wait_for_the_disk(loop)
        written, clips = (game.folder / RECORD_NAME).read_bytes(), set(game.folder.glob("clips/*"))
    for unmade in set(game.folder.glob("clips/*")) - clips:
        unmade.unlink()
    torn = game.rng.randrange(len(written.splitlines()[-1])) * game.rng.chance(0.5)
    (game.folder / RECORD_NAME).write_bytes(written[: len(written) - torn])


def damage(path, rng):
    data = bytearray(path.read_bytes())
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(data))
        new = rng.choice([rng.randbytes(1), b"%d" % rng.randrange(10), b"\n", bytes(rng.randint(1, 300))])
        data[at : at + len(new)] = new
    path.write_bytes(data)
    return bytes(data)


@pytest.mark.parametrize("seed", range(12))
def test_a_game_that_is_killed_and_damaged_at_random_opens_repeats_nothing_and_keeps_its_clips(tmp_path, seed):
    game = FilmedGame(tmp_path, seed, seconds=80)
    rng, record = game.rng, game.folder / RECORD_NAME
    for sitting, t in enumerate(sorted(act.t + rng.uniform(0, 0.6) for act in rng.sample(game.acts[3:], 3))):
        kill(game, t, resume=sitting > 0)
        kept = damage(record, rng)
        if rng.chance(0.3):
            clear_clips([game.folder], 0)
    assert game.run(resume=True).game.plays() == list(past_game(game.folder).rulings)
    assert record.read_bytes().startswith(kept)
    assert read_record(game.folder).deal.players == game.players
    past = past_game(game.folder)
    seen = [
        each.play for each in past.rulings if isinstance(each.play, Flip | Scramble | Pickup) and each.play.sure != 0
    ]
    assert max(Counter(game.act_of(play).t for play in seen).values()) == 1
    assert len(seen) > len(game.acts) / 2
    for scramble in past.scrambles:
        if scramble.clip:
            clip = json.loads(scramble.clip.read_text())
            assert clip["first"] == pytest.approx(scramble.t, abs=0.1)
            assert clip["cut"][0] <= scramble.t <= clip["cut"][1] + 0.1
