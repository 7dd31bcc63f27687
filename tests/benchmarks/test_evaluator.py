from benchmarks.evaluator import score

ABOUT = {"type": "about", "fps": 30}


def flip(card, t):
    return {"type": "flip", "card": card, "t": t, "decided": t}


def slap(player, verdict, t):
    return {"type": "slap", "player": player, "verdict": verdict, "t": t, "decided": t + 0.6}


def test_a_wrong_a_missed_and_an_invented_flip_each_cost_one_and_an_open_suit_nothing():
    truth = [ABOUT, *(flip(card, 3 * n) for n, card in enumerate(["7H", "10S", "QD", "2C", "AS"]))]
    result = score(truth, [flip("7H", 0.1), flip("10?", 3), flip("KD", 6), flip("AS", 12), flip("AS", 20)])
    assert (result.figures()["flips"], len(result.errors)) == ("2/5 (40.0%)", 3)


def test_a_fine_is_unjust_unless_that_player_made_a_bad_slap_then():
    truth = [ABOUT, slap("Ann", "bad", 1), slap("Bob", "good", 5), slap("Ann", "bad", 9)]
    said = [slap("Ann", "bad", 1.1), slap("Bob", "bad", 1.2), slap("Bob", "bad", 5), slap("Ann", "ignored", 9)]
    figures = score(truth, [*said, slap("Cy", "bad", 14)]).figures()
    assert (figures["unjust fines"], figures["bad slaps fined"], figures["false slaps"]) == ("3", "1/2 (50.0%)", "1")


def test_too_close_is_neither_right_nor_wrong_within_a_frame_and_a_half_and_wrong_beyond():
    truth = [ABOUT, slap("Ann", "good", 1), slap("Bob", "late", 1.02), slap("Ann", "good", 5), slap("Bob", "late", 5.2)]
    figures = score(truth, [slap(name, "too_close", t) for t in (1, 5) for name in ("Ann", "Bob")]).figures()
    assert [figures[name] for name in ("close slaps", "close wrong", "clear slaps")] == ["0/1 (0.0%)"] * 3


def test_the_voice_is_timed_from_the_card_and_a_missed_call_is_a_second_late():
    calls = [{"type": "slappable", "combos": ["double"], "t": t, "decided": t + 0.1} for t in (1, 5)]
    assert [
        round(delay, 2) for delay in score([ABOUT, *calls], [calls[0], {"type": "say", "t": 1.2}]).delays["voice"]
    ] == [0.2, 1]


def test_a_pile_belongs_to_whoever_it_was_given_to_last():
    def pile(player, t, ann):
        return {"type": "pile_won", "player": player, "cards": 4, "t": t, "counts": {"Ann": ann, "Bob": 52 - ann}}

    truth = [ABOUT, pile("Ann", 5, 28), pile("Bob", 20, 26)]
    figures = score(truth, [pile("Bob", 5, 24), pile("Ann", 5, 28), pile("Bob", 20, 23)]).figures()
    assert (figures["owners"], figures["count drift"]) == ("2/2 (100.0%)", "3 cards at 95 %")


def test_a_winner_who_is_announced_early_or_in_an_unfinished_game_is_wrong():
    def over(t):
        return {"type": "game_over", "winners": ["Ann"], "t": t, "decided": t}

    endings = [score([ABOUT, over(60)], said).figures()["endings"] for said in ([over(63)], [over(40), over(63)], [])]
    assert endings == ["1/1 (100.0%)", "0/1 (0.0%)", "0/1 (0.0%)"]
    assert score([ABOUT], [over(40)]).figures()["false endings"] == "1"


def test_a_name_is_timed_from_the_hand_to_a_call_that_begins_with_it():
    calls = [{"type": "say", "t": 1.6, "text": "Good slap, Ann!"}, {"type": "say", "t": 2.5, "text": "Ann!"}]
    assert score([ABOUT, slap("Ann", "good", 1)], [slap("Ann", "good", 1), *calls]).delays["name"] == [1.5]


def test_a_margin_is_right_if_the_true_one_lies_within_the_error_that_is_shown():
    truth = [
        ABOUT,
        slap("Ann", "good", 1),
        slap("Bob", "late", 1.09),
        slap("Ann", "good", 5),
        slap("Bob", "late", 5.09),
    ]
    timed = [{"margin": margin, "uncertainty": 0.02} for margin in (0.06, 0.06, 0.032, 0.032)]
    figures = score(truth, [hand | timing for hand, timing in zip(truth[1:], timed, strict=True)]).figures()
    assert (figures["margins"], figures["margin's error"]) == ("1/2 (50.0%)", "± 40 ms on average")
