"""Who is fined for what a camera saw, and the reason when nobody is."""

import pytest

from referee.game.fines import decide
from referee.game.progress import Game
from referee.rules.cards import parse_card
from referee.rules.events import Fouled, Penalty, Unsure
from referee.rules.house import HouseRules
from referee.rules.plays import Completion, DoubtReason, Flip, Hover, Landing, Scramble, SlapOdds

CLEAR, UNCLEAR = SlapOdds(0.99, 0.99, 0.99), SlapOdds(0.7, 0.99, 0.99)


@pytest.fixture
def game(tmp_path):
    with Game.start(tmp_path, ["Ann", "Bob", "Cy"], HouseRules(hover="penalty")) as game:
        game.report(Flip(parse_card("7H"), "Ann", 1, 0.99))
        yield game


def slap(game, *hands, top_card=0.99):
    game.report(Flip(parse_card("4C"), "Bob", 2, top_card))
    game.report(Scramble(hands, sure=0.9))


def of(game, kind):
    return [event for each in game.plays() for event in each.events if isinstance(event, kind)]


def outcome(game):
    return [event.player for event in of(game, Penalty)], [event.about for event in of(game, Unsure)]


def test_only_the_clear_hands_are_fined_and_the_others_get_no_verdict(game):
    slap(game, Landing("Ann", 2.4, UNCLEAR, (DoubtReason.STRANGER,)), Landing("Cy", 2.5, CLEAR))
    assert outcome(game) == (["Cy"], [])
    assert game.plays()[-1].play.hands == (Landing("Cy", 2.5),)


@pytest.mark.parametrize(
    ("hand", "top_card", "why"),
    [
        (Landing("Cy", 2.5, UNCLEAR), 0.99, "the hand may not have slapped"),
        (Landing("Cy", 2.5, SlapOdds(0.99, 0.6, 0.9)), 0.99, "whose hand it was is not clear"),
        (Landing("Cy", 2.5, SlapOdds(0.99, 0.99, 0.9)), 0.99, "the cards under it may have made a combination"),
        (Landing("Cy", 2.5, CLEAR), 0.7, "a card that could decide it was not seen well"),
        (Landing("Cy", 3.5, CLEAR), 0.99, "the hand came too long after the last card"),
        *((Landing("Cy", 2.5, CLEAR, (reason,)), 0.99, reason.value) for reason in DoubtReason),
    ],
)
def test_a_fine_is_withheld_with_its_reason_which_a_resumed_game_still_has(game, hand, top_card, why):
    slap(game, hand, top_card=top_card)
    assert outcome(game) == ([], [f"the slap: {why}"])
    game.close()
    with Game.resume(game.folder) as resumed:
        assert outcome(resumed) == ([], [f"the slap: {why}"])


def test_a_slower_hand_that_is_unclear_changes_nothing(game):
    first = Landing("Cy", 2.5, CLEAR)
    slap(game, first)
    version = game.version
    game.report(Completion(2.5, Scramble((first, Landing("Ann", 2.7, UNCLEAR)), sure=0.9)))
    assert (outcome(game), game.version) == ((["Cy"], []), version)


@pytest.mark.parametrize(("top_card", "fined"), [(0.99, ["Cy", "Ann"]), (0.5, [])])
def test_a_slower_hand_that_is_clear_fares_as_the_first_did_and_nothing_is_taken_back(game, top_card, fined):
    first, told = Landing("Cy", 2.5, CLEAR), []
    game.listen(lambda news: told.extend(news.events))
    slap(game, first, top_card=top_card)
    game.report(Completion(2.5, Scramble((first, Landing("Ann", 2.7, CLEAR)), sure=0.9)))
    assert outcome(game)[0] == [event.player for event in told if isinstance(event, Penalty)] == fined
    assert "correction" not in [event.type for event in told]


@pytest.mark.parametrize(("doubts", "fouled"), [((), ["Cy"]), ((DoubtReason.BLIND_SPELL,), [])])
def test_a_hover_in_doubt_is_not_called(game, doubts, fouled):
    game.report(Hover("Cy", 1.5, 0.9, doubts))
    assert [event.player for event in of(game, Fouled)] == fouled


def test_hindsight_fines_nobody():
    ruled = decide(Scramble((Landing("Cy", 2.5, CLEAR),)), hindsight=True)
    assert (ruled.doubtful, ruled.why) == (True, "it only looks bad in hindsight")
