"""The drill's race, as its replay tells it."""

from referee.replay.story import Hand, Story
from referee.rules.cards import Card
from referee.rules.margins import Margin
from referee.warm_up.answers import Answer


def story_of_the_race(answer: Answer, pile: tuple[Card, ...]) -> Story | None:
    """Reactions count from when "Slap!" began."""
    race, cue = answer.race, answer.asked.t
    hands = tuple(Hand(each.player, each.t, f"{each.t - cue:.2f} s") for each in race.hands if each.t) if race else ()
    if not race or not hands:
        return None
    first, cards = hands[0].name, tuple(map(str, pile))
    if race.too_close:
        reason = f"{' and '.join(race.too_close)} landed together"
        return Story("too_close", "Too close", reason, hands, cards, card_t=cue, timing="rough")
    margin = Margin.of(race.margin, race.uncertainty) if race.margin is not None else None
    reason = f"{margin} ahead" if margin and margin.clear else "That hand lay underneath" if margin else "No other hand"
    underneath = first if margin else None
    return Story("good", f"{first} was first", reason, hands, cards, card_t=cue, underneath=underneath)
