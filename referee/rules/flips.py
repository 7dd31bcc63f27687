"""Flips, challenges and pickups."""

from dataclasses import replace

from referee.rules.combinations import combinations
from referee.rules.ending import won_as_last
from referee.rules.events import Challenged, ChallengeStopped, Chance, Flipped, Fouled, Penalty, Slappable, Unsure
from referee.rules.fines import count_lockouts_down
from referee.rules.plays import Flip, Pickup
from referee.rules.ruling import Ruling
from referee.rules.state import Challenge, Pile


def flip(game: Ruling, play: Flip) -> None:
    seen = play.player if play.player in game.players else None
    picked_up = game.pile.too_close or game.owed_to
    if game.pile.too_close:
        _settle_too_close(game, seen if seen in game.pile.claimants else None)
    elif game.owed_to:
        if seen and seen != game.owed_to and not game.players[seen].cards:
            _question_counts(game, seen)  # before the pickup, which would otherwise win the game
        game.give_pile(game.owed_to, "challenge")
    if game.winners or (picked_up and won_as_last(game)):
        return

    player = seen or game.turn
    if not game.players[player].cards:
        _question_counts(game, player)
        richest = max(game.players.values(), key=lambda other: other.cards)
        game.add_cards(richest.name, -1)
    elif player != game.turn and game.rules.out_of_turn == "burn" and not game.calls_only:
        _burn(game, play, player)
        return
    else:
        game.add_cards(player, -1)

    challenge = game.challenge
    _lay(game, play, player, paid=challenge is not None and challenge.by != player)
    if challenge and challenge.by == player:
        game.move_on_if_run_out()  # the challenger's extra card counts only for combinations
    elif challenge and play.card.rank in game.rules.stoppers:
        _stop(game, challenge, player)
    elif chances := game.rules.chances.get(play.card.rank or ""):
        game.challenge = Challenge(player, chances)
        game.pass_turn(player)
        if not game.owed_to:
            game.call(Challenged(game.turn, player, chances, t=game.t))
    elif challenge:
        _pay(game, challenge, player)
    else:
        game.pass_turn(player)


def _question_counts(game: Ruling, player: str) -> None:
    if not game.estimates:
        game.call(Unsure(f"the counts: {player} still had cards", t=game.t))
    game.distrust_counts()


def _lay(game: Ruling, play: Flip, player: str, paid: bool) -> None:
    was = game.pile
    cards, paid_into = (*was.cards, play.card), was.paid_into or paid
    combos = combinations(cards, game.rules) if game.rules.slaps_during_challenge or not paid_into else ()
    game.pile = Pile(cards, was.burned, combos, player, game.t, paid_into, was.incomplete)
    count_lockouts_down(game)
    game.call(Flipped(play.card, player, play.sure, t=game.t))
    if combos:
        game.call(Slappable(combos, t=game.t))


def _burn(game: Ruling, play: Flip, player: str) -> None:
    game.add_cards(player, -1)
    game.pile = replace(game.pile, burned=game.pile.burned + 1)
    if play.doubtful:
        game.call(Unsure(f"whether {player} flipped out of turn", "turn", player, t=game.t))
    else:
        game.call(Fouled(player, "out_of_turn", warning=False, card=play.card, t=game.t))
        game.call(Penalty(player, 1, t=game.t))


def _stop(game: Ruling, challenge: Challenge, payer: str) -> None:
    game.challenge = None
    game.call(Chance(payer, challenge.used + 1, challenge.left - 1, t=game.t))
    game.call(ChallengeStopped(payer, t=game.t))
    game.pass_turn(payer)


def _pay(game: Ruling, challenge: Challenge, payer: str) -> None:
    game.challenge = challenge = Challenge(challenge.by, challenge.chances, challenge.used + 1)
    game.call(Chance(payer, challenge.used, challenge.left, t=game.t))
    if challenge.left:
        game.turn = payer
        game.move_on_if_run_out()
    else:
        game.owe(challenge.by)


def pickup(game: Ruling, play: Pickup) -> None:
    """A bare table ends the pile, whatever the game expected."""
    taker = play.player if play.player in game.players else None
    pile = game.pile
    challenger = game.challenge.by if game.challenge else None
    if taker and play.overrules and pile.cards:
        by_challenge = taker in (game.owed_to, challenger) and taker not in pile.claimants
        game.give_pile(taker, "challenge" if by_challenge else "slap")
    elif pile.too_close:
        _settle_too_close(game, taker)
    elif taker and taker in pile.claimants:
        game.give_pile(taker, "slap")
    elif game.owed_to:
        game.give_pile(game.owed_to, "challenge")
    elif pile.cards:
        winner = taker or next(iter(pile.claimants), None) or challenger or pile.flipped_by or game.turn
        if not game.calls_only:
            game.doubt(f"why {taker} took the pile" if taker else "who took the pile")
        game.give_pile(winner, "challenge" if winner == challenger else "slap")


def _settle_too_close(game: Ruling, taker: str | None) -> None:
    if taker is None and not game.calls_only:
        game.doubt("who took the pile")
    game.give_pile(taker or game.pile.claimants[0], "slap")
