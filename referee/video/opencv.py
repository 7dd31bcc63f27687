"""Imports OpenCV, and turns a missing system library into the line that installs it."""

from referee.errors import UnusableInput

try:
    import cv2
except ImportError as error:
    if "libGL" not in str(error) and "libg" not in str(error):
        raise
    raise UnusableInput(
        "OpenCV needs libGL and GLib: run `sudo apt install libgl1 libglib2.0-0` "
        "(Fedora: `sudo dnf install mesa-libGL glib2`)"
    ) from error

__all__ = ["cv2"]
