"""A game with a leader and a voice, on a clock that the test moves."""

from datetime import UTC, datetime
from pathlib import Path

from referee.coaching.coach import Coach
from referee.game.ledger import Ledger
from referee.game.progress import Game, NoRecord
from referee.game.record.entries import Deal
from referee.rules.cards import parse_card
from referee.rules.events import Corrected
from referee.rules.house import HouseRules
from referee.rules.plays import Flip, Landing, Pickup, Scramble
from referee.voice.output import Output
from referee.voice.prompter import Prompting
from referee.voice.voice import Voice

TICK = 0.1


class Led:
    """Each method that plays gives what is said from then on, for as long as it waits."""

    def __init__(self, players=("Ann", "Bob"), leader=Coach, head_starts=None, **rules):
        dealt = Deal(datetime.now(UTC), players, HouseRules(**rules), head_starts_ms=head_starts)
        self.game = Game(Ledger(dealt), NoRecord(), Path())
        self.leader, self.said, self.t, self.sees = leader(self.game), [], 0.0, True
        self.voice = Voice(self.leader.caller, Output(8000))
        self.prompter = Prompting(self.voice, self.said.extend)
        self._told = 0
        self.game.listen(self._tell)

    def _tell(self, news):
        corrected = news.state if any(isinstance(event, Corrected) for event in news.events) else None
        self.said += self.voice.hear(news.calls, self.t, corrected)

    def wait(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.leader.lead(self.prompter, self.t, sees=self.sees)
            self.t += TICK
            self.game.tick(self.t)
        fresh, self._told = self.said[self._told :], len(self.said)
        return [each.text for each in fresh]

    def see(self, report, wait=8):
        self.game.report(report)
        return self.wait(wait)

    def flip(self, cards, wait=8, player=None, gap=1):
        """Only what follows the last card is given."""
        *first, last = map(parse_card, cards.split())
        for card in first:
            self.see(Flip(card, None, self.t), gap)
        return self.see(Flip(last, player, self.t), wait)

    def slap(self, *players, wait=14, **how):
        return self.see(Scramble(tuple(Landing(name, self.t) for name in players or ("",)), **how), wait)

    def take(self, wait=3):
        return self.see(Pickup(None, self.t), wait)

    def correct(self, correction, wait=8):
        self.game.correct(correction)
        return self.wait(wait)
