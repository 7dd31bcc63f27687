"""What a bad slap or a foul costs: cards or a strike, and a lockout."""

from collections.abc import Sequence
from dataclasses import replace

from referee.rules.events import Freed, LockedOut, Penalty, Strike
from referee.rules.ruling import Ruling
from referee.rules.state import State, barred, in_the_race


def fine(game: Ruling, name: str) -> None:
    player, rules = game.players[name], game.rules
    if game.calls_only:
        return
    if not player.cards:
        game.change(name, strikes=player.strikes + 1)
        game.call(Strike(name, player.strikes + 1, barred(game.players[name], rules), t=game.t))
    elif rules.penalty_to == "each":
        _pay_each(game, name)
    elif cards := min(rules.penalty, player.cards):
        game.add_cards(name, -cards)
        game.pile = replace(game.pile, burned=game.pile.burned + cards)
        game.call(Penalty(name, cards, t=game.t))
    if rules.lockout and not barred(game.players[name], rules):
        game.change(name, locked=1 + (0 if isinstance(rules.lockout, str) else rules.lockout))
        game.locked_now.append(name)


def shares(held: Sequence[int], payer: int, penalty: int) -> dict[int, int]:
    """By seat, what each other player who has cards gets of a penalty: clockwise, while the payer's cards last."""
    left, paid = held[payer], {}
    for seat in (*range(payer + 1, len(held)), *range(payer)):
        if held[seat] and (cards := min(penalty, left)):
            paid[seat], left = cards, left - cards
    return paid


def _pay_each(game: Ruling, name: str) -> None:
    names, held = list(game.players), [player.cards for player in game.players.values()]
    if paid := {names[seat]: cards for seat, cards in shares(held, names.index(name), game.rules.penalty).items()}:
        for other, cards in paid.items():
            game.add_cards(other, cards)
        game.add_cards(name, -sum(paid.values()))
        game.call(Penalty(name, sum(paid.values()), paid, t=game.t))


def count_lockouts_down(game: Ruling) -> None:
    """For a card that has come to lie on the pile."""
    for name, player in game.players.items() if game.rules.lockout != "slap" else ():
        if player.locked:
            game.change(name, locked=player.locked - 1)


def call_lockouts(game: Ruling, before: State) -> None:
    """Once the whole play is ruled on, so that all the hands of one scramble fare alike."""
    rules = game.rules
    if not rules.lockout or game.winners:
        return
    if all(player.locked for player in game.players.values() if in_the_race(player, rules)):
        game.free_everybody()
    were_locked = [player.name for player in before.players if player.locked]
    for name, player in game.players.items():
        if player.locked and name in game.locked_now:
            game.call(LockedOut(name, None if isinstance(rules.lockout, str) else rules.lockout, t=game.t))
        elif not player.locked and name in were_locked and not barred(player, rules):
            game.call(Freed(name, t=game.t))
