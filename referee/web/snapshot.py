"""All that a page shows, as JSON."""

from dataclasses import asdict
from typing import Any

from referee.calibration.calibrating import Calibration
from referee.evening.evening import Evening, Stage
from referee.table import Table
from referee.voice.names import name_file
from referee.web.rulebook import rulebook
from referee.web.scoreboard import scoreboard
from referee.web.shelf import summary
from referee.web.site import Site


def urgent_mark(site: Site) -> object:
    """Changes with every play and call. It takes no lock, and next to no time."""
    live = site.evening.live if site.evening else None
    return live and (live.game.version, live.announcer.calls_made)


def snapshot(site: Site, own: bool) -> dict[str, Any]:
    about = {"own": own, "shared": site.door.shared_address, "run": site.run}
    return about | (_evening(site.evening, own) if site.evening else {"stage": "shelf", "remarks": []})


def _evening(evening: Evening, own: bool) -> dict[str, Any]:
    stage, live, calibration, finder = evening.stage, evening.live, evening.calibration, evening.viewfinder
    table = live.table if live else calibration.table if calibration else evening.table
    agreed, unfinished = evening.agreement, evening.unfinished
    shown: dict[str, Any] = {
        "stage": stage,
        "table": _table(table),
        "calibrated": evening.calibrated,
        "remarks": list(evening.remarks),
        "camera": {"name": finder.name, "trouble": None if live else finder.trouble},
        "rules": rulebook(agreed.rules),
        "hints": agreed.hints,
        "sayCards": agreed.say_cards,
    }
    if live:
        shown["game"] = scoreboard(live, agreed.hints, evening.options.mute) | {"number": evening.games}
    elif calibration:
        shown["calibration"] = _calibration(calibration) | {"cameras": [each.name for each in finder.cameras if own]}
    elif stage is Stage.AGREEING:
        spoken = all(name_file(name).exists() for name in table.names)
        shown["naming"] = {"text": evening.naming.text, "done": evening.naming.done, "spoken": spoken}
        shown["unfinished"] = summary(unfinished) if unfinished else None
    return shown


def _table(table: Table) -> dict[str, Any]:
    return {"zone": asdict(table.zone), "seats": list(map(asdict, table.seats)), "mirrored": bool(table.mirrored)}


def _calibration(calibration: Calibration) -> dict[str, Any]:
    return {
        "step": calibration.step,
        "found": calibration.card is not None,
        "checks": list(map(asdict, calibration.checks)),
    }
