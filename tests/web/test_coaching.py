from dataclasses import replace

from playwright.sync_api import expect

from referee.game.agreement import load_agreement
from referee.game.archive import past_games
from referee.rules.cards import parse_card
from referee.rules.house import HouseRules
from referee.rules.plays import Flip, Landing, Pickup, Scramble
from referee.rules_schema import own_combination
from referee.setup.calibrating import SetupStep


def test_the_coach_is_chosen_before_the_deal_and_its_instruction_stands_on_the_page(visitor, serve, room):
    visitor.page.goto(serve().access.address)
    coach = visitor.page.get_by_role("button", name="Coach")
    coach.click()
    expect(coach).to_have_attribute("aria-pressed", "true")
    assert load_agreement().coach
    visitor.looks_at("coach-chosen")
    visitor.button("Ready to deal").click()
    visitor.sees("Cy, shuffle and deal out all the cards face down.", ".instruction")
    visitor.looks_at("coach-deal")
    visitor.presses("Space")
    visitor.sees("Ann, turn your top card over", ".instruction")
    room.play("7H 7S KD")
    visitor.sees("Ann, you have three chances.", ".instruction")
    assert "Ann, you have three chances." in room.phone.shown.text
    room.slap("Bob")
    visitor.sees("The two sevens were covered. Put one card face down under the pile.", ".call")
    visitor.looks_at("coach-fine")
    expect(visitor.page.locator(".players")).to_be_in_viewport(ratio=1)


def slap_a_double(room, rank, reaction):
    room.play(f"{rank}H")
    room.see(lambda t: Flip(parse_card(f"{rank}S"), None, t - reaction))
    room.see(lambda t: Scramble((Landing("", room.state.pile.flipped_at + reaction),)))
    room.see(lambda t: Pickup(None, t))


def test_practice_shows_reactions_and_misses_and_is_no_game(visitor, serve, room):
    visitor.page.goto(serve().access.address)
    visitor.button("Practise alone").click()
    visitor.sees("Take the deck and flip the cards", ".instruction")
    visitor.looks_at("practice-begin")
    room.pause(False)
    slap_a_double(room, 7, 0.42)
    slap_a_double(room, 4, 0.61)
    room.play("KH KS 2C")
    visitor.sees("You missed a double.", ".instruction")
    expect(visitor.page.locator(".tally dd")).to_have_text(["0.61 s", "0.42 s", "2", "1", "0"])
    visitor.looks_at("practice")
    visitor.button("Stop").click()
    visitor.sees("Before the deal")
    assert (past_games(), room.snapshot.unfinished) == ([], None)
    visitor.button("Ready to deal").click()
    visitor.sees("Shuffle and deal")
    assert (room.state.names, room.state.rules.chances["K"]) == (("Ann", "Bob", "Cy"), 3)


def test_practice_shows_each_pattern_of_the_tables_own_combination(visitor, serve, room):
    ours = own_combination({"name": "Lucky", "cards": ["7 9", "3 4 8"]})
    visitor.page.goto(serve().access.address)
    room.do(lambda: room.session.agree(lambda agreed: replace(agreed, rules=HouseRules(combination=(ours,)))))
    visitor.button("Practise alone").click()
    visitor.sees("Lucky", ".to-slap")
    expect(visitor.page.locator(".to-slap li", has_text="Lucky").locator(".card")).to_have_count(5)
    visitor.looks_at("practice-own")


def test_one_player_can_practise_from_a_first_set_up_which_saves_no_seats(visitor, serve, room):
    visitor.page.goto(serve(players=()).access.address)
    room.do(lambda: room.session.setting_up().guide.go_to(SetupStep.PILE))
    room.until(lambda: room.snapshot.calibration.found)
    room.do(lambda: room.session.setting_up().guide.go_to(SetupStep.SEATS))
    visitor.button("Practise alone").click()
    visitor.sees("Take the deck and flip the cards", ".instruction")
    visitor.button("Stop").click()
    visitor.sees("Point a camera at the table")
    assert not room.snapshot.calibrated
