from types import SimpleNamespace

import pytest

from referee.game.news import News
from referee.rules.events import Corrected
from referee.rules.history import History
from referee.rules.house import HouseRules
from referee.rules.state import deal
from referee.rules.typed import judge_line
from tests.app.room import silent_announcer


class Table:
    def __init__(self):
        self.source = SimpleNamespace(newest=0.0, now=lambda: self.source.newest)
        self.announcer, self.events = silent_announcer(self.source, ["Ann", "Bob"]), []
        self.announcer.listen(self.events.append)
        self.history = History(deal(["Ann", "Bob"], HouseRules()))

    def play(self, line, t):
        self.source.newest = t
        events = tuple(judge_line(self.history, line))
        self.announcer.tell(News(events, events, self.history.state))

    def repair(self, plays, t):
        """The game becomes these plays, without a word."""
        self.source.newest = t
        self.history = History(self.history.dealt)
        for line in plays.split():
            judge_line(self.history, line)
        self.announcer.tell(News((Corrected("", quiet=True),), (), self.history.state))

    def said(self):
        self.announcer.finish()
        return [event for event in self.events if event["type"] == "say"]


def test_say_marks_the_call_that_was_cut_off():
    table = Table()
    table.play("KH", 1)
    table.play("4S", 1.25)
    assert table.said() == [
        {"type": "say", "text": "Three chances.", "t": 1, "decided": 1},
        {"type": "say", "text": "One.", "cut": {"text": "Three chances.", "t": 1.25}, "t": 1.25, "decided": 1.25},
    ]


@pytest.mark.parametrize(("truly", "cut"), [("7H 7D", False), ("7H 2S", True)])
def test_a_silent_correction_stops_only_a_call_that_it_makes_untrue(truly, cut):
    table = Table()
    table.play("7H", 1)
    table.play("7S", 2)
    table.repair(truly, 2.1)
    assert table.announcer.last_call.cut is cut


@pytest.mark.parametrize(("truly", "last"), [("JH 4D", "Ann!"), ("QH 4S", "One."), ("9H 4S", "One.")])
def test_a_winner_is_not_named_after_a_silent_correction_has_taken_the_pile_away(truly, last):
    table = Table()
    table.play("JH", 1)
    table.play("4S", 2)
    table.repair(truly, 2.1)
    assert table.said()[-1]["text"] == last


def test_the_first_flip_does_not_silence_the_news_of_a_new_game():
    table = Table()
    table.announcer.new_game()
    table.play("7H", 0.1)
    assert (table.announcer.last_call.call.text, table.announcer.last_call.cut) == ("New game.", False)


def test_a_challenge_that_went_on_unseen_is_not_counted_and_the_next_one_is():
    table = Table()
    table.play("KH", 1)
    table.announcer.lose_track(True)
    table.play("4S", 4)
    table.announcer.lose_track(False)
    for t, card in enumerate(["8D", "JC", "5H"], 3):
        table.play(card, 2 * t)
    assert [call["text"] for call in table.said()] == ["Three chances.", "One chance.", "One.", "Bob!"]


def test_a_winner_who_waits_for_a_slap_is_not_named_if_the_slap_may_have_gone_unseen():
    table = Table()
    for t, card in enumerate(["QH", "7D", "7S"]):
        table.play(card, 2 * t)
    table.announcer.lose_track(True)
    table.play("pickup", 6)
    assert [call["text"] for call in table.said()] == ["Two chances.", "One.", "Double!"]
