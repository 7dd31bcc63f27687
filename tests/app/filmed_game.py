"""A whole game in a video that is never decoded, and a watch that has the real one's faults at a resume."""

import json
from contextlib import contextmanager
from dataclasses import replace
from itertools import takewhile

from datasets.plays.table import Lapses, PlayedGame
from datasets.rng import Rng
from referee.app import Options, Resources, open_game
from referee.game.past import past_game
from referee.rules.cards import UNREAD, Card
from referee.rules.plays import Completion, Flip, Payment, Pickup, Revision, Scramble
from tests.app.stand_ins import ScriptedCamera, ScriptedPipeline, scripted_survey

FPS = 4
JITTER_S = 0.04  # by which two watches differ on a time
STILL_THERE_S = 0.8  # for which a hand stays on its card or its slap


class Watching(ScriptedPipeline):
    """It names a suit and the slower hands late. What is still going on when it starts, it takes for new."""

    def __init__(self, acts, rng):
        super().__init__({})
        self._acts, self._rng, self._due = acts, rng, None

    def see(self, frame, hint):
        if self._due is None:
            due = (each for act in self._acts for each in self._reports(act, frame.t))
            self._due = sorted(due, key=lambda each: each[0])
        now = [report for _, report in takewhile(lambda each: each[0] <= frame.t, self._due)]
        del self._due[: len(now)]
        return now

    def _reports(self, act, start):
        off, t = self._rng.uniform(-JITTER_S, JITTER_S), act.t
        if t < start - STILL_THERE_S or (t < start and isinstance(act, Pickup | Payment)):
            return
        if isinstance(act, Scramble):
            hands = tuple(replace(hand, t=hand.t + off) for hand in act.hands)
            yield t + 0.1, Scramble(hands[-1:] if t < start else hands[:1], sure=0.99)
            if hands[1:] and t >= start:
                yield t + 0.3, Completion(t + off, Scramble(hands, sure=0.99))
        elif isinstance(act, Flip) and t < start:
            yield start, Flip(UNREAD, act.player, start + 0.1, 0.7)
        elif isinstance(act, Flip):
            vague = act.card.rank == "5"
            yield t + 0.1, Flip(Card("5", None) if vague else act.card, act.player, t + off, 0.99)
            yield from [(t + 0.3, Revision(t + off, act.card))] * vague
        else:
            yield t + 0.1, replace(act, t=t + off, sure=0.99)


class FilmedGame:
    def __init__(self, folder, seed, seconds):
        played, self.rng = PlayedGame(Rng(seed), Lapses()), Rng(f"watch {seed}")
        self.acts = [act for act in played.acts if act.t < seconds]
        self.players, self.seconds = played.history.dealt.names, seconds + 1
        self.video, self.folder = folder / "game.mp4", folder / "game"
        self.video.write_bytes(self.rng.randbytes(100))

    @contextmanager
    def watched(self, remark=print, **flags):
        resources, frames = Resources(), (frame / FPS for frame in range(self.seconds * FPS))
        resources.pipeline = lambda *_: Watching(self.acts, self.rng)
        resources.survey_camera = scripted_survey
        new = {} if flags.get("resume") else {"players": self.players, "source": self.video}
        options = Options(game_dir=self.folder, mute=True, fast=True, **new | flags)
        with open_game(options, resources, source=ScriptedCamera(*frames, fps=FPS), remark=remark) as loop:
            yield loop

    def run(self, **flags):
        with self.watched(**flags) as loop:
            loop.run()
        return loop

    def act_of(self, play):
        """The one of its kind that is nearest in time."""
        return min((act for act in self.acts if type(act) is type(play)), key=lambda act: abs(act.t - play.t))

    def rulings(self):
        events = (event.as_json() for each in past_game(self.folder).rulings for event in each.events)
        return [[event.get(key) for key in ("type", "player", "card", "verdict", "counts")] for event in events]


def draw_only_the_time(monkeypatch):
    """A clip is then a text that says when its first hand landed, and which seconds it was cut from."""

    def write(path, frames, story, seats):
        path.parent.mkdir(exist_ok=True)
        cut = [frames[0].t, frames[-1].t] if frames else json.loads(path.read_text())["cut"]
        path.write_text(json.dumps({"first": story.first, "cut": cut}))

    monkeypatch.setattr("referee.replay.replays.write_scramble", write)
    monkeypatch.setattr("referee.replay.replays.stills_for", lambda frames, *_: frames)
    for drawing in ("stills_in", "write_photo_finish"):
        monkeypatch.setattr(f"referee.replay.replays.{drawing}", lambda *_: ())
