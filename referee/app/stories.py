"""A scramble's ruling, as its replay tells it."""

from referee.replay.story import Outcome, Story
from referee.rules.events import Slap, Unsure, Verdict
from referee.rules.game import step
from referee.rules.plays import Scramble
from referee.rules.state import State
from referee.rules.wording import hands_ruled


def story_of(scramble: Scramble, before: State) -> Story | None:
    """None where there is nothing to replay: no pile, or only its winner collecting it."""
    _, events = step(before, scramble)
    slaps = [event for event in events if isinstance(event, Slap)]
    landings = tuple((slap.player, slap.t) for slap in slaps if slap.t is not None)
    if not landings or not before.pile.cards:
        return None
    combos = ", ".join(before.pile.combos).capitalize()
    outcome: Outcome
    if winner := hands_ruled(Verdict.GOOD, slaps):
        outcome, headline, detail = "good", f"{winner} takes the pile", combos
    elif tied := hands_ruled(Verdict.TOO_CLOSE, slaps):
        fingers = f"{scramble.more_fingers} has more fingers on the cards" if scramble.more_fingers else combos
        outcome, headline, detail = "too_close", f"Too close: {tied}", fingers
    elif fined := hands_ruled(Verdict.BAD, slaps):
        barred = before.pile.paid_into and not before.rules.slaps_during_challenge
        outcome, headline = "bad", f"Bad slap by {fined}"
        detail = "No slaps during a challenge" if barred else "No combination"
    elif any(isinstance(event, Unsure) for event in events):
        outcome, headline = "unsure", "No ruling"
        detail = "Not seen well enough to fine" if scramble.doubtful else "A card that could decide it was not read"
    else:
        outcome, headline, detail = "unsure", "Slap ignored", ""
    cards = tuple(map(str, before.pile.cards))
    return Story(outcome, headline, detail, cards, landings, scramble.margin, scramble.uncertainty)
