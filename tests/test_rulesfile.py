import random
import tomllib

import pytest

from referee.errors import UnusableInput
from referee.rules.house import KEYS, PRESETS, HouseRules
from referee.rules.own import OwnCombination
from referee.rulesfile import MOST_SAVED, forget_rules, load_rules, save_rules, save_rules_as, saved_rules
from tests.rules.any_play import any_rules


def written(tmp_path, text):
    (tmp_path / "house.toml").write_text(text)
    return load_rules(str(tmp_path / "house.toml"))


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_survives_being_saved(tmp_path, preset):
    save_rules(load_rules(preset.upper()), tmp_path / "house.toml")
    assert load_rules(tmp_path / "house.toml") == PRESETS[preset]


def test_every_key_is_optional(tmp_path):
    assert written(tmp_path, "") == load_rules() == HouseRules()


def test_any_letter_case_will_do_and_chances_replace_the_whole_table(tmp_path):
    rules = written(tmp_path, 'SLAPS = ["Top_Bottom", "DOUBLE"]\nSlap-In = False\nhover = "Warn"\n[Chances]\nj = 2')
    assert rules == HouseRules(slaps=("double", "top-bottom"), slap_in=False, hover="warn", chances={"J": 2})


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("penalti = 2", "unknown rule 'penalti'; did you mean 'penalty'"),
        ('slaps = ["sandwhich"]', "unknown combination 'sandwhich'; did you mean 'sandwich'"),
        ('hover = "warm"', "unknown hover setting 'warm'; did you mean 'warn'"),
        ("hover = true", 'hover must be "off" or "warn" or "penalty"'),
        ("jokers = 9", "jokers must be a whole number from 0 to 8"),
        ("run_length = 3.5", "run_length must be a whole number"),
        ('penalty = "1"', "penalty must be a whole number from 0 to 99, not the text '1'"),
        ("penalty = true", "penalty must be a whole number"),
        ('slap_in = "no"', "slap_in must be true or false"),
        ('Slap-In = "no"', "slap_in must be true or false"),
        ("slaps = 2", "slaps must be a list"),
        ("chances = { J = -1 }", "the chances for J must be"),
        ("chances = { X = 1 }", "unknown rank 'X'"),
        ("time_limit_minutes = nan", "time_limit_minutes must be a number"),
        ("decks = 5", "decks must be a whole number from 1 to 4, not 5"),
        ('win = "last"', "unknown win setting 'last'; choose from all-cards, last-with-cards"),
        ('out_of_turn = "burnt"', "unknown out_of_turn setting 'burnt'; did you mean 'burn'"),
        ("lockout = -1", 'lockout must be a whole number of flips from 0 to 999, or "slap", not -1'),
        ("lockout = true", "lockout must be"),
        ('lockout = "pile"', "lockout must be .* not the text 'pile'"),
        ("stoppers = true", "stoppers must be a list of ranks"),
        ('stoppers = ["11"]', "unknown rank '11'.*in stoppers"),
        ('stoppers = ["J"]', "stoppers and chances both have J"),
        ('penalty_to = "all"', "unknown penalty_to setting 'all'"),
        ("joker_wild = 1", "joker_wild must be true or false"),
        ('slap_owed = "no"', "slap_owed must be true or false"),
        ('combination = "9 A A"', "combination must be a heading"),
        ('slaps_during_challenge = "no"', 'slaps_during_challenge must be true or false, without quotes, or "ignored"'),
        ("run_length = 15\nrun_wraps = false", "run_length: a run that can't go round the ace has at most 14"),
        ('flush_length = 14\nslaps = "flush"', "flush_length: a flush takes 14 cards, but the game has only 13"),
        ("STRIKES = 2", "strikes is given twice"),
    ],
)
def test_a_fault_names_its_line(tmp_path, line, complaint):
    with pytest.raises(UnusableInput, match=f"house.toml, line 3: {complaint}"):
        written(tmp_path, f"# jokers and hover\nstrikes = 1\n{line}\n")


def test_a_misspelt_preset_gets_the_nearest():
    with pytest.raises(UnusableInput, match="did you mean 'slapjack'"):
        load_rules("slapjak")


