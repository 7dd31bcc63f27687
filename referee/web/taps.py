"""What each tap on the page does."""

import os
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from referee.app.session import Session
from referee.app.snapshots import Phase
from referee.calibration import seating
from referee.calibration.calibrating import SetupStep
from referee.errors import UnusableInput
from referee.files.settings import load_settings, save_settings
from referee.game.archive import clear_old_clips
from referee.rules.house import COMBINATIONS, PRESETS, house_rules
from referee.rules.spelling import choose
from referee.table import Zone
from referee.voice.check import check_speaker
from referee.web.corrections import CORRECTIONS
from referee.web.site import Site
from referee.web.tap import Tap

Answer = dict[str, Any] | None
OWN_ONLY = ("camera", "keep-clips", "quit")  # a guest's phone opens no file or address, and deletes nothing


def take(site: Site, name: str, tap: Tap, own: bool) -> Answer:
    """Returns once a snapshot shows what the tap did."""
    name = choose("tap", name, NAMES)
    if name in OWN_ONLY and not own:
        raise UnusableInput("do that on the referee's own computer")
    if name == "keep-clips":
        return _keep_clips(tap)
    if (session := site.session) is None:
        raise UnusableInput("this page shows only past games; run `referee` to play")
    if name == "speaker":  # it takes seconds, so the game's thread is left out of it
        session.commands.call(lambda: _between_games(session))
        return asdict(check_speaker(aloud=not session.options.mute))
    if name in CORRECTIONS:
        return session.commands.call(lambda: session.in_play().correct(CORRECTIONS[name](tap)))
    return session.commands.call(lambda: TAPS[name](session, tap))


def _keep_clips(tap: Tap) -> Answer:
    if (mb := tap.whole("mb")) < 0:
        raise UnusableInput("the limit must be 0 MB or more")
    save_settings(replace(load_settings(), keep_clips_mb=mb))
    return {"cleared": clear_old_clips(mb)}


def _camera(session: Session, tap: Tap) -> None:
    wanted = tap.text("source").strip().strip("\"'")  # Windows copies a path with quotes round it
    if not wanted or not wanted.isprintable():
        raise UnusableInput("give a camera's name, a stream's address or a video file")
    session.choose_camera(os.path.expanduser(wanted))  # noqa: PTH111 (a Path would spoil an address)


def _step(session: Session, tap: Tap) -> None:
    session.calibrating().step = SetupStep(choose("step", tap.text("step"), SetupStep))


def _zone(session: Session, tap: Tap) -> None:
    session.rearrange(lambda table: seating.with_zone(table, Zone(*map(tap.number, "xywh"))))


def _move_seat(session: Session, tap: Tap) -> None:
    name, x, y = tap.text("player"), tap.number("x"), tap.number("y")
    session.rearrange(lambda table: seating.with_seat_at(table, name, x, y), moves_seats=True)


def _between_games(session: Session) -> Session:
    if session.phase is Phase.PLAYING:
        raise UnusableInput("the game has begun; players can still join and leave")
    return session


def _rule(session: Session, key: str, change: Callable[[Any], object]) -> None:
    """Goes through the keys of a rules file, so that a page is held to the same limits."""

    def changed(keys: dict[str, Any]) -> dict[str, Any]:
        return keys | {key: change(keys.get(key))}

    session.agree(lambda agreed: replace(agreed, rules=house_rules(changed(agreed.rules.as_keys()))))


def _combination(session: Session, tap: Tap) -> None:
    name, on = choose("combination", tap.text("name"), COMBINATIONS), tap.flag("on")
    _rule(session, "slaps", lambda slaps: [other for other in slaps if other != name] + [name] * on)


def _chances(session: Session, tap: Tap) -> None:
    change = {tap.text("rank"): tap.whole("chances")}
    _rule(session, "chances", lambda chances: {rank: number for rank, number in (chances | change).items() if number})


def _preset(session: Session, tap: Tap) -> None:
    session.agree(lambda agreed: replace(agreed, rules=PRESETS[choose("preset", tap.text("name"), PRESETS)]))


# These run on the thread that owns the game.
TAPS: dict[str, Callable[[Session, Tap], Answer]] = {
    "calibrate": lambda session, tap: session.calibrate(),
    "camera": _camera,
    "step": _step,
    "zone": _zone,
    "mirror": lambda session, tap: session.calibrating().set_mirrored(tap.flag("on")),
    "finish-calibration": lambda session, tap: session.finish_calibration(),
    "cancel-calibration": lambda session, tap: session.cancel_calibration(),
    "move-seat": _move_seat,
    "add-seat": lambda session, tap: _between_games(session).rearrange(seating.with_new_seat, moves_seats=True),
    "remove-seat": lambda session, tap: _between_games(session).rearrange(
        lambda table: seating.without_seat(table, tap.text("player"))
    ),
    "clear-seats": lambda session, tap: session.calibrating().rearrange(lambda table: replace(table, seats=())),
    "rename": lambda session, tap: _between_games(session).rearrange(
        lambda table: seating.renamed(table, tap.text("player"), tap.text("name"))
    ),
    "dealer": lambda session, tap: _between_games(session).rearrange(lambda t: seating.dealt_by(t, tap.text("player"))),
    "preset": _preset,
    "combination": _combination,
    "chances": _chances,
    "rule": lambda session, tap: _rule(session, tap.text("key"), lambda _: tap.values.get("value")),
    "hints": lambda session, tap: session.agree(lambda agreed: replace(agreed, hints=tap.flag("on"))),
    "say-cards": lambda session, tap: session.agree(lambda agreed: replace(agreed, say_cards=tap.flag("on"))),
    "speak-names": lambda session, tap: session.speak_names(),
    "deal": lambda session, tap: session.deal(),
    "resume": lambda session, tap: session.resume(),
    "pause": lambda session, tap: session.in_play().pause(tap.flag("on")),
    "undo": lambda session, tap: session.in_play().undo(tap.whole("play") if tap.has("play") else None),
    "last-seconds": lambda session, tap: {"clip": session.in_play().last_seconds()},
    "wrong": lambda session, tap: {"path": str(session.in_play().save_mistake())},
    "again": lambda session, tap: session.play_again(),
    "quit": lambda session, tap: session.stop(),
}
NAMES = (*TAPS, *CORRECTIONS, "keep-clips", "speaker")
