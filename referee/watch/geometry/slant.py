"""The table's plane, as a table file holds it."""

import cmath
import math
from dataclasses import replace

from referee.sight.rectifier import UPRIGHT_AGAIN
from referee.sight.top_view import Plane
from referee.table import Table


def plane_of(table: Table) -> Plane | None:
    if table.slant is None:
        return None
    return Plane.seen_at(math.radians(table.slant), cmath.rect(1, math.radians((table.roll or 0) - 90)))


def with_plane(table: Table, plane: Plane) -> Table:
    """A slight slant is left out: one card can't tell it from a narrower deck, and play does not need it."""
    if plane.slant < UPRIGHT_AGAIN:
        return replace(table, slant=None, roll=None)
    slant, roll = (float(round(math.degrees(angle))) for angle in (plane.slant, cmath.phase(plane.far * 1j)))
    return replace(table, slant=min(80, slant), roll=roll)
