"""What the obstacles mean for the choices on the page."""

from itertools import islice
from math import dist
from typing import NamedTuple

from sfcore.model.fight import Fight, Piece
from sfcore.model.obstacles import Obstacle
from sfcore.model.place import Point
from sfcore.rules.space.blast_areas import short_of
from sfcore.rules.space.breaches import section_at, weak_points
from sfcore.rules.space.distance import position
from sfcore.rules.space.sight import ground_decides, sees

__all__ = ["WeakPoint", "ground_decides", "in_sight", "sees", "tapped"]

_MOST_OFFERED, _FARTHEST_OFFERED = 6, 100
# A tap is meant for a wall that is within so many meters of it.
_FINGER = 2


class WeakPoint(NamedTuple):
    """Where an obstacle can be breached. `beside` is against it, on the side that was asked about.

    `ident` and `name` are those of the structure that stands for it once it is singled out.
    """

    obstacle: Obstacle
    at: Point
    beside: Point
    meters: int
    ident: str
    name: str
    points: int


def _found(fight: Fight, near: Point | None, meters: float, most: int) -> list[WeakPoint]:
    if near is None or not any(each.strength for each in fight.obstacles.values()):
        return []
    found = []
    for each, at in islice(weak_points(fight, near, meters), most):
        wall, away = section_at(fight, each, at), round(dist(near, at))
        found.append(WeakPoint(each, at, short_of(near, at), away, wall.id, wall.name, wall.points))
    return found


def in_sight(fight: Fight, piece: Piece) -> list[WeakPoint]:
    """The nearest few that it could attack."""
    return _found(fight, position(fight, piece), _FARTHEST_OFFERED, _MOST_OFFERED)


def tapped(fight: Fight, spot: Point | None) -> WeakPoint | None:
    return next(iter(_found(fight, spot, _FINGER, 1)), None)
