"""Head starts. In a race for a legal slap, such a player's hand counts as landing so much sooner.

A scramble always holds what was seen. Whoever needs to know who has won it asks `as_counted`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from referee.rules.events import Slap, Verdict
from referee.rules.plays import Landing, Scramble

MOST_MS = 500
"""A scramble lasts 0.6 s, so every hand that can win with this head start lands in time to be seen in it."""
CLEAR_LEAD = 1.28
"""Standard deviations of a margin from which the order is right nine times in ten, as it must be to name a winner."""

HeadStarts = Mapping[str, int]
"""Milliseconds, by player."""


def as_counted(seen: Scramble, racers: HeadStarts) -> Scramble:
    """The scramble with the winner's hand first, and with `too_close` as it holds after the head starts.

    `racers` has everybody who may slap, with 0 for no head start. Hands that no camera timed keep their order.
    """
    hands = [hand for hand in seen.hands if hand.player in racers]
    if seen.given_to in {hand.player for hand in hands}:
        hands.sort(key=lambda hand: hand.player != seen.given_to)
        return replace(seen, hands=tuple(hands), too_close=(), more_fingers=None)
    if not head_starts_count(seen, racers):
        return seen

    def counted(hand: Landing) -> float:
        return round((hand.t or 0) - racers[hand.player] / 1000, 6)

    winner, *others = sorted(hands, key=counted)

    def level(other: Landing) -> bool:
        extra = racers[winner.player] - racers[other.player]
        by_the_clock = counted(other) - counted(winner) <= CLEAR_LEAD * (seen.uncertainty or 0)
        if winner is hands[0] and extra >= 0:  # How the hands lie tells their order better than the clock does.
            return {winner.player, other.player} <= {*seen.too_close} and (by_the_clock or not extra)
        return by_the_clock

    rivals = [hand.player for hand in others if hand.player != winner.player and level(hand)]
    tied = (winner.player, *rivals) if rivals else ()
    as_seen = {*tied} == {*seen.too_close} and len({racers[name] for name in tied}) == 1
    return replace(seen, hands=(winner, *others), too_close=tied, more_fingers=seen.more_fingers if as_seen else None)


def head_starts_count(seen: Scramble, racers: HeadStarts) -> bool:
    """Whether a camera timed these hands, and one of them has more of a head start than another."""
    timed = not (seen.estimated or seen.untimed) and all(hand.t is not None for hand in seen.hands)
    return timed and len({racers[hand.player] for hand in seen.hands if hand.player in racers}) > 1


def racers_in(slaps: Sequence[Slap]) -> dict[str, int]:
    """Those who raced for a legal slap, in the order in which they landed, each with their head start."""
    raced = (Verdict.GOOD, Verdict.LATE, Verdict.TOO_CLOSE)
    return {slap.player: slap.head_start_ms or 0 for slap in slaps if slap.verdict in raced}


def is_uneven(slaps: Sequence[Slap]) -> bool:
    """Whether one hand of this race had more of a head start than another."""
    return len({*racers_in(slaps).values()}) > 1


def foremost(slaps: Sequence[Slap]) -> Slap:
    """The first hand that was not beaten, whose verdict stands for the whole scramble."""
    return next(slap for slap in slaps if slap.verdict != Verdict.LATE)


def won_by_head_start(slaps: Sequence[Slap]) -> Slap | None:
    """The good slap, if it beat an earlier hand that had less of a head start."""
    racers = racers_in(slaps)
    winner = next((slap for slap in slaps if slap.verdict == Verdict.GOOD), None)
    return winner if winner and racers[winner.player] > next(iter(racers.values())) else None


def tied_by_head_start(slaps: Sequence[Slap]) -> Slap | None:
    """Of the hands that are too close to call, the one with the longest head start, if theirs differ."""
    tied = [slap for slap in slaps if slap.verdict == Verdict.TOO_CLOSE]
    return max(tied, key=lambda slap: slap.head_start_ms or 0) if is_uneven(tied) else None
