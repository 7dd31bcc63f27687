"""A room whose camera films acted scenes with an odd deck, for the real models."""

from collections import deque
from functools import cache

from referee.files.folders import table_file
from referee.rules.cards import parse_card
from referee.rules.plays import Doubt, Flip
from referee.table import save_table
from referee.video.frame import Frame
from tests.acting import Scene, maker
from tests.app.room import FPS, Room, Webcam

FRAMES_TO_NOTICE = 10


@cache
def odd_deck():
    """No training has seen it: its aces print K, its jacks A, its queens J and its kings Q."""
    return maker().deck("KAJQ")


class FilmingWebcam(Webcam):
    def read(self, timeout=0):
        if not self._room.pictures:
            return super().read(timeout)
        self._picture = self._room.picture = self._room.pictures.popleft()
        self._room.advance(1 / FPS)
        self.newest = self.clock = self.clock + 1 / FPS
        return Frame(self._picture, self.clock)


class CardRoom(Room):
    def __init__(self):
        super().__init__(real_models=True)
        self.pictures, self.scene = deque(), Scene(faces=odd_deck())
        self.picture = self.scene.film.picture(0)
        save_table(self.scene.film.table(), table_file())

    def open_source(self, wanted, fast=False):
        self.webcams.append(webcam := FilmingWebcam("Built-in", self))
        return webcam

    def show(self, pictures):
        self.pictures.extend(pictures)
        self.until(lambda: not self.pictures)
        self.do(lambda: None)

    def lay(self, cards, answers=True):
        """Each is seen only once it lies still. Asked which card it is, the teacher tells the truth."""
        self.show([self.picture] * 3)
        for card in cards.split():
            self.scene.flip("Ann", card, wait=1.2)
            self.show([self.scene.film.picture(self.scene.t)] * FRAMES_TO_NOTICE)
            if answers and self.snapshot.teaching and self.snapshot.teaching.looks_like:
                self._answer(parse_card(card))

    def _answer(self, card):
        self.do(lambda: self.session.being_taught().answer(card))
        self.show([self.picture])

    def clear_the_table(self):
        self.scene = Scene(faces=odd_deck())
        self.show([self.scene.film.picture(0)] * FRAMES_TO_NOTICE)

    def film(self, act):
        """All that `act` does to the scene."""
        start = self.scene.t
        act(self.scene)
        self.show(self.scene.film.picture(start + n / FPS) for n in range(round((self.scene.t + 0.6 - start) * FPS)))

    def offer_teaching(self):
        self._in_game(lambda loop: loop.begin([Doubt("these cards", loop.game.view().clock, unreadable=True)]))

    @property
    def known(self):
        return [str(card) for card, index in self.snapshot.teaching.cards if index is not None]

    @property
    def flips(self):
        return [str(each.play.card) for each in self.game.plays if isinstance(each.play, Flip)]
