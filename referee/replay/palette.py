"""The colours of a replay, as red, green and blue."""

from referee.replay.story import Outcome, Seats

Colour = tuple[int, int, int]

NIGHT: Colour = (15, 20, 27)
SLATE: Colour = (34, 43, 55)
MIST: Colour = (156, 168, 184)
WHITE: Colour = (246, 247, 249)
CARD_RED: Colour = (208, 32, 48)

OUTCOMES: dict[Outcome, Colour] = {
    "good": (74, 222, 128),
    "bad": (251, 113, 113),
    "too_close": (251, 191, 36),
    "unsure": (251, 191, 36),
}
SEATS: tuple[Colour, ...] = (
    *((86, 190, 250), (255, 166, 66), (232, 146, 220), (84, 222, 184)),
    *((244, 228, 88), (172, 160, 255), (255, 140, 130), (186, 226, 110)),
)


def seat_colour(name: str, seats: Seats) -> Colour:
    return SEATS[list(seats).index(name) % len(SEATS)] if name in seats else WHITE
