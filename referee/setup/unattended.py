"""Calibration with no page. Either a game is played, or one card lies still and each player slaps it."""

import math

from referee.errors import UnusableInput
from referee.rules.house import HouseRules
from referee.rules.names import FEWEST_PLAYERS
from referee.setup import seating
from referee.setup.calibrating import Calibration, SetupStep
from referee.setup.checks import Check
from referee.setup.live_survey import LiveSurvey
from referee.setup.saved_table import seat_near
from referee.setup.survey import Patience, Survey
from referee.table import MIDDLE, Table
from referee.video.frame import Frame
from referee.video.source import Lost, Source
from referee.watch.loading import Models
from referee.watch.pipeline import Pipeline

LONGEST_SECONDS = 120
OUTLINE_SECONDS = 2  # for which a card that was found by its index may still be under the hand that laid it
LAST_SLAP_SECONDS = 15  # with no new seat for this long, everybody has slapped
NEXT_CARD_SECONDS = 2  # after the last seat, in which a card shows that the hands came to play
IN_PLAY = 2  # cards


def calibrate_unattended(
    source: Source, models: Models, players: tuple[str, ...] | None = None, rules: HouseRules | None = None
) -> tuple[Table, tuple[Check, ...]]:
    """The players are named clockwise from the first to flip. If the only card lay there, that is the first to slap."""
    networks = models.networks()
    calibration, seats, last_slap = Calibration(Table(MIDDLE, ()), networks), 0, 0.0
    calibration.step, found = SetupStep.PILE, math.inf
    play = LiveSurvey(networks, lambda table: Pipeline(table, models), rules or HouseRules(), players, Patience())
    for item in source:
        if isinstance(item, Lost):
            raise UnusableInput(item.reason)
        if not isinstance(item, Frame):
            continue
        if play.see(item) or item.t > LONGEST_SECONDS:
            break
        if len(play.flips) >= IN_PLAY and calibration.card:
            continue
        calibration.see(item, source.fps)
        if card := calibration.card:
            found = min(found, item.t)
            calibration.step = SetupStep.SEATS if card.outlined or item.t > found + OUTLINE_SECONDS else SetupStep.PILE
        if len(calibration.table.seats) > seats:
            seats, last_slap = len(calibration.table.seats), item.t
        wait = NEXT_CARD_SECONDS if players else LAST_SLAP_SECONDS
        if seats >= (len(players) if players else FEWEST_PLAYERS) and item.t - last_slap > wait:
            break
    if len(play.flips) >= IN_PLAY:
        return _of_the_play(play.survey(), source), calibration.checks
    if not calibration.card:
        raise UnusableInput(
            f"no card was found in {source.name}: lay one face up, with the camera closer or more light"
        )
    table = calibration.finished()
    if play.log and play.flips and (arm := play.flips[0].arm):
        leader = seat_near(table, play.log.place_towards(arm.direction, table.zone))
        table = seating.renumbered(seating.led_by(table, leader)) if leader else table
    return (table.named(players) if players else table), calibration.checks


def _of_the_play(survey: Survey, source: Source) -> Table:
    unseen = [name for name in survey.players if name not in survey.table.names]
    if why := survey.trouble or (unseen and f"no arm of {' or '.join(unseen)} was seen"):
        raise UnusableInput(f"the seats were not found in {source.name}: {why}")
    return survey.table
