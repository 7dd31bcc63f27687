from referee.rules.cards import parse_card
from referee.rules.plays import Flip


def test_the_leaving_dialog_asks_who_takes_over(visitor, begin, room):
    begin()
    room.play("2C")
    visitor.puts_right("Leave")
    visitor.button("Bob").click()
    visitor.sees("Who takes over from Bob?", "dialog")
    visitor.looks_at("leaving")
    visitor.types("ann")
    visitor.sees("is playing already", "dialog")
    visitor.page.get_by_label("Name").fill("Zoe")
    visitor.button("Take over").click()
    visitor.sees("Zoe to flip", ".turn")
    assert room.state.counts == {"Ann": 17, "Zoe": 17, "Cy": 17}


def test_joining_offers_a_takeover_and_names_whoever_took_one_over_unnamed(visitor, begin, room):
    begin()
    room.play("2C")
    visitor.puts_right("Join")
    visitor.looks_at("joining")
    visitor.button("Take over a hand instead").click()
    visitor.button("Bob").click()
    visitor.button("Nobody: the cards go under the pile").click()
    visitor.sees("18 cards in the pile")
    room.report(Flip(parse_card("5D"), "Bob", room.game.view.clock + 1, 0.97))
    visitor.sees("Player 4", ".players")
    visitor.puts_right("Join")
    visitor.sees("Who is Player 4?", "dialog")
    visitor.types("Zoe")
    visitor.sees("Zoe", ".players")
    assert room.state.counts == {"Ann": 17, "Zoe": 16, "Cy": 17}
