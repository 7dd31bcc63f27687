"""What set-up has to say at each moment."""

from referee.rules.names import FEWEST_PLAYERS
from referee.setup.calibrating import SetupStep
from referee.setup.checks import Advice
from referee.setup.guide import Guide
from referee.video.phone.source import Away
from referee.voice import setup_phrases as phrases
from referee.voice.prompts import Prompt
from referee.voice.tones import Tone

STEADY_SECONDS = 1.5  # for which a remedy must be wanted: a lid that is on its way passes through several
MOST_TIMES = 3  # for one remedy in one set-up
REMEDIES = {
    Advice.TILT_DOWN: phrases.LID_DOWN,
    Advice.TILT_UP: phrases.LID_UP,
    Advice.NEARER: phrases.NEARER,
    Advice.FARTHER: phrases.FARTHER,
    Advice.RAISE: phrases.RAISE,
    Advice.CENTRE: phrases.CENTRE,
    Advice.LIGHT: phrases.LIGHT,
    Advice.GLARE: phrases.GLARE,
    Advice.FOCUS: phrases.FOCUS,
}
PHONE_REMEDIES = REMEDIES | {Advice.TILT_DOWN: phrases.PHONE_DOWN, Advice.TILT_UP: phrases.PHONE_UP}
WHY_AWAY: dict[str, str] = {
    Away.UNSCANNED: phrases.SCAN,
    Away.STARTING: phrases.ALLOW,
    Away.HIDDEN: phrases.UNLOCK,
    Away.INTERRUPTED: phrases.HANG_UP,
    Away.SILENT: phrases.OUT_OF_RANGE,
}

TABLE_SET = Prompt((Tone.GOOD, phrases.TABLE_SET, phrases.PRESS_D))
SET_FOR_A_WARM_UP = Prompt((Tone.GOOD, phrases.TABLE_SET))


def prompt_for(guide: Guide, on_phone: bool, needs_seats: bool) -> Prompt | None:
    """While there is a picture."""
    calibration = guide.calibration
    step, seats = calibration.step, len(calibration.table.seats)
    if step is SetupStep.SEATS:
        if not needs_seats:
            return None
        if not guide.new_seats:
            return Prompt((Tone.GOOD, phrases.SLAP, phrases.IN_TURN))
        more = seats < FEWEST_PLAYERS or calibration.reseating.awaited(calibration.table)
        phrase = phrases.NEXT_PLAYER if more else phrases.ANYBODY_ELSE
        return Prompt((Tone.GOOD, phrase), occasion=calibration.reseating.slaps)
    if step is SetupStep.CAMERA and not calibration.card and not guide.has_waited:
        return Prompt((phrases.POINT, phrases.LAY_A_CARD))
    if guide.advice:
        return _remedy((PHONE_REMEDIES if on_phone else REMEDIES)[guide.advice])
    if not calibration.card:
        return None if step is SetupStep.CAMERA else Prompt((phrases.LAY_A_CARD,))
    return Prompt((phrases.GOOD_VIEW if step is SetupStep.CHECK else phrases.FOUND,))


def prompt_while_away(why: Away) -> Prompt:
    return Prompt((WHY_AWAY[why],)) if why is Away.UNSCANNED else _remedy(WHY_AWAY[why])


def _remedy(phrase: str) -> Prompt:
    return Prompt((phrase,), patience=STEADY_SECONDS, repeats=MOST_TIMES - 1)
