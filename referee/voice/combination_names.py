"""Has the voice learn the names of a table's own combinations, away from the game's thread."""

import logging
import threading

from referee.errors import UnusableInput
from referee.rules.house import HouseRules
from referee.rules.spelling import capital
from referee.voice import names, phrases
from referee.voice.name_renderer import NamingProgress

log = logging.getLogger(__name__)


def unlearnt(rules: HouseRules) -> list[str]:
    own = (each.name for each in rules.combination)
    return [name for name in own if name not in phrases.COMBOS and not names.name_file(name).exists()]


class CombinationNames:
    def __init__(self) -> None:
        self.progress = NamingProgress()
        self.unsayable: frozenset[str] = frozenset()
        self._one_at_a_time = threading.Lock()

    def learn(self, rules: HouseRules, *, download: bool = False) -> threading.Thread | None:
        """Nothing is downloaded unless the table has asked for that."""
        if not self.wanted(rules) or not (download or names.has_voice()):
            return None
        self.progress = NamingProgress("Getting ready", 0)
        thread = threading.Thread(target=self._render, args=(rules,), name="combination names", daemon=True)
        thread.start()
        return thread

    def wanted(self, rules: HouseRules) -> list[str]:
        return [name for name in unlearnt(rules) if name not in self.unsayable and names.sayable(name)]

    def _render(self, rules: HouseRules) -> None:
        with self._one_at_a_time:
            outcome = ""
            try:
                if wanted := self.wanted(rules):
                    self.unsayable |= {*names.speak_apart(wanted, self._note)}
            except UnusableInput as error:
                outcome = capital(str(error).removesuffix(names.SEATS_INSTEAD)) + "."
            finally:
                self._note(outcome, None)

    def _note(self, text: str, done: float | None) -> None:
        self.progress = NamingProgress(text, done)


COMBINATION_NAMES = CombinationNames()
"""One for the program, as there is one folder of names."""


def learn_combinations(rules: HouseRules, *, aloud: bool = True, wait: bool = False) -> None:
    """As a game opens. A name is spoken from the moment that it is rendered."""
    if not aloud:
        return
    if (thread := COMBINATION_NAMES.learn(rules)) and wait:
        thread.join()
    if (missing := unlearnt(rules)) and not names.has_voice():
        log.warning(
            "The voice says “%s” for %s. Choose “Learn their names” on the page, before a deal.",
            phrases.OWN_COMBO,
            ", ".join(missing),
        )
