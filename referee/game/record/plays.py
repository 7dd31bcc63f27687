"""The plays as a record spells them. `rules/` knows no library, so Pydantic is told here how to read them."""

from collections.abc import Mapping
from typing import Annotated, Any, Union

from pydantic import BeforeValidator, Discriminator, Tag, ValidateAs

from referee.rules import plays
from referee.rules.cards import DECK, JOKER, RANKS, UNREAD, Card

PLAYS: dict[str, type] = {
    "flip": plays.Flip,
    "scramble": plays.Scramble,
    "pickup": plays.Pickup,
    "objection": plays.Protest,
    "hand_back": plays.HandBack,
    "hover": plays.Hover,
    "doubt": plays.Doubt,
    "foul": plays.Foul,
    "leave": plays.Leave,
    "join": plays.Join,
    "takeover": plays.TakeOver,
    "turn": plays.SetTurn,
    "count": plays.SetCount,
    "time": plays.TimeUp,
    "end": plays.End,
}
_CARDS = {str(card): card for card in (*DECK, JOKER, UNREAD, *(Card(rank, None) for rank in RANKS))}


def by_type(kinds: Mapping[str, type]) -> Any:
    """The union of these dataclasses, told apart by the key `type`."""
    tagged = tuple(Annotated[kind, Tag(name)] for name, kind in kinds.items())
    return Annotated[Union[tagged], Discriminator(lambda keys: keys["type"]), BeforeValidator(_in_full)]  # noqa: UP007


def _in_full(keys: dict[str, Any]) -> dict[str, Any]:
    """A card is stored as its name, and a hand as a pair."""
    match keys["type"]:
        case "flip":
            return keys | {"card": _CARDS[keys["card"]]}
        case "scramble":
            return keys | {"hands": [{"player": player, "t": t} for player, t in keys["hands"]]}
    return keys


StoredPlay = Annotated[plays.Play, ValidateAs(by_type(PLAYS), lambda play: play)]
