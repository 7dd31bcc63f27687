"""From a decoder's frames to pictures as a player would show them: upright, in their colours, of a bounded size."""

import av
import numpy as np
from av.video.reformatter import VideoReformatter

from referee.video.frame import Image
from referee.video.opencv import cv2

LONGEST_SIDE_PX = 1920  # larger video is scaled down: cards are legible, and memory stays bounded
TURNS = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}
UNSPECIFIED, YCGCO, BT2020 = 2, 8, 9  # H.273's numbers for colour matrices. FFmpeg converts only 0 to 7, and 9
FULL_RANGE = 2
BGR_FROM_YCGCO = np.array([[1, -1, -1, 256], [1, 1, 0, -128], [1, -1, 1, 0]], float)  # Cg and Co are centred on 128


def bounded(width: float, height: float) -> tuple[int, int]:
    scale = min(1.0, LONGEST_SIDE_PX / max(width, height))
    return max(1, round(width * scale)), max(1, round(height * scale))


class Converter:
    """For the frames of one stream."""

    def __init__(self, pixel_aspect: float) -> None:
        self._pixel_aspect = pixel_aspect
        # One reformatter, kept, converts in 0.35 ms at 720p; a fresh one takes 0.5 ms and OpenCV 0.6 ms.
        self._reformatter = VideoReformatter()
        self._rotation: int | None = None
        self._mirrored = False

    def picture(self, frame: av.VideoFrame) -> Image:
        if frame.rotation != self._rotation:  # not for each frame: its side data would keep it alive in a cycle
            self._rotation, self._mirrored = frame.rotation, _mirrored(frame)
        picture = self._in_colour(frame, *bounded(frame.width * self._pixel_aspect, frame.height))
        picture = cv2.flip(picture, 0) if self._mirrored else picture
        turn = round(frame.rotation / 90) % 4
        return cv2.rotate(picture, TURNS[turn]) if turn else picture

    def _in_colour(self, frame: av.VideoFrame, width: int, height: int) -> Image:
        if frame.colorspace == YCGCO:
            return self._from_ycgco(frame, width, height)
        if frame.colorspace > BT2020:  # constant luminance and rarer ones: near enough to tell red from black
            frame.colorspace = BT2020
        return np.ascontiguousarray(self._reformatter.reformat(frame, width, height, "bgr24", threads=1).to_ndarray())

    def _from_ycgco(self, frame: av.VideoFrame, width: int, height: int) -> Image:
        frame.colorspace, levels = UNSPECIFIED, frame.color_range
        planes = self._reformatter.reformat(
            frame, width, height, "yuv444p", src_color_range=levels, dst_color_range=levels, threads=1
        )
        matrix = BGR_FROM_YCGCO if levels == FULL_RANGE else (BGR_FROM_YCGCO - [0, 0, 0, 16]) * 255 / 219
        return cv2.transform(cv2.merge(list(planes.to_ndarray())), matrix)


def _mirrored(frame: av.VideoFrame) -> bool:
    """FFmpeg reads the rotation off the matrix's first row, so what it misses is a flip from top to bottom."""
    if (matrix := frame.side_data.get("DISPLAYMATRIX")) is None:
        return False
    return bool(np.linalg.det(np.frombuffer(bytes(matrix), np.int32).reshape(3, 3)[:2, :2]) < 0)
