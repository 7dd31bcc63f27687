"""Scenes acted out by the simulator with drawn art, and refereed through the shipped models."""

from dataclasses import replace
from functools import cache

from datasets.art.drawn import Maker
from datasets.art.hands import SKIN_TONES
from datasets.art.ink import plain
from datasets.art.lettering import stroked
from datasets.art.stock import Stock
from datasets.rng import Rng
from datasets.simulator.camera import Camera
from datasets.simulator.film import Film
from datasets.simulator.habits import Habits
from datasets.simulator.motion import Arc, Motion, Pose, sliding, striking
from datasets.simulator.stage import ARM_LAYER, Stage
from referee.game.fines import decide
from referee.rules.history import History
from referee.rules.house import HouseRules
from referee.rules.plays import Completion, Flip, Hover, Payment, Revision, Scramble
from referee.rules.state import deal
from referee.video.frame import Frame
from referee.watch.pipeline import Pipeline
from referee.watch.questions import Purpose

FELT = plain(256, 256, (70, 105, 40))
CAMERA = Camera(card_width=90, noise=1)


def maker(jumbo=False, beside=False):
    """Its letters are stroked, so they are the same whatever fonts the machine has."""
    made = Maker(Rng("tests-7"), jumbo=jumbo, beside=beside)
    made.lettering, made.worn = stroked(Rng("tests")), False
    return made


@cache
def deck(jumbo=False):
    return maker(jumbo).deck()


class Scene:
    def __init__(
        self, players=("Ann", "Bob"), skin="medium", faces=None, camera=CAMERA, habits=None, head_starts=None, **rules
    ):
        self.stage = Stage(Rng("scene"), list(players), habits or Habits())
        people = [Stock().person(Rng(name), SKIN_TONES[skin][0]) for name in players]
        self.film = Film(Rng("film"), self.stage, camera, FELT, faces or deck(), people)
        self.history = History(deal(players, HouseRules(**rules), head_starts))
        self.pipeline = Pipeline(self.film.table())
        self.reports, self.frame, self.t = [], 0, 0.5

    def lying(self, card, at=0j, angle=0.3):
        self._add(card, Motion(Pose(at, angle, layer=len(self.stage.pile) * 0.01)))
        return self

    def flip(self, player, card, at=None, angle=None, turned=1, wait=0.7, grip=1.6, linger=0.05):
        sitter, count = self.stage.sitters[player], len(self.stage.pile)
        at = 0.2 * 1j**count if at is None else at
        start, self.t = self.t + 0.15, self.t + 0.5
        motion = Motion(Pose(sitter.stack, 0, 0.3, -1, self.t), since=start)
        motion.go(start, self.t, at=at, angle=count * 0.7 if angle is None else angle, turned=turned, height=0)
        sitter.hand.go(start - 0.15, start, at=sitter.stack + sitter.outward * 1.6, flat=False)
        sitter.hand.go(start, self.t, at=at + sitter.outward * grip, height=0)
        self.stage.withdraw(player, self.t + linger)
        self._add(card, motion)
        self.stage.flips[motion] = self.t, player
        self.landed, self.t = self.t, self.t + wait
        return self

    def slap(self, *players, gap=0.12, after=0.4):
        self.slapped = self.t = self.landed + after
        for player in players:
            sitter = self.stage.sitters[player]
            pose = {"at": self.stage.middle + sitter.outward * 0.2, "layer": ARM_LAYER + self.t, "flat": True}
            sitter.hand.go(self.t - 0.18, self.t, striking(1.6, 0), arc=Arc(0.7, 1), height=0, **pose)
            self.t += gap
        self.t += 0.7
        return self

    def lift(self, *players):
        for player in players:
            self.t = self.stage.withdraw(player, self.t)
        return self

    def slide(self, by):
        for card in self.stage.pile:
            card.go(self.t - 0.3, self.t, sliding, at=card.goal.at + by)
        return self

    def collect(self, player):
        self.t = self.stage.take(player, self.stage.reach(player, self.t, Purpose.COLLECT) + 0.1)
        return self

    def fidget(self, fidget, player, *arguments):
        self.t = fidget(self.stage, player, self.t, *arguments)
        return self

    def watch(self, seconds=0.6, seen_as=lambda picture, t: picture):
        """Referees up to a little past the last thing acted."""
        self.t += seconds
        while (t := self.frame / self.film.camera.fps) < self.t:
            for report in self.pipeline.see(Frame(seen_as(self.film.picture(t), t), t), self.history.state.hint()):
                self._rule(report)
            self.frame += 1
        return self

    def finish(self):
        while reports := self.pipeline.finish(self.history.state.hint()):
            for report in reports:
                self._rule(report)
        return self

    def of(self, kind):
        return [report for report in self.reports if isinstance(report, kind)]

    @property
    def flips(self):
        """As they stand after every revision."""
        return [str(step.play.card) for step in self.history.steps if isinstance(step.play, Flip)]

    @property
    def verdicts(self):
        return [(event.player, event.verdict) for event in self.history.events() if event.type == "slap"]

    def _add(self, card, motion):
        self.stage.cards.append((card, motion))
        self.stage.pile.append(motion)

    def _rule(self, report):
        self.reports.append(report)
        plays = [step.play for step in self.history.steps]
        if isinstance(report, Completion):
            whole = decide(report.scramble)
            self.history = History(self.history.dealt, [whole if p.t == report.t else p for p in plays])
        elif isinstance(report, Revision):
            revised = [replace(p, card=report.card) if isinstance(p, Flip) and p.t == report.t else p for p in plays]
            self.history = History(self.history.dealt, revised)
        elif isinstance(report, Scramble | Hover):
            if play := decide(report):
                self.history.play(play)
        elif not isinstance(report, Payment):
            self.history.play(report)
