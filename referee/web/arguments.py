"""What a page sends with a tap, checked against the keyword parameters of the function that takes it."""

import inspect
import json
from collections.abc import Callable
from dataclasses import fields, make_dataclass
from functools import cache
from typing import Annotated, Any

from pydantic import Field, StrictFloat, StrictInt, StrictStr

from referee.errors import UnusableInput
from referee.files.schema import checked, must_be

Answer = dict[str, Any] | None
Action = Callable[..., Answer]

_MODEST = Field(ge=-(10**9), le=10**9)
Text = Annotated[StrictStr, must_be("text")]
Whole = Annotated[StrictInt, _MODEST, must_be("a whole number")]
Number = Annotated[StrictFloat, _MODEST, must_be("a number")]


def arguments_for(action: Action, body: bytes) -> dict[str, Any]:
    """A key that is left out is None, and one that the action doesn't take is ignored."""
    try:
        sent = json.loads(body or b"{}")
    except (ValueError, RecursionError):
        sent = None
    if not isinstance(sent, dict):
        raise UnusableInput("a tap must be a JSON object")
    kind = _parameters(action)
    return dict(vars(checked(kind, {each.name: sent.get(each.name) for each in fields(kind)})))


@cache
def _parameters(action: Action) -> type[Any]:
    keywords = [each for each in inspect.signature(action).parameters.values() if each.kind is each.KEYWORD_ONLY]
    return make_dataclass("Tap", [(each.name, each.annotation) for each in keywords])
