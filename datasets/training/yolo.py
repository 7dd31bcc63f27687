"""Ultralytics, for stock models. Importing this switches off all that it sends or fetches."""

import os

from PIL import Image

from referee.sight.checkpoint import OFFLINE

__all__ = ["YOLO"]

os.environ.update(OFFLINE)
_open_image = Image.open

from ultralytics.models.yolo.model import YOLO  # noqa: E402
from ultralytics.utils import callbacks, checks, downloads  # noqa: E402

Image.open = _open_image  # its replacement answers a broken photo by trying to install a HEIF decoder
# Even when it is told that it is offline, it fetches a font and missing weights, and reports to any logger installed.
checks.ASSETS_URL = ""  # type: ignore[attr-defined]
downloads.attempt_download_asset = lambda file, **_: str(file)
callbacks.add_integration_callbacks = lambda _instance: None
