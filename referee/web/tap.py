"""What a page sent with a tap, each value checked as it is taken."""

import json
from dataclasses import dataclass
from typing import Any, Self

from referee.errors import UnusableInput

LARGEST_NUMBER = 1e9


@dataclass(frozen=True)
class Tap:
    values: dict[str, Any]

    @classmethod
    def of(cls, body: bytes) -> Self:
        try:
            values = json.loads(body or b"{}")
        except (ValueError, RecursionError):
            values = None
        if not isinstance(values, dict):
            raise UnusableInput("a tap must be a JSON object")
        return cls(values)

    def has(self, key: str) -> bool:
        return self.values.get(key) is not None

    def text(self, key: str) -> str:
        return str(self._taken(key, "text", str))

    def flag(self, key: str) -> bool:
        return bool(self._taken(key, "true or false", bool))

    def whole(self, key: str) -> int:
        return int(self._taken(key, "a whole number", int))

    def number(self, key: str) -> float:
        return float(self._taken(key, "a number", int, float))

    def _taken(self, key: str, wanted: str, *kinds: type) -> Any:
        value = self.values.get(key)
        if type(value) not in kinds or (isinstance(value, int | float) and not abs(value) <= LARGEST_NUMBER):
            raise UnusableInput(f"{key} must be {wanted}")
        return value
