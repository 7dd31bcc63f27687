"""What the players agree on before the deal. It is remembered for the next session."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from referee.errors import UnusableInput
from referee.files.folders import agreement_file
from referee.files.text import read_toml, write_toml
from referee.rules.house import HouseRules, house_rules


@dataclass(frozen=True)
class Agreement:
    rules: HouseRules = field(default_factory=HouseRules)
    hints: bool = True
    say_cards: bool = False


def load_agreement() -> Agreement:
    return read_toml(agreement_file(), _agreement) if agreement_file().exists() else Agreement()


def save_agreement(agreed: Agreement) -> None:
    keys = {"hints": agreed.hints, "say_cards": agreed.say_cards, "rules": agreed.rules.as_keys()}
    write_toml(agreement_file(), keys)


def _agreement(keys: Mapping[str, object]) -> Agreement:
    rules, hints, say_cards = keys.get("rules", {}), keys.get("hints", True), keys.get("say_cards", False)
    if not (isinstance(rules, Mapping) and isinstance(hints, bool) and isinstance(say_cards, bool)):
        raise UnusableInput("it needs [rules], and hints and say_cards as true or false; delete it to start afresh")
    return Agreement(house_rules(rules), hints, say_cards)
