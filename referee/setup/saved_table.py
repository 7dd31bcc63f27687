"""Whether a film shows the table that was set up."""

import cmath
import math
from collections.abc import Sequence

from referee.rules.names import alike
from referee.setup import seating
from referee.setup.survey import Survey
from referee.table import Table
from referee.watch.shoulders import apart

OFF_CENTRE = 0.3
"""The share of the saved zone's width or height by which the pile may lie off its middle."""
RESIZED = 1.5
"""The factor by which the cards may be larger or smaller than they were."""
OFF_SEAT = math.radians(35)
"""A player's flips may come from this far beside their seat, which a slap of their other hand may have set."""


def saved_if_it_fits(saved: Table, survey: Survey, players: Sequence[str] | None) -> Table | None:
    """The saved table with these players in its seats, unless the film shows something else."""
    if players and len(players) != len(saved.seats):
        return None
    if survey.found_the_pile and not same_pile(saved, survey.table):
        return None
    sitters = [seat_near(saved, place) for place in survey.table.places.values()]
    if None in sitters or len(set(sitters)) < (len(saved.seats) if survey.complete else len(sitters)):
        return None
    if players and sitters and set(map(alike, players)) != set(map(alike, saved.names)):
        leader = saved.names.index(sitters[0]) - survey.players.index(survey.table.names[0])
        saved = seating.led_by(saved, saved.names[leader % len(saved.names)])
    return saved.named(players) if players else saved


def same_pile(saved: Table, found: Table) -> bool:
    off = seating.middle_of(found.zone) - seating.middle_of(saved.zone)
    grown = (found.card_width or 1) / (saved.card_width or found.card_width or 1)
    centred = max(abs(off.real) / saved.zone.w, abs(off.imag) / saved.zone.h) < OFF_CENTRE
    return centred and 1 / RESIZED < grown < RESIZED


def seat_near(table: Table, place: tuple[float, float]) -> str | None:
    """Who sits that way from the pile."""
    middle = seating.middle_of(table.zone)
    ways = {name: cmath.phase(complex(*at) - middle) for name, at in table.places.items()}
    misses = {name: apart(way, cmath.phase(complex(*place) - middle)) for name, way in ways.items()}
    return min((name for name in misses if misses[name] < OFF_SEAT), key=misses.__getitem__, default=None)
