"""Notices when the whole picture slides, as when a laptop's lid is pushed, and measures where it has gone."""

import math
from dataclasses import dataclass

import numpy as np

from referee.video.frame import Frame, Image
from referee.video.opencv import cv2

SIDE = 320  # pixels along the thumbnail's longer side
MOST_CORNERS, FEWEST_CORNERS = 120, 8
FIRST_SECONDS, RENEW_SECONDS = 0.5, 4.0  # between two pictures that show which corners lie still
STILL = 12  # levels by which the surroundings of such a corner may have changed
IN_PLACE = 0.55  # of the corners, that keep their contrast while the picture stays where it is
FOLLOW_SECONDS, SEEK_SECONDS = 0.06, 0.5  # between two measurements while it moves, and once it can't be found
SLIP, BENT = 2.0, 0.12  # thumbnail pixels within which a corner agrees with a move, and the share of a mere slide
ALL_OVER = 0.3  # of the picture
AGREEING = 0.3  # of the corners, at the least: arms hide some, and others leave the picture
SPREAD = 0.4  # of the longer side, that they must span. A pile, a bowl or a head is smaller
NOTICED, FINE = 0.35, 0.08  # card widths of a move that is told: the first, and one that follows it closely
SETTLING_SECONDS = 1.0
LOST_SECONDS = 1.0


@dataclass(frozen=True, eq=False)
class Nudge:
    size: tuple[int, int]
    matrix: np.ndarray  # 3×3, from a pixel's old place to its new one

    def place(self, x: float, y: float) -> tuple[float, float]:
        """Where a place has gone, in fractions of the frame. It may have left the picture."""
        across, down, depth = self.matrix @ (x * self.size[0], y * self.size[1], 1)
        return float(across / depth / self.size[0]), float(down / depth / self.size[1])


class NudgeDetector:
    """Goes by corners that lie still away from the pile: of the table, what is on it, and the room."""

    def __init__(self) -> None:
        self._anchor: _Anchor | None = None
        self._to_anchor: np.ndarray = np.eye(3)  # from the picture as it was last told
        self._anchored = self._measured = self._told = self._in_place = -math.inf
        self._shift = np.eye(3)  # from the anchor to the latest picture that was measured
        self.out_of_view = False
        """Whether the picture has slid so far that the pile has left it."""

    def lost(self, t: float) -> bool:
        """Whether the picture has become another, and it is not known where the pile has gone."""
        return self._anchor is not None and t > self._in_place + LOST_SECONDS

    def begin_again(self) -> None:
        """Forgets any slide so far, because the zone is known to be in the right place."""
        self._anchor, self._to_anchor, self._shift, self.out_of_view = None, np.eye(3), np.eye(3), False

    def see(self, frame: Frame, zone: tuple[float, ...], card_width: float) -> Nudge | None:
        """The move since the last that was told. `zone` is x, y, w and h, as fractions, and the width in pixels."""
        picture, anchor = frame.picture, self._anchor
        if anchor and (anchor.shape != picture.shape or frame.t < self._anchored):
            self.begin_again()
            anchor = None
        if anchor is None or (not self.out_of_view and anchor.in_place(picture)):
            self._in_place = frame.t
            wait = RENEW_SECONDS if anchor and anchor.tried else FIRST_SECONDS
            if anchor is None or frame.t > self._anchored + wait:
                self._anchor, self._anchored = _Anchor(picture, zone, anchor, self._shift), frame.t
                self._to_anchor, self._shift = self._shift @ self._to_anchor, np.eye(3)
            return None
        if frame.t < self._measured + (SEEK_SECONDS if self.lost(frame.t) else FOLLOW_SECONDS):
            return None
        self._measured = frame.t
        if (shift := anchor.shift_to(picture, self._shift)) is None:
            return None
        self._shift, self._in_place = shift, frame.t
        anchor.aim(picture, shift)
        return self._worth_telling(frame, Nudge(picture.shape[1::-1], shift @ self._to_anchor), zone, card_width)

    def _worth_telling(self, frame: Frame, nudge: Nudge, zone: tuple[float, ...], card_width: float) -> Nudge | None:
        was = zone[0] + zone[2] / 2, zone[1] + zone[3] / 2
        now = nudge.place(*was)
        self.out_of_view = not all(0 < share < 1 for share in now)
        way = math.hypot(*(np.subtract(now, was) * nudge.size)) / card_width
        if self.out_of_view or way < (FINE if frame.t < self._told + SETTLING_SECONDS else NOTICED):
            return None
        self._to_anchor, self._told = np.linalg.inv(self._shift), frame.t
        return nudge


