"""A scramble's ruling, as its replay tells it: who won or pays what, and why."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from referee.game.piles import Outcome
from referee.replay.head_starts import with_head_starts
from referee.replay.story import Hand, Story
from referee.rules.cards import JOKER, UNREAD, Card
from referee.rules.combinations import combinations, runs_round_the_ace
from referee.rules.events import Event, LockedOut, Penalty, PileWon, Slap, Strike, Unsure, Verdict
from referee.rules.game import step
from referee.rules.head_starts import is_uneven
from referee.rules.house import HouseRules
from referee.rules.margins import margin_between, winners_margin
from referee.rules.plays import Scramble
from referee.rules.spelling import capital
from referee.rules.state import State
from referee.rules.wording import WAIVED, cards_in_words

LONGEST_NAME = 16  # letters, in a sentence
USUAL_REACTION = 0.55  # seconds; where a replay looks for a slap that nobody timed
ALIKE = 0.15  # seconds between reaction times that one rough figure can stand for
STILL_CHASING = 1.5  # seconds after a combination was covered, in which a slap was meant for it
NOT_IN_A_CHALLENGE = "This table allows no slaps during a challenge"
_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king", JOKER.rank: "joker", None: "unread card"}


def story_of(scramble: Scramble, before: State, outcome: Outcome | None = None) -> Story | None:
    """None where there is nothing to replay: no pile, or only its winner collecting it.

    `outcome` is what became of the pile. It never changes what the replay says of the hands.
    """
    _, events = step(before, scramble)
    slaps, pile = [event for event in events if isinstance(event, Slap)], before.pile
    if not slaps or scramble.t is None or not pile.cards:
        return None
    card_t = None if pile.untimed and not scramble.untimed else pile.flipped_at
    story = Story("unsure", "", "", (), tuple(map(str, pile.cards)), card_t=card_t)
    story = _with_hands(story, scramble, slaps)
    if pile.combos:
        story = _with_combination(story, before.rules.spoken(pile.combos), pile.cards, before.rules)
    taken = outcome.kept if outcome and outcome.kept.reason == "slap" else None
    story = _ruled(story, scramble, before, events, taken)
    if is_uneven(slaps):
        story = with_head_starts(story, scramble, slaps)
    if outcome and story.outcome == "good" and outcome.kept.player != outcome.won.player:
        story = _taken_by_another(story, outcome)
    headline, reason = (_shortened(text, before.names) for text in (story.headline, story.reason))
    return replace(story, headline=headline, reason=reason)


def _ruled(story: Story, scramble: Scramble, before: State, events: Sequence[Event], taken: PileWon | None) -> Story:
    slaps = [event for event in events if isinstance(event, Slap)]
    verdicts = {slap.verdict for slap in slaps}
    if Verdict.GOOD in verdicts:
        won = next(event for event in events if isinstance(event, PileWon))
        seen_first = slaps[1:] and slaps[0].player == won.player and not scramble.estimated
        underneath = won.player if seen_first else None  # the table may give the pile to the hand on top
        headline, reason = (
            f"{won.player} wins {cards_in_words(won.cards)}",
            _why_won(scramble, slaps, won.player, before),
        )
        return replace(story, outcome="good", headline=headline, reason=reason, underneath=underneath)
    if Verdict.TOO_CLOSE in verdicts:
        return _too_close(story, scramble, slaps, taken)
    if Verdict.BAD in verdicts:
        first = next(slap for slap in slaps if slap.verdict == Verdict.BAD)
        return _why_bad(replace(story, outcome="bad", headline=f"Bad slap: {_price(events)}"), first, before)
    if scramble.played_on:
        return replace(story, headline="No pile was won", reason="The table played on")
    if any(isinstance(event, Unsure) and event.bad_slap for event in events):
        return _why_bad(replace(story, outcome="bad", headline="Bad slap: no fine"), slaps[0], before)
    if any(isinstance(event, Unsure) for event in events):
        reason = "Not seen well enough to fine" if scramble.doubtful else "A card that could decide it was not read"
        if before.pile.incomplete and slaps[1:] and not scramble.too_close and not scramble.estimated:
            return replace(story, headline=f"{slaps[0].player} was first", reason="Cards under it were not seen")
        return replace(story, headline=_gets(taken) if taken else "No ruling", reason=reason)
    if slaps[0].in_challenge:
        cards, rules = before.pile.cards, before.rules
        story = _with_combination(story, rules.spoken(combinations(cards, rules)), cards, rules)
        return replace(story, headline="Slap ignored", reason=NOT_IN_A_CHALLENGE)
    reason = f"{slaps[0].player} {_may_not(slaps[0].player, before)}"
    if before.pile.too_close:
        reason = "The pile was slapped already"
    elif before.owed_to and not before.rules.slap_owed:
        reason = f"{before.owed_to} had won the pile already"
    return replace(story, headline="Slap ignored", reason=reason)


def _taken_by_another(story: Story, outcome: Outcome) -> Story:
    if outcome.sure:
        return replace(story, headline=f"{outcome.won.player} won, but {outcome.kept.player} took it")
    hands = tuple(replace(hand, reaction="") for hand in story.hands)
    reason = f"{outcome.won.player} seemed to {'win' if story.overtaking else 'be first'}, but that is not sure"
    return replace(story, outcome="unsure", headline=_gets(outcome.kept), reason=reason, hands=hands, underneath=None)


def _may_not(name: str, before: State) -> str:
    return "is locked out" if any(each.locked for each in before.players if each.name == name) else "may not slap"


def taken_back(story: Story) -> Story:
    """For the clip of a play that no longer counts as a slap."""
    hands = tuple(replace(hand, reaction="", measured=False, head_start_ms=None) for hand in story.hands)
    reason = "The ruling was taken back"
    return Story("unsure", "No slap", reason, hands, story.cards, card_t=story.card_t, timing=story.timing)


def _with_hands(story: Story, scramble: Scramble, slaps: Sequence[Slap]) -> Story:
    if scramble.untimed and story.card_t is not None:
        hands = tuple(Hand(slap.player, story.card_t + USUAL_REACTION) for slap in slaps)
        return replace(story, hands=hands, timing="guessed")
    raced = [slap for slap in slaps if slap.verdict in (Verdict.GOOD, Verdict.LATE, Verdict.TOO_CLOSE)]
    # Where the clock did not give the order, these hands' times may be each other's, so they share one or get none.
    margin = margin_between(*raced[:2]) if is_uneven(slaps) and not scramble.too_close else winners_margin(slaps)
    by_the_clock = margin and margin.clear
    rough = slaps if scramble.estimated else raced[:2] if raced[1:] and not by_the_clock else []
    times = [slap.reaction for slap in rough if slap.reaction is not None]
    shared = f"≈{fmean(times):.1f} s" if times and max(times) - min(times) < ALIKE else ""

    def reaction(slap: Slap) -> str:
        return shared if slap in rough else "" if slap.reaction is None else f"{slap.reaction:.2f} s"

    measured = not scramble.estimated
    hands = tuple(
        Hand(slap.player, slap.t, reaction(slap), measured, slap.head_start_ms) for slap in slaps if slap.t is not None
    )
    return replace(story, hands=hands, timing="rough" if rough else "exact")


def _with_combination(story: Story, name: str, cards: Sequence[Card], rules: HouseRules) -> Story:
    """Marks the cards that it can't do without."""
    kept = list(cards)
    for place, card in enumerate(cards):
        kept[place] = UNREAD
        if name not in combinations(kept, rules):
            kept[place] = card
    marked = tuple(place for place, card in enumerate(kept) if card != UNREAD) or (len(cards) - 1,)
    return replace(story, combination=capital(name), marked=marked)


