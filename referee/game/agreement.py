"""What the players agree on before the deal. It is remembered for the next session."""

from dataclasses import asdict, dataclass, field
from functools import partial

from referee.files.folders import agreement_file
from referee.files.schema import Flag, checked
from referee.files.text import read_toml, write_toml
from referee.rules.house import HouseRules
from referee.rulesfile import StoredRules


@dataclass(frozen=True)
class Agreement:
    rules: StoredRules = field(default_factory=HouseRules)
    hints: Flag = True
    say_cards: Flag = False
    calls_only: Flag = False


def load_agreement() -> Agreement:
    return read_toml(agreement_file(), partial(checked, Agreement)) if agreement_file().exists() else Agreement()


def save_agreement(agreed: Agreement) -> None:
    write_toml(agreement_file(), asdict(agreed) | {"rules": agreed.rules.as_keys()})
