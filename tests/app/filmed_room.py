"""A room whose camera films a scene, with the real models."""

from referee.video.frame import Frame
from tests.app.room import Room, Webcam


class SceneCamera(Webcam):
    """Time passes only while the test waits for something."""

    def read(self, timeout=0):
        room = self._room
        if room.awaited is None or room.awaited():
            room.awaited = None
            room.session.commands.wait(0.1)
            return None
        self.newest = self.clock = self.clock + 1 / room.fps
        return Frame(room.next_picture(), self.clock)


class FilmedRoom(Room):
    def __init__(self, scene, fps):
        super().__init__(real_models=True)
        self.scene, self.fps, self.awaited = scene, fps, None

    def act(self):
        """What the people at the table do before each frame."""

    def next_picture(self):
        self.advance(1 / self.fps)
        self.act()
        return self.scene.film.picture(self.clock())

    def film_until(self, holds):
        self.awaited = holds
        self.until(lambda: self.awaited is None)
        self.scene.t = self.scene.landed = self.clock() + 0.5
        return self.scene
