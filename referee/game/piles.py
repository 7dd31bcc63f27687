"""What became of each pile: who was ruled to have won it, and who has it. Neither fact overwrites the other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.game.ledger import Numbered
from referee.rules.events import Objection, PileWon, Slap, Verdict
from referee.rules.head_starts import as_counted, racers_in
from referee.rules.plays import Scramble

SURE_FIRST, BEYOND_DOUBT = 0.95, 0.99
"""From these probabilities that the first hand was that player's, a table that acts otherwise is taken to be wrong.

The first is for a taker whose own hand was seen to land later. Otherwise the camera may have taken it for another's.
"""
UNCROWDED = 4
"""With more players than this, neighbours' arms are mistaken for each other, so the second holds for every taker."""
QUICKEST_REACTION = 0.17
"""Nobody answers what they see in fewer seconds, so a hand that comes sooner was on its way before the card."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """One pile."""

    place: int  # of the play that won it, among those given
    won: PileWon  # the first word
    kept: PileWon  # the last word
    taken_by: str | None = None  # who took it against that ruling, also if they handed it back
    sure: bool = True  # whether the referee stands by its ruling
    objected: bool = False
    slaps: tuple[Slap, ...] = ()  # the hands of the scramble, if a scramble won it outright

    @property
    def grabbed(self) -> bool:
        """Whether it was taken against a ruling that the referee stands by."""
        return self.taken_by is not None and self.sure

    @property
    def handed_back(self) -> bool:
        return self.taken_by is not None and self.kept.player == self.won.player

    @property
    def disowned(self) -> bool:
        """Whether the table went against a ruling that may have been wrong, so that nobody gets credit for the slap."""
        return self.kept.player != self.won.player and not self.sure


def sure_of_first(scramble: Scramble, least: float = SURE_FIRST) -> bool:
    """A scramble with no probability is a person's word."""
    sure = scramble.sure if scramble.sure_first is None else scramble.sure_first
    return not scramble.too_close and (sure is None or sure >= least)


def stands_against(scramble: Scramble, taker: str, players: int) -> bool:
    """Whether the referee stands by its first hand, although the table lets this player have the pile."""
    beaten = players <= UNCROWDED and any(hand.player == taker for hand in scramble.hands)
    return sure_of_first(scramble, SURE_FIRST if beaten else BEYOND_DOUBT)


def outcomes(plays: Sequence[Numbered]) -> list[Outcome]:
    piles: list[Outcome] = []
    for place, each in enumerate(plays):
        for event in each.events:
            if isinstance(event, PileWon) and not (event.taken_from and piles):
                piles.append(_as_won(place, each, event))
            elif isinstance(event, PileWon):
                piles[-1] = _as_taken(piles[-1], plays[piles[-1].place], event)
            elif isinstance(event, Objection) and piles:
                piles[-1] = replace(piles[-1], objected=True)
    return piles


def _as_won(place: int, play: Numbered, won: PileWon) -> Outcome:
    slaps = tuple(event for event in play.events if isinstance(event, Slap))
    scramble = play.play if isinstance(play.play, Scramble) and won.reason == "slap" and not won.forfeited_by else None
    if scramble and scramble.seen_first:
        return Outcome(place, replace(won, player=scramble.seen_first), won, won.player, sure=False, slaps=slaps)
    return Outcome(
        place, won, won, sure=bool(scramble and sure_of_first(as_counted(scramble, racers_in(slaps)))), slaps=slaps
    )


def _as_taken(pile: Outcome, won_by: Numbered, taken: PileWon) -> Outcome:
    taker, scramble = pile.taken_by or taken.player, won_by.play
    race = as_counted(scramble, racers_in(pile.slaps)) if isinstance(scramble, Scramble) else None
    stands = race is not None and stands_against(race, taker, len(won_by.after.players))
    return replace(pile, kept=taken, taken_by=taker, sure=pile.sure and stands)


def reactions(play: Numbered, pile: Outcome | None) -> dict[str, float]:
    """Of the hands that raced for this pile, if a camera saw the card and each of them land, and whose each was."""
    if not isinstance(play.play, Scramble) or play.play.estimated or (pile and pile.disowned):
        return {}
    timed = [Verdict.GOOD, Verdict.LATE]
    if not play.play.too_close:  # Hands that only a head start has brought level were told apart.
        timed.append(Verdict.TOO_CLOSE)
    raced = (event for event in play.events if isinstance(event, Slap) and event.verdict in timed)
    times = {slap.player: slap.reaction for slap in raced if slap.reaction is not None}
    return times if min(times.values(), default=0) >= QUICKEST_REACTION else {}  # or the card may have been seen late


def outcome_at(plays: Sequence[Numbered], place: int) -> Outcome | None:
    """Of the pile that this scramble won, or that it left for the table to settle before the next flip."""
    stop, open_question = place + 1, bool(plays[place].after.pile.claimants)
    while stop < len(plays) and open_question and not _won_in(plays[stop - 1]):
        open_question, stop = bool(plays[stop].after.pile.claimants), stop + 1
    if not _won_in(plays[stop - 1]):
        return None
    while stop < len(plays) and not _won_in(plays[stop]):
        stop += 1
    outcome = outcomes(plays[place:stop])[0]
    return replace(outcome, place=place + outcome.place)


def _won_in(play: Numbered) -> bool:
    return any(isinstance(event, PileWon) and not event.taken_from for event in play.events)