def test_the_newer_keys_are_read_as_people_type_them(tmp_path):
    text = """Win = "Last with cards"
lockout = "SLAP"
stoppers = [10, "2"]
chances = { joker = 5 }
[[Combination]]
Name = " Black  Maria "
Cards = "q♠, ANY, X, t"
Either-Order = True
"""
    maria = OwnCombination("Black Maria", ("QS", "any", "x", "10"), either_order=True)
    assert written(tmp_path, text) == HouseRules(
        win="last-with-cards", lockout="slap", stoppers=("2", "10"), chances={"JOKER": 5}, combination=(maria,)
    )


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ('cards = "9 A"', "combination 1: it has no name"),
        ('name = "Ours"', "combination 'Ours': it has no cards"),
        ('name = " "; cards = "9"', "name is empty"),
        ('name = 911; cards = "9"', "name must be text in quotes"),
        ('name = "Double"; cards = "9"', "line 2: combination, name: one of the usual slaps is called 'Double' too"),
        ('name = "a"; cards = "9"; [[combination]]; name = "A"; cards = "8"', "two combinations have the name 'A'"),
        ('name = "Ours"; cards = ""', "cards must name 1 to 13 cards, not 0"),
        (f'name = "Ours"; cards = "{"any " * 14}"', "cards must name 1 to 13 cards, not 14"),
        ('name = "Ours"; cards = []', "cards must name 1 to 13 cards, not 0"),
        ('name = "Ours"; cards = ["2 8", "QS QS"]', "2 of the Q♠"),
        ('name = "Ours"; cards = ["2 8", "3 8"]; sum = 10', "in '3 8', these cards never add up to 10"),
        (f'name = "Ours"; cards = {["2 8"] * 53}', "cards can list 52 patterns, not 53"),
        ('name = "Ours"; cards = "9 blue"', "line 3: combination 'Ours': cards has the unknown word 'blue'"),
        ('name = "Ours"; cards = "QS QS"', "line 2: combination, cards: .* 2 of the Q♠, but one deck has only 1"),
        ('name = "Ours"; cards = "x x x x x"', "cards: your combination 'Ours' takes 5 cards of one rank"),
        ('name = "Ours"; cards = "JOKER 7"', "cards: .* takes a joker, but the game has no jokers"),
        ('name = "Ours"; cards = "any any"; sum = 27', "sum: .* at least 2, and at most 26"),
        ('name = "Ours"; cards = "x x"; sum = 13', "line 4: combination 'Ours', sum: .* never add up to 13"),
        ('name = "Ours"; cards = "JOKER 7"; sum = 7', "sum: a joker has no number"),
        ('name = "Ours"; cards = "9"; either_order = "yes"', "either_order must be true or false"),
        ('name = "Ours"; card = "9"', "unknown key 'card'; did you mean 'cards'"),
        ('name = "Ours"; cards = "9"; penalty = 2', "line 4: .*'penalty'.*house rules go above the first"),
        ("[[combination]]; " * 50, "combination: a table can have 50 combinations of its own, not 51"),
    ],
)
def test_a_combination_that_cannot_be_right_is_refused_with_the_cause(tmp_path, lines, complaint):
    with pytest.raises(UnusableInput, match=complaint):
        written(tmp_path, "[[combination]]\n" + lines.replace("; ", "\n"))


def test_every_value_that_a_table_could_play_by_is_taken(tmp_path):
    text = 'decks = 3\njokers = 6\nrun_length = 2\nflush_length = 14\nslaps = "flush"\nstoppers = "J"\n'
    rules = written(tmp_path, text + "chances = { J = 0, 7 = 7 }")
    assert rules == HouseRules(6, ("flush",), run_length=2, flush_length=14, chances={"7": 7}, decks=3, stoppers=("J",))


@pytest.mark.parametrize(
    ("keys", "patterns"),
    [
        ('["2 8", "3 7", "2 8"]', "2 8, 3 7"),
        ('[7, "QS"]', "7, QS"),
        ('[["7"], ["x"]]', "7, x"),
        ('[[9, "A"], "K"]', "9 A, K"),
        ('[9, "A", "A"]', "9 A A"),
        ('["K", "any", "Q"]', "K any Q"),
        ("[6, 9]\neither_order = true", "6 9"),
    ],
)
def test_cards_lists_patterns_unless_its_words_make_sense_only_as_one(tmp_path, keys, patterns):
    rules = written(tmp_path, f'[[combination]]\nname = "Ours"\ncards = {keys}')
    assert [" ".join(each.cards) for each in rules.combination[0].patterns] == patterns.split(", ")
    save_rules(rules, tmp_path / "saved.toml")
    assert load_rules(tmp_path / "saved.toml") == rules


def test_two_decks_allow_a_card_twice(tmp_path):
    assert written(tmp_path, 'decks = 2\n[[combination]]\nname = "Twins"\ncards = "QS QS"').longest_own == 2


def test_a_saved_file_has_every_rule_and_takes_a_combination_below_them(tmp_path):
    save_rules(HouseRules(), tmp_path / "saved.toml")
    text = (tmp_path / "saved.toml").read_text() + '[[combination]]\nname = "Nine"\ncards = 9'
    assert set(tomllib.loads(text)) == set(KEYS)
    assert written(tmp_path, text) == HouseRules(combination=(OwnCombination("Nine", ("9",)),))


def test_rules_are_saved_under_any_name_replaced_and_forgotten(home):
    ours, others = any_rules(random.Random(1)), any_rules(random.Random(2))
    save_rules_as("../Mormor's rules", others)
    save_rules_as("Zoë", others)
    save_rules_as(" zoë ", ours)
    assert saved_rules() == {"../Mormor's rules": others, "zoë": ours}
    assert (load_rules("ZOË"), load_rules("../Mormor's rules")) == (ours, others)
    assert {path.parent for path in home.rglob("*.toml")} == {home / "rules"}
    with pytest.raises(UnusableInput, match="did you mean 'zoë'"):
        load_rules("zoe")
    forget_rules("Zoë")
    assert list(saved_rules()) == ["../Mormor's rules"]


def test_a_presets_name_and_one_set_too_many_are_refused():
    with pytest.raises(UnusableInput, match="name of a preset"):
        save_rules_as("Kids", HouseRules())
    for number in range(MOST_SAVED):
        save_rules_as(f"Rules {number}", HouseRules())
    with pytest.raises(UnusableInput, match="delete one first"):
        save_rules_as("One more", HouseRules())
    save_rules_as("Rules 0", PRESETS["kids"])
    assert load_rules("rules 0") == PRESETS["kids"]


def test_damaged_saved_rules_block_only_themselves(home):
    save_rules_as("Ours", HouseRules())
    next(home.rglob("*.toml")).write_text('name = "Ours"\n[rules]\ndecks = 9')
    save_rules_as("Theirs", HouseRules())
    assert list(saved_rules()) == ["Theirs"]
    with pytest.raises(UnusableInput, match="decks must be"):
        load_rules("Ours")