def _why_won(scramble: Scramble, slaps: Sequence[Slap], name: str, before: State) -> str:
    combination = slaps[0].spoken
    late = [slap.player for slap in slaps if slap.verdict == Verdict.LATE]
    if slaps[0].verdict == Verdict.IGNORED:
        return f"{slaps[0].player} was first, but {_may_not(slaps[0].player, before)}"
    if scramble.estimated or scramble.given_to:
        return f"The table gave the {combination} to {name}"
    if not late:
        return f"{name} was first on the {combination}" if slaps[1:] else f"Only {name} slapped the {combination}"
    underneath, margin = f"{name}'s hand lay underneath {late[0]}'s", winners_margin(slaps)
    if margin and margin.clear:
        return f"{underneath}, {margin} ahead"
    return f"{underneath}, at most {margin.ms + margin.error} ms ahead" if margin and margin.error else underneath


def _too_close(story: Story, scramble: Scramble, slaps: Sequence[Slap], taken: PileWon | None) -> Story:
    tied = [slap.player for slap in slaps if slap.verdict == Verdict.TOO_CLOSE]
    reason = f"{' and '.join(tied) if len(tied) == 2 else f'{len(tied)} hands'} landed together"
    if scramble.more_fingers:
        reason = f"{scramble.more_fingers} has more fingers on the cards"
    if taken:
        reason = f"Too close to call, so the pile went to {taken.player}"
    return replace(story, outcome="too_close", headline=_gets(taken) if taken else "Too close", reason=reason)


