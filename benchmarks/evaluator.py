"""Scores a referee's events against a clip's truth. The first word counts, since that is what the table hears."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from datasets.clips import Event
from referee.packs.truth import of_type
from referee.rules.margins import Margin

SCRAMBLE = 0.6
"""Seconds from a scramble's first hand to its last."""
CLEAR_LEAD = 1.5
"""Frames. With such a lead, some frame shows one hand down and not the other."""

RACED = ("good", "late", "too_close")
SURE, SURENESS = 0.95, (0, 0.8, 0.9, 0.95, 0.99, 1)
"""The `sure` from which a ruling counts as sure, and the bands in which it is compared with what was so."""

Pair = tuple[Event | None, Event | None]
"""A true event and the referee's. One is None where it was missed or invented."""


@dataclass
class Score:
    counts: Counter[str] = field(default_factory=Counter)
    delays: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    drifts: list[int] = field(default_factory=list)
    """At each pile, the most by which a player's count is off."""
    errors: list[str] = field(default_factory=list)

    def add(self, other: "Score") -> None:
        self.counts.update(other.counts)
        self.drifts += other.drifts
        for kind, delays in other.delays.items():
            self.delays[kind] += delays

    def tally(self, kind: str, pairs: Sequence[Pair], same: Callable[[Event, Event], bool]) -> None:
        """An invented event is an error too, so what is right can fall below 0."""
        wrong = [(true, said) for true, said in pairs if not (true and said and same(true, said))]
        total = sum(true is not None for true, _ in pairs)
        self.counts.update({kind: total, f"{kind} right": total - len(wrong)})
        self.errors += [f"{kind}: {_brief(true)} > {_brief(said)}" for true, said in wrong]

    def figures(self) -> dict[str, str]:
        counts = self.counts
        kinds = ("flips", "calls", "clear slaps", "close slaps", "piles", "owners", "objections", "endings", "margins")
        shares = {kind: (f"{kind} right", kind) for kind in kinds}
        shares |= {"close wrong": ("close wrong", "close slaps"), "bad slaps fined": ("fined", "bad slaps")}
        shares |= {"hands found": ("hands found", "hands"), "flinches called": ("flinches called", "flinches")}
        shares |= {"sure and right": (f"right from {SURE}", f"said from {SURE}")}
        shares |= {f"sure {low} to {high}": (f"right in {low}", f"said in {low}") for low, high in pairwise(SURENESS)}
        shares |= {"grabs objected to": ("objections right", "grabs"), "talking, seconds": ("talking", "listened")}
        figures = {
            name: f"{counts[part]}/{counts[whole]} ({counts[part] / counts[whole]:.1%})"
            for name, (part, whole) in shares.items()
            if counts[whole]
        }
        figures |= {name: str(counts[name]) for name in ("false slaps", "false endings", "unjust fines")}
        if counts["margins"]:
            figures["margin's error"] = f"± {counts['errors shown'] / counts['margins']:.0f} ms on average"
        if self.drifts:
            figures["count drift"] = f"{np.quantile(self.drifts, 0.95, method='higher')} cards at 95 %"
        for kind, delays in self.delays.items():
            if delays:
                figures[f"{kind} delay"] = "{:.3f} s median, {:.3f} s at 95 %".format(*np.quantile(delays, [0.5, 0.95]))
        return figures


def matched(
    truth: Sequence[Event], said: Sequence[Event], early: float, late: float, same: Callable[[Event, Event], bool]
) -> list[Pair]:
    """Each event with its counterpart in time. Those that agree are matched first, then the nearest."""
    near = [
        (i, j) for i, a in enumerate(truth) for j, b in enumerate(said) if a["t"] - early <= b["t"] <= a["t"] + late
    ]
    near.sort(key=lambda ij: (not same(truth[ij[0]], said[ij[1]]), abs(truth[ij[0]]["t"] - said[ij[1]]["t"])))
    partner: dict[int, int] = {}
    for i, j in near:
        if i not in partner and j not in partner.values():
            partner[i] = j
    pairs: list[Pair] = [(event, said[partner[i]] if i in partner else None) for i, event in enumerate(truth)]
    return pairs + [(None, event) for j, event in enumerate(said) if j not in partner.values()]


