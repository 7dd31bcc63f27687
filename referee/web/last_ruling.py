"""The last ruling, which stays on the scoreboard while play goes on."""

from collections.abc import Sequence
from typing import Any

from referee.game.ledger import Numbered
from referee.rules.events import ChallengeWon, Event, Flipped, Fouled, PileWon, Slap, Verdict
from referee.rules.wording import ruling

LOOKS = {Verdict.GOOD: "good", Verdict.TOO_CLOSE: "doubt", Verdict.BAD: "bad"}
FOULS = {"hover": "Hovering", "out_of_turn": "Out of turn"}


def last_ruling(plays: Sequence[Numbered]) -> dict[str, Any] | None:
    """A ruling is `fresh` until the next card is flipped."""
    fresh = True
    for each in reversed(plays):
        if found := _ruling_in(each.events):
            return found | {"fresh": fresh}
        fresh &= not any(isinstance(event, Flipped) for event in each.events)
    return None


def _ruling_in(events: Sequence[Event]) -> dict[str, Any] | None:
    slaps = [event for event in events if isinstance(event, Slap)]
    for verdict, look in LOOKS.items():
        if any(slap.verdict == verdict for slap in slaps):
            return {"text": ruling(slaps), "look": look}
    for event in reversed(events):
        match event:
            case Fouled(player, reason, warning):
                foul = FOULS.get(reason, "Foul") + (f": {player}" if player else "")
                return {"text": f"{foul}, a warning" if warning else foul, "look": "doubt" if warning else "bad"}
            case ChallengeWon(player):
                return {"text": f"{player} won the challenge" if player else "Challenge won", "look": "good"}
            case PileWon(player, cards=cards):
                return {"text": f"{player} took {cards} card{'s' * (cards != 1)}", "look": "good"}
    return None
