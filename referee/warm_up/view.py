"""What the picture and the seats call for, by set-up's checks. In a drill, the card may never have been found."""

import math
from itertools import combinations

from referee.setup.card import INDEX_INSET, USUAL_STEP, FoundCard
from referee.setup.checks import STEEPEST, Advice, Check, checks_of
from referee.sight.sighting import Sighting
from referee.video.camera import SLOWEST_FPS
from referee.video.frame import Image
from referee.warm_up.verdict import Remedy
from referee.watch.observation import readable
from referee.watch.pipeline import Pipeline
from referee.watch.shoulders import apart

CROWDED = math.radians(30)
"""Seats that lie nearer than this are closer than at a table of twelve."""
REMEDIES: dict[Advice | None, Remedy] = {
    Advice.LIGHT: Remedy.LIGHT,
    Advice.GLARE: Remedy.GLARE,
    Advice.NEARER: Remedy.NEARER,
    Advice.FOCUS: Remedy.FOCUS,
}


def remedies_for(picture: Image, pipeline: Pipeline) -> set[Remedy]:
    if not pipeline.sighting:
        return set()
    checks = checks_of(picture, pipeline.placement.table.zone, _top_card(pipeline.sighting), False, SLOWEST_FPS)
    seats = pipeline.scene.arms.seats.directions.values() if pipeline.scene else ()
    crowded = any(apart(one, other) < CROWDED for one, other in combinations(seats, 2))
    remedies = (*map(_remedy, checks), crowded and Remedy.SEATS, _is_flat(pipeline.sighting) and Remedy.RAISE)
    return {remedy for remedy in remedies if remedy}


def _is_flat(sighting: Sighting) -> bool:
    """A camera may be too low for any card to show its slant. The zone, which is square on the table, then does."""
    unmeasured = not sighting.top.plane.stretch and not any(map(readable, sighting.faces))
    return unmeasured and sighting.zone.height < sighting.zone.width * math.cos(math.radians(STEEPEST))


def _remedy(check: Check) -> Remedy | None:
    return Remedy.RAISE if check.subject == "Angle" and check.advice else REMEDIES.get(check.advice)


def _top_card(sighting: Sighting) -> FoundCard:
    """With no card to be seen, it is one that would lie in the middle of the zone."""
    top, width = sighting.top, sighting.card_width
    middle = index_at = sighting.zone.centre
    if faces := [face for face in sighting.faces if face.back < 0.5]:
        outline = max(faces, key=lambda face: face.fits).outline
        middle, corner = outline.centre, complex(outline.corners[0])
        index_at = corner + (middle - corner) * INDEX_INSET
    return FoundCard("", top.to_picture(middle), width, top.to_picture(index_at), USUAL_STEP * width, None, top)