def score(truth: list[Event], said: list[Event]) -> Score:
    """Where the truth has `unseen` spells only outcomes are scored, and where it has `flips_only` only the flips."""
    about, result = truth[0], Score()
    if about.get("no_slaps") or not about.get("flips_only"):
        _fines(of_type("slap", truth), of_type("slap", said), result)
    if not about.get("flips_only"):
        _owners(of_type("pile_won", truth), of_type("pile_won", said), result)
        _objections(truth, of_type("objection", said), result)
        _ending(of_type("game_over", truth), of_type("game_over", said), result)
    if about.get("unseen"):
        return result
    flips = [flip for flip in of_type("flip", said) if flip["card"] not in about.get("initial", ())]
    pairs = matched(of_type("flip", truth), flips, about.get("slack", 0.5), 1.5, same_card)
    result.tally("flips", pairs, same_card)
    if about.get("flips_only"):
        return result
    result.delays["flip"] += [flip["decided"] - true["t"] for true, flip in pairs if true and flip]
    _calls(truth, said, result)
    _slaps(_scrambles(truth), _scrambles(said), of_type("say", said), about["fps"], result)
    hands = matched(of_type("slap", truth), of_type("slap", said), 0.3, 0.3, same_player)
    found = sum(bool(true and hand and same_player(true, hand)) for true, hand in hands)
    result.counts.update({"hands": len(of_type("slap", truth)), "hands found": found})
    _margins([(true, hand) for true, hand in hands if true and hand and same_player(true, hand)], result)
    _flinches(about.get("flinches", []), [hand for true, hand in hands if hand and not true], result)
    result.tally("piles", matched(of_type("pile_won", truth), of_type("pile_won", said), 3, 4, _same_pile), _same_pile)
    return result


def _margins(hands: list[tuple[Event, Event]], result: Score) -> None:
    """Of the races whose first two hands were both found, each given with its true one."""
    raced = sorted((pair for pair in hands if pair[1]["verdict"] in RACED), key=lambda pair: pair[1]["t"])
    began = -np.inf
    for (true, first), (true_second, second) in pairwise(raced):
        if first["t"] > began + SCRAMBLE:
            began = first["t"]
            if second["t"] <= began + SCRAMBLE and "margin" in second:
                shown = Margin.of(second["margin"], second.get("uncertainty"))
                lead = 1000 * (true_second["t"] - true["t"])
                within = abs(lead - shown.ms) <= shown.error and (lead >= 0 or first["verdict"] != "good")
                result.counts.update({"margins": 1, "margins right": within, "errors shown": shown.error})


def _fines(truth: list[Event], said: list[Event], result: Score) -> None:
    deserved, given = ([slap for slap in slaps if slap["verdict"] == "bad"] for slaps in (truth, said))

    def among(slap: Event, others: list[Event]) -> bool:
        return any(other["player"] == slap["player"] and abs(other["t"] - slap["t"]) < SCRAMBLE for other in others)

    unjust = [slap for slap in given if not among(slap, deserved)]
    fined = sum(among(slap, given) for slap in deserved)
    result.counts.update({"bad slaps": len(deserved), "fined": fined, "unjust fines": len(unjust)})
    result.errors += [f"UNJUST FINE: {_brief(slap)}" for slap in unjust]


def _flinches(flinches: list[Event], invented: list[Event], result: Score) -> None:
    """One that is called a slap counts against, unless the ruling leaves it ignored."""
    ruled = [slap for slap in invented if slap["verdict"] != "ignored"]
    called = [
        true
        for true, slap in matched(flinches, ruled, 0.3, 0.3, same_player)
        if true and slap and same_player(true, slap)
    ]
    result.counts.update({"flinches": len(flinches), "flinches called": len(called)})
    result.errors += [f"flinch called a slap: {_brief(flinch)}" for flinch in called]


def _sureness(pairs: list[Pair], result: Score) -> None:
    for true, ruled in pairs:
        if ruled and ruled["verdict"] in ("good", "bad"):
            sure = ruled.get("sure", 1)
            right = bool(true and true["verdict"] == ruled["verdict"]) and _borne_out(true or {}, ruled)
            bands = [f"in {max(low for low in SURENESS[:-1] if low <= sure)}", *[f"from {SURE}"] * (sure >= SURE)]
            result.counts.update({f"{kind} {band}": n for band in bands for kind, n in (("said", 1), ("right", right))})


def _borne_out(true: Event, ruled: Event) -> bool:
    """A fine that spares one of several bad hands is still right."""
    return bool(ruled["fined"] <= true["fined"]) if true["fined"] else same_player(true, ruled)


def same_player(true: Event, said: Event) -> bool:
    return bool(true["player"] == said["player"])


def _owners(truth: list[Event], said: list[Event], result: Score) -> None:
    """Here the last word counts, since the game may move a pile to whoever took it."""
    standing: dict[int, Event] = {}
    invented: list[Pair] = []
    for pile in said:
        apart = {i: abs(pile["t"] - true["t"]) for i, true in enumerate(truth) if -3 <= pile["t"] - true["t"] <= 4}
        if apart:
            standing[min(apart, key=apart.__getitem__)] = pile
        else:
            invented.append((None, pile))
    pairs: list[Pair] = [(true, standing.get(i)) for i, true in enumerate(truth)]
    result.tally("owners", pairs + invented, same_player)
    for i, pile in standing.items():
        result.drifts.append(max(abs(pile["counts"].get(name, 0) - n) for name, n in truth[i]["counts"].items()))


