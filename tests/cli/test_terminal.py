import io

from rich.console import Console

from referee.cli._terminal import board
from referee.game.progress import View
from referee.rules.history import History
from referee.rules.house import HouseRules
from referee.rules.plays import Flip, Pickup
from referee.rules.state import deal
from tests.rules.scene import cards


def shown(hints):
    state = History(deal(("[red]Ann", ":smile:"), HouseRules()), map(Flip, cards("AH 7C 7S"))).state
    console = Console(file=io.StringIO(), width=80)
    console.print(board(View(0, state, False, 0, 75), "Two.", hints))
    return " ".join(console.file.getvalue().split())


def test_the_board_shows_pile_turn_chances_and_counts_with_names_as_text():
    for part in ("AH 7C 7S", ":smile: pays [red]Ann: 2 chances left.", "[red]Ann 25", "> :smile: 24", "1:15 left"):
        assert part in shown(hints=True)


def test_rulings_only_gives_no_hint_on_the_screen_either():
    assert ("DOUBLE!" in shown(hints=True), "DOUBLE!" in shown(hints=False)) == (True, False)


def test_calls_only_shows_chances_and_no_names_or_counts():
    state = History(deal((), HouseRules()), map(Flip, cards("AH 7C"))).state
    console = Console(file=io.StringIO(), width=80)
    console.print(board(View(0, state, False, 0, None), "One.", hints=True))
    text = console.file.getvalue()
    assert "3 chances left." in text
    assert [word for word in ("pays", "turn", "in all") if word in text] == []


def test_a_terminal_gets_the_board_while_the_game_runs(play_script, script, monkeypatch):
    del script[1.8]
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "Ann pays Bob: 1 chance left." in play_script().stdout
    assert "chance left" not in play_script("--no-ui").stdout


def test_the_summary_shows_the_piles_that_were_taken_against_a_ruling(play_script, script):
    script[2.5] = Pickup("Ann", 2.4, overrules=True, taken_from="Bob")
    summary = " ".join(play_script("--no-ui").stdout.split())
    assert "Piles taken against a ruling: 0:00 Double: Bob beats Ann by 50 ± 20 ms. Ann took 2 cards" in summary
