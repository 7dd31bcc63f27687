import pytest

from datasets.art.hands import SKIN_TONES
from datasets.rng import Rng
from datasets.simulator import fidgets
from datasets.simulator.habits import Habits
from referee.game import fines
from referee.rules.plays import Completion, Hover, Payment, Scramble
from referee.watch import costs
from referee.watch.questions import Purpose
from tests.acting import Scene

THREE = ("Ann", "Bob", "Cy")


def double(players=THREE, **settings):
    return Scene(players, **settings).flip("Ann", "7H").flip("Bob", "7S")


def no_combination(**settings):
    return Scene(THREE, **settings).flip("Ann", "7H").flip("Bob", "4S")


@pytest.mark.parametrize("skin", SKIN_TONES)
def test_the_first_hand_wins(skin):
    scene = double(skin=skin).slap("Cy", "Ann").watch(0)
    assert scene.verdicts == [("Cy", "good"), ("Ann", "late")]
    scramble = scene.history.steps[-1].play
    assert scramble.t == pytest.approx(scene.slapped, abs=0.04)
    assert scramble.margin == pytest.approx(0.12, abs=0.04)


def test_a_clear_winner_is_named_before_a_slow_hand_lands_which_is_then_late_and_not_fined():
    scene = double().slap("Cy", "Ann", gap=0.45)
    end, scene.t = scene.t, scene.slapped
    assert scene.watch(0.4).verdicts == [("Cy", "good")]
    scene.t = end
    assert scene.watch(0).verdicts == [("Cy", "good"), ("Ann", "late")]
    assert (len(scene.of(Scramble)), len(scene.of(Completion))) == (1, 1)


def test_the_call_waits_for_a_hand_with_a_head_start():
    scene = double(head_starts={"Ann": 300}).slap("Cy", "Ann", gap=0.2).watch(0)
    assert (scene.verdicts, scene.of(Completion)) == ([("Cy", "late"), ("Ann", "good")], [])
    assert scene.of(Scramble)[0].margin == pytest.approx(0.2, abs=0.04)


@pytest.mark.parametrize(("holder", "waits"), [("Ann", True), ("Cy", False)])
def test_it_waits_no_longer_than_the_head_start_can_matter(holder, waits):
    scene = double(head_starts={holder: 250}).slap("Cy")
    scene.t = scene.slapped
    assert scene.watch(0.25).verdicts == ([] if waits else [("Cy", "good")])
    assert scene.watch(0.22).verdicts == [("Cy", "good")]


def test_within_one_frame_the_hand_underneath_wins():
    assert double().slap("Ann", "Cy", gap=0.015).watch(0).verdicts == [("Ann", "good"), ("Cy", "late")]


def test_where_the_odds_are_not_worth_a_wrong_winner_it_is_too_close_and_the_taker_gets_the_pile(monkeypatch):
    monkeypatch.setattr(costs, "WINNER", 1)
    scene = double().slap("Ann", "Cy", gap=0.001).lift("Ann")
    scene.t = scene.stage.take("Cy", scene.t)
    assert sorted(scene.watch().verdicts) == [("Ann", "too_close"), ("Cy", "too_close")]
    assert scene.history.state.counts == {"Ann": 17, "Bob": 16, "Cy": 19}


def test_neighbours_at_a_table_of_eight_are_told_apart():
    players = ("Ann", "Bob", "Cy", "Dee", "Eli", "Fay", "Gus", "Hana")
    assert double(players).slap("Eli", "Fay").watch(0).verdicts == [("Eli", "good"), ("Fay", "late")]


def test_a_player_may_slap_their_own_card_at_once():
    assert double().slap("Bob", after=0.3).watch(0).verdicts == [("Bob", "good")]


def test_a_card_that_showed_for_a_moment_counts():
    scene = double().slap("Cy", after=0.09).watch(0)
    assert (scene.flips, scene.verdicts) == (["7H", "7S"], [("Cy", "good")])


@pytest.mark.parametrize("manner", range(3))
def test_a_bad_slap_is_called_once_and_paying_for_it_is_no_slap(manner):
    scene = no_combination().slap("Cy").lift("Cy")
    scene.stage.rng = Rng(manner)
    scene.t = scene.stage.burn("Cy", scene.t + 0.3)
    assert (scene.watch().verdicts, scene.flips) == ([("Cy", "bad")], ["7H", "4S"])
    assert [payment.player for payment in scene.of(Payment)] == ["Cy"]


