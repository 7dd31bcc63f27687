"""Any number that the house rules allow, from a few recordings."""

_SMALL = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
WORDS = dict(enumerate(_SMALL, 1)) | dict(zip(range(20, 100, 10), _TENS, strict=True))
MOST = 99


def number_words(number: int) -> tuple[str, ...]:
    """Takes a number from 1 to `MOST`."""
    return (WORDS[number],) if number in WORDS else (WORDS[number - number % 10], WORDS[number % 10])


def with_number(before: str, number: int, after: str = "") -> tuple[str, ...]:
    """The parts of a sentence that has this number between those phrases. Either phrase may be empty."""
    parts = [*filter(None, (before, *number_words(number), after))]
    parts[0] = parts[0] if before else parts[0].capitalize()
    parts[-1] += "" if after else "."
    return tuple(parts)