def _why_bad(story: Story, slap: Slap, before: State) -> Story:
    pile, rules = before.pile, before.rules
    top, name = _RANKS.get(pile.cards[-1].rank, pile.cards[-1].rank), slap.player
    if pile.paid_into and not rules.slaps_during_challenge:
        return replace(story, reason=NOT_IN_A_CHALLENGE)
    if len(pile.cards) == 1:
        return replace(story, reason=f"The {top} alone makes no combination")
    covered = combinations(pile.cards[:-1], rules)
    if covered and story.timing != "guessed" and slap.reaction is not None and slap.reaction < STILL_CHASING:
        when = f"{slap.reaction:.1f} s" if slap.reaction >= 0.05 else "just"
        reason = f"The {top} covered the {rules.spoken(covered)} {when} before {name}'s hand"
        story = _with_combination(story, rules.spoken(covered), pile.cards[:-1], rules)
        return replace(story, reason=reason, combination=f"{story.combination}, covered")
    if runs_round_the_ace(pile.cards, rules):
        story = _with_combination(story, "run", pile.cards, replace(rules, run_wraps=True))
        return replace(story, reason="At this table, no run goes round the ace")
    if elsewhere := combinations(pile.cards, standard := HouseRules(run_length=rules.run_length)):
        story = _with_combination(story, elsewhere[0], pile.cards, standard)
        return replace(story, reason=f"{story.combination} is not in this table's rules")
    below = _RANKS.get(pile.cards[-2].rank, pile.cards[-2].rank)
    return replace(story, reason=f"The {top} on the {below} makes no combination")


def _price(events: Sequence[Event]) -> str:
    for event in events:
        if isinstance(event, PileWon) and event.forfeited_by:
            return _gets(event)
    match [event for event in events if isinstance(event, Penalty | Strike)]:
        case [] if waived := {event.fine for event in events if isinstance(event, Slap) and event.fine}:
            return f"fine {WAIVED[max(waived)]}"
        case []:
            return "locked out" if any(isinstance(event, LockedOut) for event in events) else "no penalty"
        case [Penalty(player, to=dict(to))] if len(to) > 1:
            return f"{player} pays {len(to)} players"
        case [Penalty(player, cards)]:
            return f"{player} pays {cards_in_words(cards)}"
        case [Strike(player)]:
            return f"a strike for {player}"
        case [Penalty(cards=cards), Penalty(cards=same)] if cards == same:
            return f"two pay {cards_in_words(cards)} each"
        case fines:
            return f"{len(fines)} penalties"


def _gets(taken: PileWon) -> str:
    return f"{taken.player} gets {cards_in_words(taken.cards)}"


def _shortened(text: str, players: Sequence[str]) -> str:
    """Long names give way to their first word, or else their first letters, so that the sentence is never cut."""
    first_words = [name.partition(" ")[0] for name in players]
    for name, word in sorted(zip(players, first_words, strict=True), key=lambda pair: -len(pair[0])):
        if len(name) > LONGEST_NAME:
            enough = 2 < len(word) <= LONGEST_NAME and first_words.count(word) == 1
            text = text.replace(name, word if enough else name[: LONGEST_NAME - 1].rstrip(" -") + "…")
    return text
