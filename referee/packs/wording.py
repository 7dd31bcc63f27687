"""A clip's truth in a player's words, so that its owner can tell whether it is true."""

from itertools import groupby

from referee.packs.truth import Line, slaps_in
from referee.rules.spelling import capital
from referee.rules.wording import cards_in_words, minutes

SUIT_SIGNS = str.maketrans({"S": "♠", "H": "♥", "D": "♦", "C": "♣", "?": None})
SLAPS = {
    "good": "slaps first",
    "late": "slaps too late",
    "too_close": "slaps, too close to call",
    "bad": "slaps wrongly",
    "ignored": "slaps, with no ruling",
}
TAKING_S = 0.6  # A pile has the time of its first hand, and is told after the slower ones.
ACTS = {"slap": "slap", "fake": "fake a slap", "race": "race for a slap"}


def in_words(truth: list[Line]) -> list[tuple[str, str]]:
    """Each time in the clip, with what happens then. Flips that follow each other are told together."""
    told, others = [], (line for line in truth[1:] if line["type"] not in ("slappable", "slap"))
    in_order = sorted((*(slaps_in(truth) or ()), *others), key=lambda line: line["t"] + TAKING_S * ("counts" in line))
    for flips, run in groupby(in_order, _is_a_flip):
        lines = list(run)
        told += [(lines[0]["t"], _flips(lines))] if flips else [(line["t"], _other(line)) for line in lines]
    return [(minutes(max(0, t)), text) for t, text in told]


def remarks_on(truth: list[Line]) -> list[str]:
    remarks = ["It was saved without its slaps, which hang on cards from before the clip."] * (slaps_in(truth) is None)
    if black := truth[0].get("black"):
        remarks.append(f"It is black for {black:.1f} s, in which something hides the table.")
    return remarks


def _is_a_flip(line: Line) -> bool:
    return bool(line["type"] == "flip")


def _flips(lines: list[Line]) -> str:
    cards = (line["card"].translate(SUIT_SIGNS).replace("JOKER", "a joker") or "an unread card" for line in lines)
    return f"{'Cards' if lines[1:] else 'A card'} flipped: {', '.join(cards)}"


def _other(line: Line) -> str:
    who = line["player"] or ("everybody" if line.get("act") == "race" else "somebody")
    if line["type"] == "slap":
        why = [*line["combos"][:1], *["the fine is cancelled"] * (line.get("fine") == "cancelled")]
        return f"{who} {SLAPS[line['verdict']]}" + (f" ({', '.join(why)})" if why else "")
    if line["type"] == "pile_won":
        return f"{who} takes {cards_in_words(line['cards'])}"
    act = ACTS.get(line["act"], f"flip {cards_in_words(line['times'])}")
    return f"{capital(who)} is asked to {act}{'' if line['done'] else ', and does not'}"
