"""A camera's report, with what else was known when it came."""

from dataclasses import dataclass, field

from referee.rules.events import Slap, Verdict
from referee.rules.game import step
from referee.rules.house import HouseRules
from referee.rules.plays import Doubt, Flip, Hover, Payment, Pickup, Protest, Scramble
from referee.rules.state import State

Seen = Flip | Scramble | Pickup | Hover | Payment | Doubt

PAYING_SECONDS = 3.0
"""Play stops for at least this long when a penalty is paid, and seldom does when none is."""
CARD_SECONDS = 1.5
"""It stops this much longer for each card of a further penalty."""
SURELY_READ = 0.9
"""From this probability, a card stays on the pile under its name, however ill it fits what the table does next."""


def read_surely(flip: Flip) -> bool:
    return flip.card.rank is not None and (flip.sure or 0) >= SURELY_READ


@dataclass(slots=True)
class Evidence:
    report: Seen
    t: float
    gap: float  # seconds since the last flip, slap or pickup
    pace: float  # seconds between two flips, as this table plays
    lead: float  # the same from a pickup to the next flip
    hidden: bool  # the camera could not see for some of the gap
    opening: bool  # nobody has flipped since the game began, or was resumed
    expected: str  # whose turn the camera was told that it was
    exact: bool = True  # whether the counts were exact then
    slappable: bool = False  # whether the pile had a combination, as it was told then
    counted: Scramble | None = None  # a scramble as it is ruled, after any head starts
    hands: tuple[str, ...] = ()  # its players who may slap, in that order
    fined: tuple[str, ...] = ()  # those of them who were fined when the slap was first called
    paid: set[str] = field(default_factory=set)  # those of them who were seen to pay
    stoppage: float | None = None  # seconds from a scramble to the next play
    protest: Protest | None = None  # the objection that the referee made on hearing this report

    def meet(self, state: State, first_word: bool) -> None:
        """Notes how the report stands to the game before it."""
        self.exact, self.slappable = not state.estimates, bool(state.pile.combos)
        if isinstance(self.report, Scramble):
            won = state.owed_to is not None and not state.rules.slap_owed
            free = {state.owed_to} if won else {each.name for each in state.players if state.may_slap(each)}
            self.counted = state.as_counted(self.report)
            self.hands = tuple(dict.fromkeys(hand.player for hand in self.counted.hands if hand.player in free))
            if first_word and not self.slappable:
                slaps = (event for event in step(state, self.report)[1] if isinstance(event, Slap))
                self.fined = tuple(slap.player for slap in slaps if slap.verdict == Verdict.BAD)

    def payers(self, rules: HouseRules) -> set[str]:
        """Who most likely paid. A camera misses many payments, so those that the stoppage had time for count too."""
        if rules.penalty_to == "each":  # a camera sees no penalty that goes to the other players
            return set(self.fined)
        payers = set(self.paid)
        for name in self.fined:
            if self.stoppage is None or self.stoppage >= PAYING_SECONDS + CARD_SECONDS * rules.penalty * len(payers):
                payers.add(name)
        return payers
