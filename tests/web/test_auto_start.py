from playwright.sync_api import expect

from referee.rules.plays import Doubt, End


def test_from_deal_to_deal_with_no_tap(visitor, serve, room):
    visitor.page.goto(serve(playing=True).access.address)
    visitor.sees("The first flip starts the game")
    visitor.looks_at("dealing")
    room.play("7H 4C 9S")
    visitor.sees_pile("7 of hearts", "4 of clubs", "9 of spades")
    room.report(Doubt("a card", room.game.view.clock))
    room.correct(End())
    visitor.sees("with about 17 cards")
    visitor.sees("≈17", ".figures")
    visitor.sees("Or just deal")
    visitor.looks_at("ending")

    room.let_pass(10)
    room.play("2H 5C 9D")
    visitor.sees_pile("2 of hearts", "5 of clubs", "9 of diamonds")
    assert room.state.names == ("Bob", "Cy", "Ann")
    visitor.page.get_by_role("link", name="Past games").click()
    visitor.page.get_by_role("link", name="Ann wins").click()
    visitor.sees("Cards held, estimated")


def test_a_correction_by_the_referee_shows_and_is_undone_after_later_plays(visitor, begin, room):
    begin()
    room.play("7H 4C")
    room.do(lambda: room.session.in_play().game.seat("Player 4", "Ann", [room.snapshot.game.plays[-1].play.t]))
    room.play("9S")
    visitor.sees("Corrected by the referee: Player 4 has joined")
    visitor.looks_at("repaired")
    visitor.presses("h")
    visitor.page.get_by_text("1 correction by the referee").click()
    visitor.sees("corrected by the referee", "dialog")
    visitor.looks_at("repaired-plays")
    visitor.presses("Escape")
    visitor.puts_right("Undo: Player 4 has joined")
    expect(visitor.page.locator(".players li")).to_have_count(3)
    visitor.sees_pile("7 of hearts", "4 of clubs", "9 of spades")


def test_calls_only_is_chosen_in_set_up_and_shows_no_names_or_counts(visitor, serve, room):
    page = visitor.page
    page.goto(serve(players=()).access.address)
    for step in ("Check", "Seats"):  # a step that was gone back to waits
        page.locator(".steps").get_by_role("button", name=step).click()
    page.get_by_role("button", name="Calls only").click()
    visitor.sees("No seats are needed")
    visitor.looks_at("no-seats")
    visitor.presses("n")
    page.get_by_role("button", name="Save").click()
    visitor.button("Skip the warm-up").click()
    visitor.sees("Before the deal")
    visitor.looks_at("calls-only-deal")
    expect(page.locator("body")).not_to_contain_text("Player 1")
    visitor.button("Ready to deal").click()
    room.play("7H 4C KS 2D")
    visitor.sees("2 chances left")
    room.slap("Player 1")
    visitor.looks_at("calls-only")
    visitor.presses("h")
    visitor.sees("A bad slap", "dialog")
    for word in ("Player", "in the pile"):
        expect(page.locator("body")).not_to_contain_text(word)
    visitor.presses("Escape")
    room.correct(End())
    visitor.sees("Game over")
    expect(page.locator("body")).not_to_contain_text("Player")
