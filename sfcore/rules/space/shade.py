"""All the ground on which someone would be out of sight from one spot (`our.sight`)."""

from sfcore.geometry.viewshed import Cast, Viewshed
from sfcore.model.fight import Fight
from sfcore.rules.space.sight import Spot, eye_height
from sfcore.rules.space.walls import Walls, walls_of

# A sliver at the very edge is not enough to see by.
_LEAN = 0.49


def _viewshed(walls: Walls, eye: Spot, tall: float) -> Viewshed:
    return Viewshed(eye.at, (eye.up + tall, tall), walls.index.segments, walls.block_sight)


def straight_look(walls: Walls, eye: Spot, tall: float) -> Cast:
    """What is hidden from someone whose eyes are so `tall`, and who does not lean."""
    return _viewshed(walls, eye, tall).cast(0, walls.roofs)


def shade(fight: Fight, eye: Spot) -> list[Cast]:
    """Someone can lean to either side. Ground is out of sight if each of these looks hides it."""
    walls, lean = walls_of(fight), fight.rulebook.figure("target-width") * _LEAN
    viewshed = _viewshed(walls, eye, eye_height(fight))
    return [viewshed.cast(each, walls.roofs) for each in (0, lean, -lean)]
