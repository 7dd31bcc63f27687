"""What a replay says of a race in which one hand had more of a head start than another."""

from collections.abc import Sequence
from dataclasses import replace

from referee.replay.story import Story
from referee.rules.events import Slap, Verdict
from referee.rules.head_starts import racers_in, tied_by_head_start, won_by_head_start
from referee.rules.margins import margin_between
from referee.rules.plays import Scramble


def with_head_starts(story: Story, scramble: Scramble, slaps: Sequence[Slap]) -> Story:
    """The story keeps its headline. The hand underneath is marked as such, whoever has won."""
    racers = racers_in(slaps)
    first, *later = (slap for slap in slaps if slap.player in racers)
    winner, level = next((slap for slap in slaps if slap.verdict == Verdict.GOOD), None), tied_by_head_start(slaps)
    overtaking = winner or level
    story = replace(
        story,
        underneath=first.player if first is slaps[0] and not scramble.too_close else None,
        overtaking=overtaking.player if overtaking and overtaking is not slaps[0] else None,
    )
    if scramble.given_to:
        return story
    if level:
        return replace(story, reason=f"{_head_start(level)} makes it too close to call")
    if winner and won_by_head_start(slaps):
        gap = margin_between(first, winner)
        landed = f"{gap} after" if gap.clear else "with" if scramble.too_close else "just after"
        reason = f"{winner.player} landed {landed} {first.player}, but has a head start of {winner.head_start_ms} ms"
        return replace(story, reason=reason)
    chasing = (slap for slap in later if racers[slap.player] > racers[first.player])
    if winner is first and (beaten := next(chasing, None)):
        gap = margin_between(first, beaten)
        return replace(story, reason=f"{_head_start(beaten)} was not enough: {first.player} was {gap} ahead")
    return story


def _head_start(slap: Slap) -> str:
    return f"{slap.player}'s {slap.head_start_ms} ms head start"
