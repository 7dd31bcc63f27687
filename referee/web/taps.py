"""What each tap on the page does."""

import os
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from referee.calibration import seating
from referee.calibration.calibrating import Step
from referee.errors import UnusableInput
from referee.evening.evening import Evening, Stage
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
    name = choose("tap", name, (*TAPS, *CORRECTIONS, "keep-clips"))
    if name in OWN_ONLY and not own:
        raise UnusableInput("do that on the referee's own computer")
    if name == "keep-clips":
        return _keep_clips(tap)
    if site.evening is None:
        raise UnusableInput("this page shows only past games; run `referee` to play")
    if name in CORRECTIONS:
        site.evening.in_play().game.correct(CORRECTIONS[name](tap))
        return None
    return TAPS[name](site.evening, tap)


def _keep_clips(tap: Tap) -> Answer:
    if (mb := tap.whole("mb")) < 0:
        raise UnusableInput("the limit must be 0 MB or more")
    save_settings(replace(load_settings(), keep_clips_mb=mb))
    return {"cleared": clear_old_clips(mb)}


def _camera(evening: Evening, tap: Tap) -> None:
    wanted = tap.text("source").strip().strip("\"'")  # Windows copies a path with quotes round it
    if not wanted or not wanted.isprintable():
        raise UnusableInput("give a camera's name, a stream's address or a video file")
    evening.choose_camera(os.path.expanduser(wanted))  # noqa: PTH111 (a Path would spoil an address)


def _step(evening: Evening, tap: Tap) -> None:
    evening.calibrating().step = Step(choose("step", tap.text("step"), Step))


def _zone(evening: Evening, tap: Tap) -> None:
    evening.rearrange(lambda table: seating.with_zone(table, Zone(*map(tap.number, "xywh"))))


def _move_seat(evening: Evening, tap: Tap) -> None:
    name, x, y = tap.text("player"), tap.number("x"), tap.number("y")
    evening.rearrange(lambda table: seating.with_seat_at(table, name, x, y), moves_seats=True)


def _between_games(evening: Evening) -> Evening:
    if evening.stage is Stage.PLAYING:
        raise UnusableInput("the game has begun; players can still join and leave")
    return evening


def _rule(evening: Evening, key: str, change: Callable[[Any], object]) -> None:
    """Goes through the keys of a rules file, so that a page is held to the same limits."""

    def changed(keys: dict[str, Any]) -> dict[str, Any]:
        return keys | {key: change(keys.get(key))}

    evening.agree(lambda agreed: replace(agreed, rules=house_rules(changed(agreed.rules.as_keys()))))


def _combination(evening: Evening, tap: Tap) -> None:
    name, on = choose("combination", tap.text("name"), COMBINATIONS), tap.flag("on")
    _rule(evening, "slaps", lambda slaps: [other for other in slaps if other != name] + [name] * on)


def _chances(evening: Evening, tap: Tap) -> None:
    change = {tap.text("rank"): tap.whole("chances")}
    _rule(evening, "chances", lambda chances: {rank: number for rank, number in (chances | change).items() if number})


def _preset(evening: Evening, tap: Tap) -> None:
    evening.agree(lambda agreed: replace(agreed, rules=PRESETS[choose("preset", tap.text("name"), PRESETS)]))


def _last_seconds(evening: Evening, _: Tap) -> Answer:
    replays = evening.in_play().replays
    if not replays.ring.between():
        raise UnusableInput("nothing has been played yet")
    return {"clip": replays.last_seconds()}


def _wrong(evening: Evening, _: Tap) -> Answer:
    live = evening.in_play()
    return {"path": str(live.mistakes.save(live.table))}


def _speaker(evening: Evening, _: Tap) -> Answer:
    return asdict(check_speaker(aloud=not _between_games(evening).options.mute))


TAPS: dict[str, Callable[[Evening, Tap], Answer]] = {
    "calibrate": lambda evening, tap: evening.calibrate(),
    "camera": _camera,
    "step": _step,
    "zone": _zone,
    "mirror": lambda evening, tap: evening.calibrating().set_mirrored(tap.flag("on")),
    "speaker": _speaker,
    "finish-calibration": lambda evening, tap: evening.finish_calibration(),
    "cancel-calibration": lambda evening, tap: evening.cancel_calibration(),
    "move-seat": _move_seat,
    "add-seat": lambda evening, tap: _between_games(evening).rearrange(seating.with_new_seat, moves_seats=True),
    "remove-seat": lambda evening, tap: _between_games(evening).rearrange(
        lambda table: seating.without_seat(table, tap.text("player"))
    ),
    "clear-seats": lambda evening, tap: evening.calibrating().rearrange(lambda table: replace(table, seats=())),
    "rename": lambda evening, tap: _between_games(evening).rearrange(
        lambda table: seating.renamed(table, tap.text("player"), tap.text("name"))
    ),
    "dealer": lambda evening, tap: _between_games(evening).rearrange(lambda t: seating.dealt_by(t, tap.text("player"))),
    "preset": _preset,
    "combination": _combination,
    "chances": _chances,
    "rule": lambda evening, tap: _rule(evening, tap.text("key"), lambda _: tap.values.get("value")),
    "hints": lambda evening, tap: evening.agree(lambda agreed: replace(agreed, hints=tap.flag("on"))),
    "say-cards": lambda evening, tap: evening.agree(lambda agreed: replace(agreed, say_cards=tap.flag("on"))),
    "speak-names": lambda evening, tap: evening.naming.start(evening.table.names),
    "deal": lambda evening, tap: evening.deal(),
    "resume": lambda evening, tap: evening.resume(),
    "pause": lambda evening, tap: evening.in_play().game.pause(tap.flag("on")),
    "last-seconds": _last_seconds,
    "wrong": _wrong,
    "again": lambda evening, tap: evening.play_again(),
    "quit": lambda evening, tap: evening.stop(),
}
