"""Plays and times in a few words, for corrections and lists."""

from typing import assert_never

from referee.rules import plays


def describe(play: plays.Play) -> str:
    match play:
        case plays.Flip(card, player):
            return f"{player}'s flip of {card}" if player else f"the flip of {card}"
        case plays.Scramble(hands):
            return "the slap by " + " and ".join(hand.player for hand in hands)
        case plays.Pickup():
            return "the pickup"
        case plays.Hover(player):
            return f"{player}'s hovering"
        case plays.Foul(player):
            return f"{player}'s foul"
        case plays.Doubt(about):
            return f"the doubt about {about}"
        case plays.Leave(player):
            return f"{player}'s leaving"
        case plays.Join(player):
            return f"{player}'s joining"
        case plays.SetTurn(player):
            return f"the turn given to {player}"
        case plays.SetCount(player, cards):
            return f"{player}'s count of {cards}"
        case plays.TimeUp() | plays.End():
            return "the end of the game"
        case _:
            assert_never(play)


def minutes(seconds: float) -> str:
    return "{}:{:02d}".format(*divmod(int(seconds), 60))
