"""Calibration with no page: the first card that lies still gives the zone, and the slaps after it the seats."""

import math

from referee.errors import UnusableInput
from referee.rules.names import FEWEST_PLAYERS
from referee.setup.calibrating import Calibration, SetupStep
from referee.setup.checks import Check
from referee.sight.networks import Networks
from referee.table import MIDDLE, Table
from referee.video.frame import Frame
from referee.video.source import Lost, Source

LONGEST_SECONDS = 120
OUTLINE_SECONDS = 2  # for which a card that was found by its index may still be under the hand that laid it
LAST_SLAP_SECONDS = 15  # with no new seat for this long, everybody has slapped


def calibrate_unattended(
    source: Source, networks: Networks, players: tuple[str, ...] | None = None
) -> tuple[Table, tuple[Check, ...]]:
    """The players are named clockwise from whoever slaps first."""
    calibration, seats, last_slap = Calibration(Table(MIDDLE, ()), networks), 0, 0.0
    calibration.step, found = SetupStep.PILE, math.inf
    for item in source:
        if isinstance(item, Lost):
            raise UnusableInput(item.reason)
        if not isinstance(item, Frame):
            continue
        calibration.see(item, source.fps)
        if card := calibration.card:
            found = min(found, item.t)
            calibration.step = SetupStep.SEATS if card.outlined or item.t > found + OUTLINE_SECONDS else SetupStep.PILE
        if len(calibration.table.seats) > seats:
            seats, last_slap = len(calibration.table.seats), item.t
        settled = seats >= FEWEST_PLAYERS and item.t - last_slap > LAST_SLAP_SECONDS
        if item.t > LONGEST_SECONDS or (seats == len(players) if players else settled):
            break
    if not calibration.card:
        raise UnusableInput(
            f"no card was found in {source.name}: lay one face up, with the camera closer or more light"
        )
    table = calibration.finished()
    return (table.named(players) if players else table), calibration.checks