def test_a_feint_and_squaring_the_pile_are_no_slaps():
    scene = no_combination().fidget(fidgets.feint, "Cy").watch().fidget(fidgets.square, "Ann")
    assert (scene.watch().verdicts, scene.flips) == ([], ["7H", "4S"])


def test_squaring_the_pile_briskly_again_and_again_is_never_fined():
    scene = no_combination(habits=Habits(brisk=1))
    for player in THREE:
        scene.watch().fidget(fidgets.square, player)
    assert "bad" not in dict(scene.watch().verdicts).values()
    assert scene.flips == ["7H", "4S"]


def test_a_slap_that_splays_the_pile_makes_no_flip_of_the_cards_that_show():
    scene = no_combination(habits=Habits(splay=0.3)).flip("Cy", "9D").flip("Ann", "2C").slap("Bob")
    scene.stage.jolt(scene.slapped)
    assert (scene.lift("Bob").watch(1.2).flips, scene.verdicts) == (["7H", "4S", "9D", "2C"], [("Bob", "bad")])


@pytest.mark.parametrize("manner", range(3))
def test_a_penalty_that_goes_under_face_up_is_no_flip(manner):
    scene = no_combination().slap("Cy").lift("Cy")
    scene.stage.rng = Rng(manner)
    scene.t = scene.stage.burn("Cy", scene.t + 0.5, "9D")
    assert (scene.watch().verdicts, scene.flips) == ([("Cy", "bad")], ["7H", "4S"])


def test_a_slap_that_is_not_worth_the_risk_of_a_wrong_fine_is_ignored_aloud(monkeypatch):
    monkeypatch.setattr(fines, "SURE_ENOUGH", 1)
    scene = no_combination().slap("Cy").lift("Cy").watch()
    assert scene.verdicts == [("Cy", "ignored")]
    assert [event.type for event in scene.history.events()][-2:] == ["slap", "unsure"]
    assert scene.history.state.counts == {"Ann": 17, "Bob": 16, "Cy": 17}


def test_a_good_slap_on_a_card_that_the_camera_missed_is_not_fined():
    scene = no_combination().watch(0).flip("Cy", "4D").slap("Ann", "Bob")
    scene.frame = round((scene.slapped - 0.05) * scene.film.camera.fps)
    scene.t = scene.stage.take("Ann", scene.lift("Bob").t)
    assert "bad" not in dict(scene.watch().verdicts).values()


def test_pushing_a_won_pile_to_its_winner_is_no_slap():
    scene = Scene(THREE).flip("Ann", "JH").flip("Bob", "4S")
    scene.t = scene.stage.take("Cy", scene.stage.reach("Cy", scene.t, Purpose.PUSH), towards="Ann")
    assert scene.watch().verdicts == []
    assert scene.history.state.counts == {"Ann": 19, "Bob": 16, "Cy": 17}


@pytest.mark.parametrize(("rule", "called"), [("warn", ["Cy"]), ("off", [])])
def test_hovering_is_called_where_the_rules_care(rule, called):
    scene = no_combination(hover=rule)
    scene.fidget(fidgets.hover, "Cy", 1.8)
    assert [hover.player for hover in scene.watch().of(Hover)] == called
    assert not scene.verdicts


def test_a_picture_that_ends_with_a_slap_and_a_card_both_undecided_gives_both(monkeypatch):
    scene = Scene(THREE).flip("Ann", "7H").watch(0)
    monkeypatch.setattr(costs, "LAST_CHANCE_FLIP", 1)  # the next card waits to be seen better
    scene.flip("Bob", "7S").slap("Cy", after=0.35)
    scene.t = scene.slapped
    assert (scene.watch(0.2).flips, scene.verdicts) == (["7H"], [])
    monkeypatch.undo()
    assert (scene.finish().flips, scene.verdicts) == (["7H", "7S"], [("Cy", "good")])


def test_nobody_is_fined_on_a_pile_that_only_the_referee_took_for_won():
    scene = Scene(THREE).flip("Ann", "JH").flip("Bob", "4S")  # the table read that 4 as a court, and plays on
    scene.flip("Cy", "9D").flip("Ann", "2C").slap("Bob").lift("Bob").watch()
    assert scene.verdicts == [("Bob", "ignored")]
