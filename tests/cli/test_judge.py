import pytest

from tests.app.stand_ins import events_in

PLAYS = "# a short game\nQH\nBob 7♣\n7s\nslap Bob Ann\n"
EVENTS = [
    {"type": "flip", "card": "QH", "player": "Ann"},
    {"type": "challenge", "player": "Bob", "by": "Ann", "chances": 2},
    {"type": "flip", "card": "7C", "player": "Bob"},
    {"type": "chance", "player": "Bob", "used": 1, "left": 1},
    {"type": "flip", "card": "7S", "player": "Bob"},
    {"type": "slappable", "combos": ["double"]},
    {"type": "chance", "player": "Bob", "used": 2, "left": 0},
    {"type": "challenge_won", "player": "Ann"},
    {"type": "slap", "player": "Bob", "verdict": "good", "combos": ["double"]},
    {"type": "slap", "player": "Ann", "verdict": "late", "combos": ["double"]},
    {"type": "pile_won", "player": "Bob", "reason": "slap", "cards": 3, "counts": {"Ann": 25, "Bob": 27}},
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_and_standard_input_give_the_same_events(referee, tmp_path, encoding):
    data = PLAYS.upper().replace("\n", "\r\n").encode(encoding)
    (tmp_path / "plays.txt").write_bytes(data)
    for file in ([tmp_path / "plays.txt"], []):
        result = referee("judge", *file, "--players", "Ann, Bob", input=data)
        assert (result.exit_code, events_in(result.stdout)) == (0, EVENTS)


def test_a_slip_names_its_line(referee):
    result = referee("judge", "--players", "Ann,Bob", input="7H\n\nslap Bbo\n")
    assert result.exit_code == 2
    assert result.stderr == "referee: standard input, line 3: unknown player 'Bbo'; did you mean 'Bob'?\n"


def test_with_no_names_there_are_two_players(referee):
    result = referee("judge", "--rules", "slapjack", input="JH\nslap player 2")
    assert events_in(result.stdout)[-1]["counts"] == {"Player 1": 25, "Player 2": 27}


NEIGHBOURS = 'slaps = []\n[[combination]]\nname = "Ten"\ncards = ["2 8", "3 7", "4 6"]\neither_order = true'


@pytest.mark.parametrize(
    ("rules", "plays", "verdict", "counts"),
    [
        ('penalty_to = "forfeit"', "5H, 8C, 3D, slap Ann", "bad", {"Ann": 24, "Bob": 28}),
        ("run_wraps = false\nchances = {}", "QD, KD, AS, 2S, slap Bob", "bad", None),
        ("run_wraps = false\nchances = {}", "JH, QH, KC, AD, slap Bob", "good", {"Ann": 24, "Bob": 28}),
        (NEIGHBOURS, "7H, 3C, slap Ann", "good", {"Ann": 27, "Bob": 25}),
        ('slaps_during_challenge = "ignored"', "AH, 7C, 7D, slap Bob", "ignored", None),
        ("kids", "AH, 7C, 7D, slap Bob", "ignored", None),
        ("bataille-corse", "7H, 4C, 7D, slap Bob", "bad", None),
    ],
)
def test_other_families_rules(referee, tmp_path, rules, plays, verdict, counts):
    (file := tmp_path / "rules.toml").write_text(rules)
    flags = "--rules", file if "=" in rules else rules, "--players", "Ann,Bob"
    events = events_in(referee("judge", *flags, input=plays.replace(", ", "\n")).stdout)
    assert [event["verdict"] for event in events if event["type"] == "slap"] == [verdict]
    assert events[-1].get("counts") == counts
