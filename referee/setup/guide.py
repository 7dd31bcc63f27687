"""Takes a calibration through its steps with nobody at the screen, which a tilted lid makes hard to read."""

from collections import deque

from referee.rules.names import FEWEST_PLAYERS
from referee.setup.calibrating import Calibration, SetupStep
from referee.setup.checks import Advice
from referee.video.frame import Frame
from referee.video.marks import Mark

STEPS = list(SetupStep)
CHOOSING_SECONDS = 5.0  # in which to choose another camera, however ready this one is
STILL = 0.006  # of the picture: a camera in somebody's hand sways by more
EARLIER_SECONDS = (1.0, 4.0)  # a card lies still if it was seen in this very place that long ago
SETTLED_SECONDS = 1.5  # for which all must have been well
LAST_SLAP_SECONDS = 8.0  # with no new seat for this long, everybody has slapped


class Guide:
    """It never passes a check that has advice. The user may, and once they go back, it leaves the rest to them."""

    def __init__(self, calibration: Calibration) -> None:
        self.calibration = calibration
        self.done = False
        self._gone_back = False
        self._shape: tuple[int, ...] | None = None
        self._enter(calibration.step)

    @property
    def automatic(self) -> bool:
        return not (self._gone_back or self._held)

    @property
    def advice(self) -> Advice | None:
        return next((check.advice for check in self.calibration.checks if check.advice), None)

    @property
    def new_seats(self) -> bool:
        """Whether this step has given anybody one."""
        return self.calibration.reseating.slaps > self._old_slaps

    def go_to(self, step: SetupStep) -> None:
        self._gone_back |= STEPS.index(step) < STEPS.index(self.calibration.step)
        self._enter(step)
        self._held = step is SetupStep.CHECK  # whoever asks for the checks wants to read them

    def hold(self) -> None:
        """Somebody is working on this step by hand."""
        self._held, self.done = True, False

    def another_camera(self) -> None:
        self.calibration.forget_the_picture()
        self._gone_back, self._shape = False, None
        self._enter(self.calibration.step)

    def see(self, frame: Frame, fps: float, now: float, needs_seats: bool) -> None:
        """`now` is on a clock that goes on when a video begins again."""
        calibration = self.calibration
        if self._shape not in (None, frame.picture.shape):  # a phone has been turned on its side
            calibration.forget_the_picture()
            self._enter(min(calibration.step, SetupStep.PILE, key=STEPS.index))
        self._shape, step = frame.picture.shape, calibration.step
        if step is SetupStep.CAMERA:  # a card in view is what says that the camera points at the table
            calibration.step = SetupStep.PILE
        calibration.see(frame, fps)
        calibration.step = step
        if self.automatic:
            self._advance(now, needs_seats)

    def _advance(self, now: float, needs_seats: bool) -> None:
        calibration = self.calibration
        card = next((mark for mark in calibration.marks if mark.kind == "card"), None)
        match calibration.step:
            case SetupStep.CAMERA:
                self.has_waited = self._has_held(True, CHOOSING_SECONDS, now)
                if self.has_waited and card:
                    self._enter(SetupStep.PILE)
            case SetupStep.PILE:
                if self._has_held(self._lies_still(card, now) and not self.advice, SETTLED_SECONDS, now):
                    self._enter(SetupStep.SEATS if needs_seats else SetupStep.CHECK)
            case SetupStep.SEATS:
                if not needs_seats or self._all_have_slapped(now):
                    self._enter(SetupStep.CHECK)
            case SetupStep.CHECK if card and not self._is_in_the_zone(card):  # the camera has moved since
                self._enter(SetupStep.PILE)
            case SetupStep.CHECK:
                seated = not needs_seats or len(calibration.table.seats) >= FEWEST_PLAYERS
                self.done = self._has_held(bool(calibration.card) and seated and not self.advice, SETTLED_SECONDS, now)

    def _enter(self, step: SetupStep) -> None:
        self.calibration.step = step
        self.has_waited = False  # for the camera to be chosen and pointed
        self._held = self._hand_came = False
        self._since: float | None = None
        self._slaps = self._old_slaps = self.calibration.reseating.slaps
        self._sightings: deque[tuple[float, complex]] = deque()

    def _has_held(self, holds: bool, seconds: float, now: float) -> bool:
        self._since = (now if self._since is None else self._since) if holds else None
        return self._since is not None and now - self._since >= seconds

    def _lies_still(self, card: Mark | None, now: float) -> bool:
        """The mark may hop from one of the card's corners to another, so a third of its earlier places will do."""
        if card is None:
            return False
        (least, most), place = EARLIER_SECONDS, complex(card.x, card.y)
        self._sightings.append((now, place))
        while now - self._sightings[0][0] > most:
            self._sightings.popleft()
        same = [abs(place - earlier) < STILL for t, earlier in self._sightings if now - t >= least]
        return any(same) and 3 * sum(same) >= len(same)

    def _all_have_slapped(self, now: float) -> bool:
        """The seats of an earlier set-up count only once a hand has come."""
        before, self._slaps = self._slaps, self.calibration.reseating.slaps
        self._hand_came |= self._slaps > before or any(mark.kind == "hand" for mark in self.calibration.marks)
        enough = len(self.calibration.table.seats) >= FEWEST_PLAYERS
        return self._has_held(self._hand_came and before == self._slaps and enough, LAST_SLAP_SECONDS, now)

    def _is_in_the_zone(self, card: Mark) -> bool:
        zone = self.calibration.table.zone
        return 0 <= card.x - zone.x <= zone.w and 0 <= card.y - zone.y <= zone.h