def _objections(truth: list[Event], said: list[Event], result: Score) -> None:
    """One is right if that player was first at that slap, and the other took the pile."""

    def same(grab: Event, objection: Event) -> bool:
        return all(grab[key] == objection[key] for key in ("player", "taken_by"))

    takers = {pile["t"]: pile["player"] for pile in of_type("pile_won", truth)}
    won = (slap | {"taken_by": takers.get(slap["t"])} for slap in of_type("slap", truth) if slap["verdict"] == "good")
    grabs = [slap for slap in won if slap["taken_by"] not in (None, slap["player"])]
    pairs = matched(grabs, said, SCRAMBLE, SCRAMBLE, same)
    wrong = [objection for grab, objection in pairs if objection and not (grab and same(grab, objection))]
    result.counts.update({"grabs": len(grabs), "objections": len(said), "objections right": len(said) - len(wrong)})
    result.errors += [f"WRONG OBJECTION: {_brief(objection)}" for objection in wrong]


def _ending(truth: list[Event], said: list[Event], result: Score) -> None:
    """A winner who is announced before the game is over makes it wrong."""
    for end in truth:
        right = [each["winners"] == end["winners"] and each["decided"] > end["t"] - 1 for each in said]
        result.counts.update({"endings": 1, "endings right": bool(right) and all(right)})
    result.counts["false endings"] += 0 if truth else len(said)


def _calls(truth: list[Event], said: list[Event], result: Score) -> None:
    def same(true: Event, call: Event) -> bool:
        return bool(true["combos"] == call["combos"])

    pairs, spoken = (
        matched(of_type("slappable", truth), of_type("slappable", said), 0.5, 1.5, same),
        of_type("say", said),
    )
    result.tally("calls", pairs, same)
    for true, call in pairs:
        if true and spoken:  # a call that never sounds counts as a second late
            starts = [each["t"] - true["t"] for each in spoken if call and each["t"] >= call["decided"] - 0.002]
            result.delays["voice"].append(min([*starts, 1]))


def _slaps(truth: list[Event], said: list[Event], spoken: list[Event], fps: float, result: Score) -> None:
    pairs = matched(truth, said, 0.3, 0.3, _same_ruling)
    _sureness(pairs, result)
    clear = [(true, ruled) for true, ruled in pairs if true and true["lead"] * fps >= CLEAR_LEAD]
    close = [(true, ruled) for true, ruled in pairs if true and true["lead"] * fps < CLEAR_LEAD]
    result.tally("clear slaps", clear, _same_ruling)
    result.tally("close slaps", close, _same_ruling)
    wrong = [not ruled or not (_same_ruling(true, ruled) or ruled["verdict"] == "too_close") for true, ruled in close]
    invented = [ruled for true, ruled in pairs if not true]
    result.counts.update({"close wrong": sum(wrong), "false slaps": len(invented)})
    result.errors += [f"false slap: {_brief(ruled)}" for ruled in invented]
    result.delays["verdict"] += [ruled["decided"] - true["t"] for true, ruled in pairs if true and ruled]
    for true, ruled in pairs:
        if spoken and true and ruled and true["verdict"] == "good" and _same_ruling(true, ruled):
            calls = [each for each in spoken if each["t"] >= ruled["decided"] - 0.002]
            starts = [each["t"] - true["t"] for each in calls if each["text"].startswith(true["player"])]
            result.delays["name"].append(min([*starts, 5]))


def _scrambles(events: list[Event]) -> list[Event]:
    """Each one's first hand, with its lead in seconds and the players who were fined."""
    scrambles: list[Event] = []
    for slap in (slap for slap in of_type("slap", events) if slap["verdict"] != "ignored"):
        if not scrambles or slap["t"] >= scrambles[-1]["t"] + SCRAMBLE:
            scrambles.append(slap | {"lead": np.inf, "fined": set()})
        elif scrambles[-1]["verdict"] != "bad" and scrambles[-1]["lead"] == np.inf:
            scrambles[-1]["lead"] = slap["t"] - scrambles[-1]["t"]
        if slap["verdict"] == "bad":
            scrambles[-1]["fined"].add(slap["player"])
    return scrambles


def same_card(true: Event, said: Event) -> bool:
    """A flip may leave its suit open."""
    return said["card"] in (true["card"], true["card"][:-1] + "?")


def _same_ruling(true: Event, said: Event) -> bool:
    keys = ("verdict", "fined") if true["verdict"] == "bad" else ("verdict", "fined", "player")
    return all(true[key] == said[key] for key in keys)


def _same_pile(true: Event, said: Event) -> bool:
    return all(true[key] == said[key] for key in ("player", "cards"))


def _brief(event: Event | None) -> str:
    if event is None:
        return "nothing"
    words = (str(event[key]) for key in ("player", "card", "verdict", "combos", "cards", "sure") if event.get(key))
    return f"{' '.join(words)} at {event['t']:.2f} s"
