"""Opens the page in the user's browser."""

import os
import sys
import threading
import webbrowser


def has_desktop() -> bool:
    """Without one, Python would start a text browser in this very terminal."""
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def open_browser(address: str) -> bool:
    """Says whether a browser is on its way. Some return only when they are closed, hence the thread."""
    if not has_desktop():
        return False
    try:
        webbrowser.get()
    except webbrowser.Error:
        return False
    threading.Thread(target=webbrowser.open, args=(address,), name="browser", daemon=True).start()
    return True
