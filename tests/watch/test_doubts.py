"""The states of the pile in which the watch says that it can't vouch for a bad slap."""

from dataclasses import replace

import pytest

from referee.rules.history import History
from referee.rules.plays import DoubtReason, Scramble
from tests.acting import Scene


def forget_the_first_card(scene):
    scene.history = History(scene.history.dealt, [step.play for step in scene.history.steps[1:]])


def hide_the_top_card(scene):
    top = scene.pipeline.scene.pile.top
    top.clearest = replace(top.clearest, hidden=0.4, fits=100)  # so that no later sighting passes for a clearer one


@pytest.mark.parametrize(
    ("mishap", "doubts", "verdict"),
    [
        (lambda scene: None, (), "bad"),
        (forget_the_first_card, (DoubtReason.CARDS_LEFT,), "ignored"),
        (hide_the_top_card, (DoubtReason.COVERED_CARD,), "ignored"),
    ],
)
def test_a_slap_is_fined_only_on_a_pile_that_the_watch_can_vouch_for(mishap, doubts, verdict):
    scene = Scene().flip("Ann", "7H").flip("Bob", "4S").flip("Ann", "9D", wait=0.3).watch(0)
    mishap(scene)
    scene.slap("Bob", after=0.6).lift("Bob").watch(1)
    assert (scene.of(Scramble)[0].hands[0].doubts, scene.verdicts) == (doubts, [("Bob", verdict)])
