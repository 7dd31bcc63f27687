"""The taps that change the house rules. They run on the thread that owns the game."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from referee.app.session import Session
from referee.files.schema import Flag
from referee.rules.house import COMBINATIONS, PRESETS, house_rules
from referee.rules.spelling import choose
from referee.web.arguments import Action, Text, Whole


def _preset(session: Session, *, name: Text) -> None:
    session.agree(lambda agreed: replace(agreed, rules=PRESETS[choose("preset", name, PRESETS)]))


def _combination(session: Session, *, name: Text, on: Flag) -> None:
    name = choose("combination", name, COMBINATIONS)
    _change_rule(session, "slaps", lambda slaps: [other for other in slaps if other != name] + [name] * on)


def _chances(session: Session, *, rank: Text, chances: Whole) -> None:
    _change_rule(session, "chances", lambda was: {key: n for key, n in (was | {rank: chances}).items() if n})


def _rule(session: Session, *, key: Text, value: object) -> None:
    _change_rule(session, key, lambda _: value)


def _change_rule(session: Session, key: str, change: Callable[[Any], object]) -> None:
    """Goes through the keys of a rules file, so that a page is held to the same limits."""

    def changed(keys: dict[str, Any]) -> dict[str, Any]:
        return keys | {key: change(keys.get(key))}

    session.agree(lambda agreed: replace(agreed, rules=house_rules(changed(agreed.rules.as_keys()))))


TAPS: dict[str, Action] = {
    "preset": _preset,
    "combination": _combination,
    "chances": _chances,
    "rule": _rule,
}
