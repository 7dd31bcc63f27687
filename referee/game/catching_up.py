"""Takes a resumed game up in its video, so that no play is counted twice and none is lost."""

from dataclasses import replace

from referee.game.progress import Game
from referee.game.record.entries import Pause, is_damage
from referee.game.record.reading import Record
from referee.rules.plays import Completion, Doubt, Flip, Hover, Pickup, Play, Report, Revision, Scramble, SetCount
from referee.rules.state import State

SHORTEST_RUN_UP_S, LONGEST_RUN_UP_S = 2.0, 20.0
SLOWEST_REPORT_S = 3.0  # a play that the watch has not told by then, it has missed this time
SAME_PLAY_S: dict[type, float] = {Flip: 0.35, Scramble: 0.6, Pickup: 1.5, Hover: 0.6, Doubt: 3.5}
"""By how much two watches may differ on its time."""
SAME_CARD_S = 1.5  # the same for a flip on whose name they agree


class CatchingUp:
    """A watch that began at the record's end would take the hand that is still there for a new play.

    So it begins with the last pile, is told how the game stood then, and what it reports again is dropped.
    """

    def __init__(self, game: Game, record: Record, video_start: float) -> None:
        self._game = game
        self.until = max(video_start, _judged_until(record))
        plays = game.plays()
        pickups = [each.play.t or 0 for each in plays if isinstance(each.play, Pickup)]
        bare = (t for t in pickups if t <= self.until - SHORTEST_RUN_UP_S)
        self.start = max(video_start, self.until - LONGEST_RUN_UP_S, *bare)
        self._ahead, self._state = plays[::-1], game.dealt
        self._pass(self.start)
        known = (play for play in record.every_play() if type(play) in SAME_PLAY_S and _was_seen(play))
        self._recorded = {(type(play), play.t): play for play in known if (play.t or 0) >= self.start}
        self._last = {type(each.play): each.play for each in plays}
        self._seen_again: dict[tuple[type, float | None], Play] = {}  # by the time that this watch gave it

    def state(self, t: float) -> State:
        """As the watch should take it to be, after what it has reported by this time."""
        self._pass(t - SLOWEST_REPORT_S)
        return self._state if self._ahead else self._game.view().state

    def news_in(self, report: Report) -> Report | None:
        """What the record does not know of it."""
        if isinstance(report, Revision | Completion):
            kind = Flip if isinstance(report, Revision) else Scramble
            if recorded := self._seen_again.get((kind, report.t)):
                return self._amendment(recorded, report)
        elif recorded := self._recorded_as(report):
            self._seen_again[type(report), report.t] = recorded
            if not isinstance(report, Doubt):
                self._pass(recorded.t or 0)
            return self._amendment(recorded, Completion(0, report)) if isinstance(report, Scramble) else None
        return None if report.t is not None and report.t < self.until else report

    def _pass(self, t: float) -> None:
        while self._ahead and (self._ahead[-1].play.t or 0) <= t:
            self._state = self._ahead.pop().after

    def _recorded_as(self, report: Report) -> Play | None:
        """Two cards can follow each other closely, so each flip is seen again only once."""

        def apart(play: Play) -> float:
            return abs((play.t or 0) - (report.t or 0))

        def may_be(play: Play) -> bool:
            if isinstance(play, Flip) and isinstance(report, Flip):
                named_alike = play.card.suit is not None and play.card == report.card
                return apart(play) <= (SAME_CARD_S if named_alike else SAME_PLAY_S[Flip])
            return type(play) is type(report) and apart(play) <= SAME_PLAY_S[type(play)]

        play = min(filter(may_be, self._recorded.values()), key=apart, default=None)
        if isinstance(play, Flip):
            del self._recorded[Flip, play.t]
        return play

    def _amendment(self, recorded: Play, report: Revision | Completion) -> Report | None:
        """Only the last card and the last scramble may have been left open."""
        last = self._last.get(type(recorded))
        if last is None or last.t is None or last.t != recorded.t:
            return None
        if isinstance(report, Completion) and isinstance(last, Scramble):
            hands, earlier = ({hand.player for hand in each.hands} for each in (report.scramble, last))
            if not hands > earlier or last.t < self.until:
                return None
        return replace(report, t=last.t)


def _was_seen(play: Play) -> bool:
    """By the camera or the table. What the game concluded has only a rough time."""
    if isinstance(play, Doubt):
        return not play.quiet and not is_damage(play)
    return getattr(play, "sure", None) != 0 and not (isinstance(play, SetCount) and play.inferred)


def _judged_until(record: Record) -> float:
    """The time of the last play, or of the end of the last pause."""
    times = [play.t or 0 for play in record.every_play() if _was_seen(play) and not isinstance(play, Doubt)]
    paused = False
    for entry in record.entries:
        if isinstance(entry, Pause):
            times += [entry.t] if paused or entry.paused else []
            paused = entry.paused
    return max(times, default=0.0)
