"""Finding somewhere to stand, so that nobody is put down through a wall or in a solid building."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import dist

from sfcore.geometry.openings import lies_along
from sfcore.geometry.outlines import Outline
from sfcore.geometry.segments import Segment
from sfcore.model.fight import Fight
from sfcore.model.obstacles import sides_of
from sfcore.model.place import Point, ahead, bearing, nearest_point
from sfcore.rules.space.standing import spots_round
from sfcore.rules.space.walls import SLACK, walls_of
from sfcore.rules.space.ways import on_foot, way_on_foot

# How far apart those stand who have to crowd together, in meters.
_CROWDED = 1.5
_SPOTS_TRIED = 200
_WAYS_TRIED = 12


def _is_solid(fight: Fight, roof: Outline) -> bool:
    """Whether the building has no door, window or breach."""
    book, index = fight.rulebook, walls_of(fight).index
    return not any(
        book.obstacles[fight.obstacles[each.owner].kind].opening
        and lies_along(Segment(*side), each, SLACK)
        for side in sides_of(book, fight.obstacles[roof.owner])
        for each in index.near(*side)
    )


def in_solid(fight: Fight, point: Point) -> bool:
    roofs = walls_of(fight).roofs if fight.obstacles else ()
    return any(each.holds(point) and _is_solid(fight, each) for each in roofs)


def has_room(fight: Fight, point: Point) -> bool:
    """Whether someone can stand here without touching a wall or a shut door."""
    maze, shut = on_foot(walls_of(fight))
    return not maze.blocker(point, point, shut)


def nothing_between(fight: Fight, start: Point, end: Point) -> bool:
    """Whether someone could go straight there, opening no door, and stand."""
    if not fight.obstacles:
        return True
    walls = walls_of(fight)
    return has_room(fight, end) and not walls.index.first_crossing(start, end, walls.stop_people)


def out_of_solids(fight: Fight, point: Point) -> Point:
    """The point, or if it is in a solid building the nearest that is not."""
    if not in_solid(fight, point):
        return point
    sides = (
        side
        for roof in walls_of(fight).roofs
        for side in sides_of(fight.rulebook, fight.obstacles[roof.owner])
    )
    edges = sorted(
        ((nearest_point(*side, point), side) for side in sides),
        key=lambda each: dist(each[0], point),
    )
    spots = (ahead(at, bearing(*side) + turn, 1) for at, side in edges for turn in (90, -90))
    return next((at for at in spots if has_room(fight, at) and not in_solid(fight, at)), point)


def beside(fight: Fight, first: Point, wanted: Point, taken: Sequence[Point] = ()) -> Point:
    """Where someone stands who is with another at `first`: as wanted, unless a wall is between."""
    if not fight.obstacles:
        return wanted
    # Someone who stands on the very edge of a building has company only outside it.
    indoors = in_solid(fight, first) and has_room(fight, first)

    def suits(at: Point) -> bool:
        return nothing_between(fight, first, at) and in_solid(fight, at) == indoors

    if suits(wanted):
        return wanted
    spots = islice(
        spots_round(fight, first, round(bearing(first, wanted)), _CROWDED), 1, _SPOTS_TRIED
    )
    free = (at for at in spots if all(dist(at, each) >= 1 for each in taken))
    return next(filter(suits, free), first)


def on_the_same_ground(fight: Fight, first: Point, wanted: Iterable[Point]) -> Iterator[Point]:
    """Those of the spots that are in plain reach of the first, or else a few with a way round.

    If there are none, it gives one spot near by.
    """
    if not fight.obstacles or in_solid(fight, first):
        yield from wanted
        return
    spots, found = list(wanted), False
    for at in spots:
        if nothing_between(fight, first, at) and not in_solid(fight, at):
            found = True
            yield at
    roomy = [] if found else [at for at in spots if has_room(fight, at) and not in_solid(fight, at)]
    for at in roomy[:: len(roomy) // _WAYS_TRIED + 1]:
        if way_on_foot(fight, first, at, 0):
            found = True
            yield at
    if not found:
        yield _as_far_as_possible(fight, first, spots[0])


def _as_far_as_possible(fight: Fight, first: Point, wanted: Point) -> Point:
    spots = (
        ahead(first, bearing(first, wanted), dist(first, wanted) * n / 20) for n in range(19, 0, -1)
    )
    fits = (at for at in spots if dist(at, first) >= 1 and nothing_between(fight, first, at))
    return next(fits, None) or beside(fight, first, wanted)