class _Anchor:
    """A picture, and its corners. Only those that were in the `earlier` one too are kept, or an arm's would be."""

    def __init__(self, picture: Image, zone: tuple[float, ...], earlier: "_Anchor | None", shift: np.ndarray) -> None:
        self.shape, self.tried = picture.shape, earlier is not None
        self._scale = SIDE / max(picture.shape[:2])
        self._to_small = np.diag([self._scale, self._scale, 1])
        self._small = small = _thumbnail(picture)
        height, width = small.shape
        still = np.zeros_like(small)
        if earlier:
            moved = self._to_small @ shift @ np.linalg.inv(self._to_small)
            then = cv2.warpPerspective(earlier._small, moved, (width, height), borderMode=cv2.BORDER_REPLICATE)
            still[4:-4, 4:-4] = (cv2.blur(cv2.absdiff(small, then), (7, 7)) < STILL)[4:-4, 4:-4]
            x, y, w, h = zone
            still[round(y * height) : round((y + h) * height), round(x * width) : round((x + w) * width)] = 0
        found = cv2.goodFeaturesToTrack(small, MOST_CORNERS, 0.002, SIDE / 25, mask=still) if earlier else None
        self._corners = np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2)
        self._corners = self._corners[self.aim(picture, np.eye(3))]

    def aim(self, picture: Image, shift: np.ndarray) -> np.ndarray:
        """Picks a bright and a dark pixel at each corner, where it now lies. Says which corners have such a pair."""
        places = self._moved(shift) / self._scale
        around = np.mgrid[-3:4:2, -3:4:2].reshape(2, 1, -1) / self._scale
        x, y = (places.T[..., None] + around).round().astype(np.intp)
        inside = ((x >= 0) & (x < self.shape[1]) & (y >= 0) & (y < self.shape[0])).all(axis=1)
        bytes_ = (y.clip(0, self.shape[0] - 1) * self.shape[1] + x.clip(0, self.shape[1] - 1)) * 3 + 1
        levels = picture.take(bytes_).astype(np.int16)
        ends = np.stack([levels.argmax(axis=1), levels.argmin(axis=1)], axis=1)
        usable = inside & (np.ptp(levels, axis=1) > STILL)
        self._pairs = np.take_along_axis(bytes_, ends, axis=1)[usable].T
        self._contrasts = np.ptp(levels, axis=1)[usable]
        return np.asarray(usable)

    def in_place(self, picture: Image) -> bool:
        """Whether the picture has not moved. This takes microseconds, so it can be asked of every frame."""
        if len(self._corners) < FEWEST_CORNERS:
            return True
        bright, dark = picture.take(self._pairs).astype(np.int16)
        return bool(np.count_nonzero(3 * (bright - dark) > self._contrasts) > IN_PLACE * len(self._contrasts))

    def shift_to(self, picture: Image, last: np.ndarray) -> np.ndarray | None:
        """The matrix from the anchor to that picture. It is sought near the `last` one, and then anywhere."""
        then, now = _even(self._small), _even(_thumbnail(picture))
        if (shift := self._tracked(then, now, self._moved(last))) is not None:
            return shift
        return self._tracked(then, now, self._corners + _slide(then, now))

    def _tracked(self, then: Image, now: Image, guesses: np.ndarray) -> np.ndarray | None:
        corners, flags = self._corners, cv2.OPTFLOW_USE_INITIAL_FLOW
        there, found, errors = cv2.calcOpticalFlowPyrLK(
            then, now, corners, guesses.astype(np.float32), winSize=(15, 15), maxLevel=3, flags=flags
        )
        good = (found.ravel() > 0) & (errors.ravel() < 2 * STILL)
        if np.count_nonzero(good) < FEWEST_CORNERS:
            return None
        then_at, now_at = corners[good], there[good]
        slip = SLIP + BENT * float(np.median(np.linalg.norm(now_at - then_at, axis=1)))
        # Only corners all over the picture can say how it bends. Others say how it slides.
        bent, agree = cv2.findHomography(then_at, now_at, cv2.RANSAC, SLIP)
        agreeing = then_at[agree.ravel() > 0] if bent is not None else then_at[:0]
        if self._enough(agreeing, 2 * FEWEST_CORNERS) and _area(agreeing) > ALL_OVER * then.size:
            return self._in_pixels(bent / bent[2, 2])
        slid, agree = cv2.estimateAffinePartial2D(then_at, now_at, ransacReprojThreshold=slip)
        if slid is not None and self._enough(then_at[agree.ravel() > 0], FEWEST_CORNERS):
            return self._in_pixels(np.vstack([slid, (0, 0, 1)]))
        return None

    def _enough(self, agreeing: np.ndarray, fewest: int) -> bool:
        many = len(agreeing) >= max(fewest, AGREEING * len(self._corners))
        return many and bool(np.ptp(agreeing, axis=0).max() >= SPREAD * SIDE)

    def _in_pixels(self, move: np.ndarray) -> np.ndarray:
        return np.asarray(np.linalg.inv(self._to_small) @ move @ self._to_small)

    def _moved(self, shift: np.ndarray) -> np.ndarray:
        """The corners' places in the thumbnail of a picture that has moved so."""
        places = np.c_[self._corners, np.ones(len(self._corners))] @ np.linalg.inv(self._to_small) @ shift.T
        return np.asarray(places[:, :2] / places[:, 2:] * self._scale)


def _slide(then: Image, now: Image) -> tuple[float, float]:
    """The plain shift that makes the two most alike. Padding keeps a far one from wrapping round."""
    a, b = (np.pad(image - image.mean(), [(0, side) for side in image.shape]) for image in (then, now))
    likeness = np.fft.fftshift(np.fft.irfft2(np.fft.rfft2(b) * np.fft.rfft2(a).conj()))
    down, right = np.subtract(np.unravel_index(likeness.argmax(), likeness.shape), then.shape)
    return float(right), float(down)


def _area(corners: np.ndarray) -> float:
    return cv2.contourArea(cv2.convexHull(corners))


def _thumbnail(picture: Image) -> Image:
    scale = SIDE / max(picture.shape[:2])
    size = max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale))
    return cv2.resize(cv2.extractChannel(cv2.resize(picture, (2 * size[0], 2 * size[1])), 1), size)


def _even(small: Image) -> Image:
    """Each pixel against its surroundings, which a change of exposure leaves as it was."""
    return cv2.divide(cv2.add(small, 8), cv2.add(cv2.blur(small, (31, 31)), 8), scale=128)
