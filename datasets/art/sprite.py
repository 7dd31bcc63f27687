"""A cut-out that can be laid on a canvas at any size."""

import cv2

from referee.video.frame import Image


class Sprite:
    def __init__(self, picture: Image, alpha: Image) -> None:
        weighted = cv2.multiply(picture, cv2.cvtColor(alpha, cv2.COLOR_GRAY2BGR), scale=1 / 255)
        self._levels: list[Image] = [cv2.merge([weighted, alpha])]
        self.height, self.width = alpha.shape

    def level(self, halvings: int) -> Image:
        """Premultiplied BGRA, halved so many times: shrinking in one step would alias."""
        while len(self._levels) <= halvings:
            self._levels.append(cv2.resize(self._levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        return self._levels[halvings]
