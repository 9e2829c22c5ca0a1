"""What the obstacles mean for the choices on the page."""

from itertools import islice
from math import ceil, dist
from typing import NamedTuple

from sfcore.model.character import Character
from sfcore.model.fight import Fight, Piece
from sfcore.model.obstacles import Obstacle
from sfcore.model.place import Point, bearing, nearest_point
from sfcore.rules.space.blast_areas import short_of
from sfcore.rules.space.breaches import section_at, weak_points
from sfcore.rules.space.distance import position
from sfcore.rules.space.sight import Spot, ground_decides, in_the_way, sees
from sfcore.rules.space.standing import whole_meters_near
from sfcore.rules.space.walls import walls_of

__all__ = [
    "WeakPoint",
    "doors_beside",
    "ground_decides",
    "sees",
    "weak_point_at",
    "weak_points_in_sight",
    "whole_meters_near",
]

_MOST_OFFERED, _FARTHEST_OFFERED = 6, 100
# A tap is meant for a wall that is within so many meters of it.
_FINGER = 2
# Someone is beside a door that is within so many meters.
_BESIDE = 3
_WAYS = ("north", "east", "south", "west")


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
        wall, away = section_at(fight, each, at), ceil(round(dist(near, at), 6))
        found.append(WeakPoint(each, at, short_of(near, at), away, wall.id, wall.name, wall.points))
    return found


def weak_points_in_sight(fight: Fight, piece: Piece) -> list[WeakPoint]:
    """The nearest few that it could attack."""
    return _found(fight, position(fight, piece), _FARTHEST_OFFERED, _MOST_OFFERED)


def weak_point_at(fight: Fight, spot: Point | None) -> WeakPoint | None:
    return next(iter(_found(fight, spot, _FINGER, 1)), None)


def doors_beside(fight: Fight, piece: Piece) -> list[tuple[Obstacle, str]]:
    """The doors that someone on foot could step up to, nearest first, and which way each lies."""
    here = piece.at if isinstance(piece, Character) and not piece.aboard else None
    if here is None or not fight.obstacles:
        return []
    walls = walls_of(fight)
    leaves = (each for each in walls.index.near(here, here, _BESIDE) if each.owner in walls.doors)
    spots = {each.owner: nearest_point(each.start, each.end, here) for each in leaves}
    return [
        (fight.obstacles[ident], _WAYS[round(bearing(here, at) / 90) % len(_WAYS)])
        for ident, at in sorted(spots.items(), key=lambda each: dist(here, each[1]))
        if dist(here, at) <= _BESIDE and not in_the_way(fight, Spot(here), Spot(short_of(here, at)))
    ]
