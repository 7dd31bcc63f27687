"""The typeface of the page and the replays."""

from importlib.resources import files
from pathlib import Path

ROBOTO = Path(str(files("xstatic.pkg.roboto_fontface")), "data", "fonts", "roboto")
