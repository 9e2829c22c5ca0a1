"""The paths that a drafted move on foot would take."""

from typing import NamedTuple

from sfcore.model.actions import SquadMove, Walk
from sfcore.model.fight import Fight
from sfcore.model.place import Point, Stretch
from sfcore.rules.space.grid import way_between
from sfcore.rules.space.walking import trips_of
from sfcore.rules.space.ways import stretches_of


class Footpath(NamedTuple):
    """`doors` are where one is opened. When no way is `found`, the path is the straight line."""

    path: list[Stretch]
    end: Point
    meters: int
    doors: list[Point]
    found: bool


def footpaths(fight: Fight, walk: Walk) -> list[Footpath]:
    return [
        Footpath(
            stretches_of(way),
            way.points[-1],
            round(way.meters),
            [way.cut_to(meters).points[-1] for _, meters in way.gates],
            found,
        )
        for _, way, found in trips_of(fight, walk)
    ]


def squad_path(fight: Fight, move: SquadMove) -> list[Stretch]:
    """Empty on open ground, where the squares say it all."""
    start = fight.squads[move.by].square
    way = way_between(fight, start, move.to) if fight.obstacles else None
    return stretches_of(way) if way else []
