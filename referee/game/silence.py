"""What the game makes of a table that has stopped playing. It may be eating, so the silence itself proves nothing."""

from collections import deque
from statistics import median

from referee.game.news import News
from referee.game.reconciling.ending import Ending
from referee.rules.ending import last_with_cards
from referee.rules.events import Flipped, PileWon, Unsure
from referee.rules.state import State

ASK_SECONDS = 5.0
"""The next pile is nearly always led by then."""
LATEST_SECONDS = 20.0
LEADS_TIMED, SLOW_LEADS = 5, 2.0
"""A table that is slower is asked after so many times its usual wait for a lead, by its last few."""
WORTH_ASKING = 12.0
"""The greatest cost of an ending that is asked about, or that a new deal bears out."""
EVIDENT, PLAIN = 6.0, 1.0
"""The same for one that only a film's end bears out: after a silence, and at once."""


class Silence:
    """The time since the last play, and what has been asked and answered since the last flip."""

    def __init__(self, state: State) -> None:
        self.seconds = 0.0
        """For which the camera has seen nobody play."""
        self._state = state
        self._leads = deque([0.0] * LEADS_TIMED, maxlen=LEADS_TIMED)
        self._asked: set[str] = set()  # aloud
        self._refused: set[str] = set()
        self._question: str | None = None

    @property
    def question(self) -> str | None:
        """The player who is being asked whether they have won."""
        state = self._state
        holders = (name for name, cards in state.counts.items() if cards == state.rules.deck_size and state.estimates)
        players = (self._question, *holders, last_with_cards(state))
        return next((name for name in players if name and name not in self._refused and not state.over), None)

    def note(self, news: News) -> None:
        """Takes all that the table is told. A card that lands answers the question."""
        for event in news.calls:
            if isinstance(event, Flipped):
                if len(news.state.pile.cards) == 1:
                    self._leads.append(self.seconds)
                self._asked, self._refused = set(), set()
            elif isinstance(event, PileWon):  # a no may have meant "not yet"
                self._asked, self._refused = self._asked - self._refused, set()
            elif isinstance(event, Unsure) and event.ask == "won" and event.player:
                self._asked.add(event.player)
        if news.state.position != self._state.position:
            self.seconds, self._question = 0.0, None
        self._state = news.state

    def refuse(self, *players: str) -> None:
        """They have not won, by the table's word."""
        self._refused.update(players)

    def likeliest(self, ending: Ending | None) -> Ending | None:
        """Of this ending and those after it, the first that is worth a question and has not been refused."""
        while ending and self._state.names[ending.winner] in self._refused:
            ending = ending.otherwise
        return ending if ending and ending.cost <= WORTH_ASKING else None

    @property
    def long(self) -> bool:
        """Whether a table that plays on would have done so by now."""
        return self.seconds > ASK_SECONDS

    def ask(self, ending: Ending | None) -> str | None:
        """Puts the question once it is due, or withdraws it. Returns the player who is now to be asked aloud."""
        if not ending or ending.conceded:
            self._question = None
        elif self._question or self.seconds >= min(LATEST_SECONDS, SLOW_LEADS * median(self._leads)):
            self._question = self._state.names[ending.winner]
        return None if self._question in self._asked else self._question

    def ends_with_the_picture(self, ending: Ending) -> bool:
        """A film may be cut off anywhere, so the cards themselves must show that the others have run out."""
        return ending.settled and not ending.conceded and ending.cost <= (EVIDENT if self.long else PLAIN)
