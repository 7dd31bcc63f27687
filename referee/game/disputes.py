"""Where the table did not do as it was told, in words that stand beside the ruling."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.game.piles import Outcome
from referee.game.statistics import Statistics
from referee.rules.events import Slap
from referee.rules.head_starts import foremost
from referee.rules.plays import Play, Scramble
from referee.rules.wording import cards_in_words, ruling


@dataclass(frozen=True)
class Dispute:
    seconds: float  # of play
    text: str  # the ruling
    note: str | None  # what the table did, where the ruling does not say so
    slap: Slap  # the first hand that it is about


def disputes(statistics: Statistics) -> dict[str, list[Dispute]]:
    """For a game's summary, by heading. A heading with nothing under it is left out."""

    def dispute(slaps: Sequence[Slap], note: str | None = None) -> Dispute:
        return Dispute(statistics.into_play(slaps[0].t or 0), ruling(slaps), note, foremost(slaps))

    grabs = [dispute(pile.slaps, taken(pile, cards_in_words(pile.won.cards))) for pile in statistics.grabs]
    waived = [dispute([slap]) for slap in statistics.waived]
    parts = {"Piles taken against a ruling": grabs, "Fines cancelled or never paid": waived}
    return {heading: part for heading, part in parts.items() if part}


def table_did(play: Play, pile: Outcome | None) -> str | None:
    """What the table did after a slap, where the slap's ruling does not say so."""
    if not isinstance(play, Scramble):
        return None
    if play.played_on:
        return "Play went on"
    if play.seen_first:
        return f"The camera had {play.seen_first} first, but {play.hands[0].player} took the pile"
    if pile and pile.taken_by:
        return taken(pile)
    return f"{pile.kept.player} took the pile" if pile and not pile.slaps else None


def taken(pile: Outcome, what: str = "the pile") -> str:
    took = f"{pile.taken_by} took {what}"
    if pile.handed_back:
        return f"{took}, and {pile.won.player} got the pile back"
    return took if pile.kept.player == pile.taken_by else f"{took}, and {pile.kept.player} got the pile in the end"
