"""The page shows what was seen, and beside it what the table did."""

import pytest
from playwright.sync_api import expect

from referee.rules.cards import parse_card
from referee.rules.plays import End, Flip, Landing, Pickup, Scramble
from tests.season.games import film
from tests.season.test_two_facts import fines, grab


@pytest.fixture
def grabbed(begin, room):
    """Bob is first on a double, and Ann takes the pile and leads."""

    def play(sure=1.0):
        begin(("Ann", "Bob"))
        for name, card in (("Ann", "2C"), ("Bob", "7H"), ("Ann", "7S")):
            room.see(lambda t, name=name, card=card: Flip(parse_card(card), name, t, 0.99))
        room.see(lambda t: Scramble((Landing("Bob", t), Landing("Ann", t + 0.08)), (), 0.08, 0.01, sure=sure))
        room.see(lambda t: Pickup("Ann", t, 0.99))
        for name, card in (("Ann", "4D"), ("Bob", "9C")):
            room.see(lambda t, name=name, card=card: Flip(parse_card(card), name, t, 0.99))

    return play


def counts(visitor):
    return expect(visitor.page.locator(".players .count"))


def test_an_objection_is_the_last_ruling_with_its_replay_and_the_pile_can_be_handed_back(visitor, grabbed):
    grabbed()
    visitor.sees("That was Bob's", ".call")
    visitor.sees("Ann took the pile", ".call")
    counts(visitor).to_contain_text(["26", "24"])
    visitor.looks_at("objection")
    visitor.button("Replay").click()
    expect(visitor.page.locator(".replaying video")).to_be_visible()
    visitor.presses("h")
    visitor.sees("Double: Bob beats Ann by 80 ± 20 msAnn took the pile", "dialog")
    visitor.sees("3 cards from Bob to Ann", "dialog")
    visitor.looks_at("plays")
    visitor.presses("Escape")

    visitor.button("Put it right").click()
    visitor.looks_at("put-it-right")
    visitor.button("Handed back to Bob").click()
    counts(visitor).to_contain_text(["23", "27"])
    visitor.presses("m")
    visitor.sees("Ann took the pile, and Bob got the pile back", "dialog")
    expect(visitor.button("Handed back to Bob")).to_have_count(0)
    visitor.presses("u")
    counts(visitor).to_contain_text(["26", "24"])


def test_a_late_tap_hands_back_no_later_pile(visitor, grabbed, room):
    grabbed()
    visitor.presses("m")
    visitor.sees("Handed back to Bob", "dialog")
    room.play("9H")
    room.slap("Ann")
    room.report(Pickup("Bob", room.game.view.clock, overrules=True, taken_from="Ann"))
    visitor.button("Handed back to Bob").click()
    visitor.sees("pile has been won since", ".toasts")
    counts(visitor).to_contain_text(["25", "27"])


def test_when_the_referee_is_not_sure_the_page_follows_the_table_with_no_objection(visitor, grabbed):
    grabbed(sure=0.7)
    visitor.sees("Ann took 3 cards", ".call")
    expect(visitor.page.locator(".call button")).to_have_count(0)


def test_the_ending_shows_the_piles_that_were_taken_against_a_ruling(visitor, grabbed, room):
    grabbed()
    room.correct(End())
    piles = visitor.page.get_by_role("list", name="Piles taken against a ruling")
    expect(piles).to_contain_text("Double: Bob beats Ann by 80 ± 20 msAnn took 3 cards")
    visitor.looks_at("ending")
    piles.get_by_role("button").click()
    expect(visitor.page.locator("dialog video")).to_be_visible()


def test_a_past_game_and_the_standings_show_a_grab(visitor, visit):
    film(grab())
    visit("games/game")
    expect(visitor.page.get_by_role("list", name="Slaps")).to_contain_text(
        "Bob beats Ann by 100 ± 20 msAnn took the pile"
    )
    expect(visitor.page.get_by_role("list", name="Piles taken against a ruling")).to_contain_text("3 cardsReplay")
    visitor.looks_at("past-game")
    visit("standings")
    visitor.sees("Piles kept against a ruling: 1 for Ann.")


def test_a_past_game_and_the_standings_show_the_fines_that_cost_nothing(visitor, visit):
    fines()
    visit("games/game")
    waived = visitor.page.get_by_role("list", name="Fines cancelled or never paid").get_by_role("listitem")
    expect(waived).to_contain_text(["Bad slap by Ann (fine not paid)", "Bad slap by Ann (fine cancelled)"])
    visit("standings")
    visitor.sees("Fines cancelled, which count as no bad slap: 1 for Ann.")
    visitor.sees("Fines never paid: 1 for Ann.")
    visitor.looks_at("standings")
