"""Says where the seats are, so that whoever did not set them can check the names."""

from referee.table import Seat, Table


def who_sits_where(table: Table) -> str:
    return f"In the picture, {', '.join(f'{seat.name} is at the {_edge(seat)}' for seat in table.seats)}."


def _edge(seat: Seat) -> str:
    rows, columns = ("top", "", "bottom"), ("left", "", "right")
    return " ".join(filter(None, (rows[_third(seat.y)], columns[_third(seat.x)]))) or "middle"


def _third(share: float) -> int:
    return (share > 0.3) + (share > 0.7)
