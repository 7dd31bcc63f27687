"""Plays, rulings and times in a few words, for corrections and lists."""

from collections.abc import Sequence
from typing import assert_never

from referee.rules import plays
from referee.rules.events import Slap, Verdict
from referee.rules.head_starts import tied_by_head_start, won_by_head_start
from referee.rules.margins import winners_margin
from referee.rules.spelling import capital

WAIVED = {"cancelled": "cancelled", "unpaid": "not paid"}


def describe(play: plays.Play) -> str:
    match play:
        case plays.Flip(card, player):
            return f"{player}'s flip of {card}" if player else f"the flip of {card}"
        case plays.Scramble(hands):
            names = " and ".join(hand.player for hand in hands)
            return f"the slap by {names}" if names else "the slap"
        case plays.Pickup():
            return "the pickup"
        case plays.Protest(player, taken_by):
            return f"the objection to {taken_by} taking {player}'s pile"
        case plays.HandBack():
            return "the handing back of the pile"
        case plays.Hover(player):
            return f"{player}'s hovering" if player else "the hovering"
        case plays.Foul(player):
            return f"{player}'s foul"
        case plays.Doubt(about):
            return f"the doubt about {about}"
        case plays.Leave(player):
            return f"{player}'s leaving"
        case plays.Join(player):
            return f"{player}'s joining"
        case plays.TakeOver(player, leaver):
            return f"{player}'s taking over from {leaver}"
        case plays.SetTurn(player):
            return f"the turn given to {player}"
        case plays.SetCount(player, cards):
            return f"{player}'s count of {cards}"
        case plays.TimeUp() | plays.End():
            return "the end of the game"
        case _:
            assert_never(play)


def hands_ruled(verdict: Verdict, slaps: Sequence[Slap]) -> str:
    return " and ".join(slap.player for slap in slaps if slap.verdict == verdict)


def ruling(slaps: Sequence[Slap]) -> str:
    """The ruling on one scramble."""
    if not slaps:
        return ""
    combo, margin = capital(slaps[0].spoken), winners_margin(slaps)
    if not slaps[0].player:
        verdicts = {Verdict.GOOD: f"{combo}: a good slap", Verdict.BAD: "A bad slap"}
        return verdicts.get(slaps[0].verdict, "A slap that was not judged")
    if winner := hands_ruled(Verdict.GOOD, slaps):
        beaten = hands_ruled(Verdict.LATE, slaps)
        by = "" if margin is None else f" by {margin}" if margin.clear else ", hand underneath"
        if later := won_by_head_start(slaps):
            by = f" with a head start of {later.head_start_ms} ms"
        return f"{combo}: {winner} beats {beaten}{by}" if beaten else f"{combo}: {winner}"
    if tied := hands_ruled(Verdict.TOO_CLOSE, slaps):
        level = tied_by_head_start(slaps)
        return f"{combo}: too close between {tied}" + (f", with {level.player}'s head start" if level else "")
    if fined := hands_ruled(Verdict.BAD, slaps):
        return f"Bad slap by {fined}{_waived([slap for slap in slaps if slap.verdict == Verdict.BAD])}"
    if any(slap.in_challenge for slap in slaps):
        return f"No slaps in a challenge: {hands_ruled(Verdict.IGNORED, slaps)}"
    return f"No ruling on {hands_ruled(Verdict.IGNORED, slaps)}"


def _waived(bad: Sequence[Slap]) -> str:
    """Which of the fines for these slaps were cancelled or never paid."""
    whose = {slap.player: f"{slap.player}'s fine" if bad[1:] else "fine" for slap in bad}
    notes = [f"{whose[slap.player]} {WAIVED[slap.fine]}" for slap in bad if slap.fine]
    return f" ({', '.join(notes)})" if notes else ""


def cards_in_words(number: int) -> str:
    return f"{number} card{'s' * (number != 1)}"


def minutes(seconds: float) -> str:
    return "{}:{:02d}".format(*divmod(int(seconds), 60))
