"""What a drill's answers come to, and what they teach."""

import pytest

from referee.rules.cards import parse_card
from referee.warm_up.answers import Answer, Outcome
from referee.warm_up.learning import learned_from
from referee.warm_up.steps import Act, Asked, Step
from referee.warm_up.verdict import Remedy, Skill, verdict_on
from referee.warm_up.witness import Dash, Laid, Reach
from referee.watch.adaptation import Example, WithTouch
from referee.watch.model import Odds
from referee.watch.questions import Purpose, Question

PLAYERS = ("Ann", "Bob")


def arm(player, sure=0.99):
    odds = {name: sure if name == player else 1 - sure for name in PLAYERS}
    return Reach(odds, {name: Example(0.1 if name == player else 3, 0.2, (), False) for name in PLAYERS})


def flips(player, read=3):
    laid = tuple(Laid(t, parse_card("7H"), True, arm(player)) for t in range(read))
    return Answer(Asked(Step(Act.FLIP, player), 0, 1), Outcome.RIGHT if read == 3 else Outcome.WRONG, laid, 3)


def hand(act, player, slap, by=None, sure=0.99):
    outcome = Outcome.RIGHT if (slap > 0.5) == (act is Act.SLAP) else Outcome.WRONG
    return Answer(Asked(Step(act, player), 0, 1), outcome, dash=Dash(0, slap, slap, False, arm(by or player, sure)))


def drill(read=(3, 3), slaps=(0.99,) * 4, fakes=(0.01, 0.01), sure=0.99):
    return [
        *map(flips, PLAYERS, read),
        *(hand(Act.SLAP, PLAYERS[n % 2], each, sure=sure) for n, each in enumerate(slaps)),
        *(hand(Act.FAKE, PLAYERS[n % 2], each, sure=sure) for n, each in enumerate(fakes)),
    ]


@pytest.mark.parametrize(
    ("answers", "picture", "failed", "remedy"),
    [
        (drill(), (), (), None),
        (drill(), (Remedy.LIGHT,), (), None),
        (drill(read=(2, 3)), (), (), None),
        (drill(read=(2, 3)), (Remedy.GLARE,), (Skill.CARDS,), Remedy.GLARE),
        (drill(read=(1, 2)), (), (Skill.CARDS,), Remedy.TEACH),
        (drill(slaps=(0.1, 0.1, 0.9, 0.1)), (Remedy.NEARER, Remedy.RAISE), (Skill.SLAPS,), Remedy.RAISE),
        (drill(sure=0.6), (Remedy.SEATS,), (Skill.ARMS,), Remedy.SEATS),
        (drill(fakes=(0.7, 0.01, 0.01)), (), (), None),
        (drill(fakes=(0.7, 0.7, 0.01)), (), (Skill.FAKES,), Remedy.LAMP),
        (drill(fakes=(0.99, 0.01, 0.01)), (), (Skill.FAKES,), Remedy.LAMP),
    ],
)
def test_a_shortfall_has_one_remedy_and_a_poor_picture_alone_is_none(answers, picture, failed, remedy):
    verdict = verdict_on(answers, picture)
    assert (verdict.failed, verdict.remedy, verdict.passed) == (failed, remedy, not failed)


def test_a_drill_that_nobody_did_neither_passes_nor_fails():
    verdict = verdict_on([Answer(Asked(Step(act, "Ann"), 0, 1), Outcome.SKIPPED) for act in Act], [Remedy.LIGHT])
    assert (verdict.passed, verdict.failed, str(verdict.tally)) == (False, (), "")


def learned(answers):
    return learned_from(answers, verdict_on(answers, ()))


def test_an_answer_for_another_player_teaches_nothing():
    taught = learned([*drill(), hand(Act.SLAP, "Ann", 0.99, by="Bob")])
    assert taught == learned(drill())
    assert {name: {each.way for each in own} for name, own in taught.arms.items()} == {"Ann": {0.1}, "Bob": {0.1}}


@pytest.mark.parametrize(
    "joke",
    [
        [*drill(slaps=()), *(hand(Act.SLAP, "Ann", 0.99, by="Bob") for _ in range(6))],
        drill(slaps=(0.01,) * 4, fakes=(0.99, 0.99)),
    ],
)
def test_a_joke_teaches_nothing(joke):
    assert (learned(joke).arms, learned(joke).touch) == ({}, 0)


def test_faint_slaps_raise_the_odds_of_a_slap_and_bold_fakes_lower_them():
    assert learned(drill(slaps=(0.6,) * 4, fakes=(0.001, 0.001))).touch > 0.5
    assert learned(drill(fakes=(0.45, 0.45))).touch < -0.3
    assert learned(drill(slaps=(0.6, 0.6, 0.6, 0.2), fakes=(0.3, 0.001))).touch == 0


@pytest.mark.parametrize(("touch", "legal", "slap"), [(1, True, 0.731), (1, False, 0.5), (-1, False, 0.269)])
def test_a_tables_touch_never_brings_a_fine_nearer(touch, legal, slap):
    class EvenOdds:
        def weigh(self, question, features, subject):
            return Odds(question, features, {Purpose.SLAP: 0.5, Purpose.PASS: 0.5})

    odds = WithTouch(EvenOdds(), touch).weigh(Question.PURPOSE, {"game: slap is legal": legal}, None)
    assert odds.of[Purpose.SLAP] == pytest.approx(slap, abs=0.001)
