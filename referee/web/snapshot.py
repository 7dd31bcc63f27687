"""All that a page shows, as JSON."""

from dataclasses import asdict
from typing import Any

from referee.app.session import Phase, Session
from referee.calibration.calibrating import Calibration
from referee.table import Table
from referee.voice.names import name_file
from referee.web.past_games import summary
from referee.web.rulebook import rulebook
from referee.web.scoreboard import scoreboard
from referee.web.site import Site


def urgent_mark(site: Site) -> object:
    """Changes with every play and call. It takes no lock, and next to no time."""
    live = site.session.live if site.session else None
    return live and (live.game.version, live.announcer.calls_made)


def snapshot(site: Site, own: bool) -> dict[str, Any]:
    about = {"own": own, "shared": site.access.shared_address, "run": site.run}
    return about | (_session(site.session, own) if site.session else {"stage": "shelf", "remarks": []})


def _session(session: Session, own: bool) -> dict[str, Any]:
    stage, live, calibration, finder = session.stage, session.live, session.calibration, session.preview_source
    table = live.table if live else calibration.table if calibration else session.table
    agreed, unfinished = session.agreement, session.unfinished
    shown: dict[str, Any] = {
        "stage": stage,
        "table": _table(table),
        "calibrated": session.calibrated,
        "remarks": list(session.remarks),
        "camera": {"name": finder.name, "trouble": None if live else finder.trouble},
        "rules": rulebook(agreed.rules),
        "hints": agreed.hints,
        "sayCards": agreed.say_cards,
    }
    if live:
        shown["game"] = scoreboard(live, agreed.hints, session.options.mute) | {"number": session.games}
    elif calibration:
        shown["calibration"] = _calibration(calibration) | {"cameras": [each.name for each in finder.cameras if own]}
    elif stage is Phase.AGREEING:
        spoken = all(name_file(name).exists() for name in table.names)
        shown["naming"] = {"text": session.naming.text, "done": session.naming.done, "spoken": spoken}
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
