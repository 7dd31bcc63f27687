"""Gives each slap its replay, and keeps that replay true to the ruling that stands."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from referee.game.corrections import AddSlap, Correction
from referee.game.ledger import Numbered
from referee.game.news import News
from referee.game.past import clip_in
from referee.game.piles import outcome_at
from referee.game.progress import Game
from referee.replay.captions import story_of, taken_back
from referee.replay.replays import Replays, is_slap_clip
from referee.replay.story import Story
from referee.replay.worker import Saved
from referee.rules.plays import Flip, Report, Scramble
from referee.rules.state import State


class SlapClips:
    """A play only names its clip. What the clip tells follows the game's news, whoever made the change."""

    def __init__(self, game: Game, replays: Replays) -> None:
        self._game, self._replays = game, replays
        self._plays = game.plays()
        self._told = self._stories(self._plays, 0)
        replays.number_after([*self._told, *(game.resumed.clips() if game.resumed else ())])
        game.listen(self._follow)

    def earlier(self) -> tuple[Saved, ...]:
        """The slaps' clips from before a resume that are still on the disk, also of slaps that an undo brings back."""
        folder, record = self._game.folder, self._game.resumed
        times = {play.clip: play.t or 0 for play in record.every_play() if isinstance(play, Scramble)} if record else {}
        saved = []
        for clip, t in times.items():
            if clip and clip_in(folder, clip):
                photo = Path(clip).with_suffix(".jpg").as_posix()
                saved.append(Saved(clip, photo if clip_in(folder, photo, ".jpg") else None, t))
        return tuple(saved)

    def make_up(self, since: float) -> None:
        """A resumed video shows these slaps again, so those with no clip get theirs."""
        for clip, story in self._told.items():
            if story.first >= since and not (self._game.folder / clip).exists():
                self._replays.make_up(story, clip)

    def seen(self, report: Report) -> Report:
        """The report with its clip, if it gets one."""
        if isinstance(report, Scramble):
            view = self._game.view()
            if not view.paused and view.state.players and story_of(report, view.state):
                return replace(report, clip=self._replays.next_clip())
        return report

    def tapped(self, correction: Correction) -> Correction:
        """A slap that is added by hand gets its clip, if the ring still holds that moment."""
        if not isinstance(correction, AddSlap) or not self._game.dealt.players:
            return correction
        top_card = next((each.play.t for each in reversed(self._plays) if isinstance(each.play, Flip)), None)
        moment = top_card if correction.t is None else correction.t
        if moment is None or not self._replays.holds(moment):
            return correction
        return replace(correction, clip=self._replays.next_clip())

    def _follow(self, _: News) -> None:
        old, new = self._plays, self._game.plays()
        self._plays, start = new, _first_changed(old, new)
        gone = (each.play.clip for each in old[start:] if isinstance(each.play, Scramble))
        stories = {clip: taken_back(self._told[clip]) for clip in gone if clip in self._told}
        for clip, story in (stories | self._stories(new, start)).items():
            if story != self._told.get(clip):
                self._told[clip] = story
                self._replays.scramble(story, clip)

    def _stories(self, plays: Sequence[Numbered], start: int) -> dict[str, Story]:
        return stories_of(plays, self._game.dealt, range(start, len(plays)))


def stories_of(plays: Sequence[Numbered], dealt: State, places: Iterable[int]) -> dict[str, Story]:
    """What the replays of the slaps at these places tell, by clip."""
    stories: dict[str, Story] = {}
    for place in places:
        play, before = plays[place].play, plays[place - 1].after if place else dealt
        if isinstance(play, Scramble) and play.clip and is_slap_clip(play.clip):
            story = story_of(play, before, outcome_at(plays, place))
            stories |= {play.clip: story} if story else {}
    return stories


def _first_changed(old: Sequence[Numbered], new: Sequence[Numbered]) -> int:
    """The place from which stories may differ: after the last flip that was not folded again, on an earlier pile."""
    place = min(len(old), len(new))
    while place and old[place - 1].after is not new[place - 1].after:
        place -= 1
    last_pile = new[place - 1].after.last_pile if place else None  # which may have changed hands since
    while place and (new[place - 1].after.last_pile is last_pile or not isinstance(new[place - 1].play, Flip)):
        place -= 1
    return place
