"""OpenCV on one thread: on pictures this small, its pool costs more CPU than it saves time."""

import cv2

cv2.setNumThreads(1)

__all__ = ["cv2"]
