"""Where several can stand together without a wall between them."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import cycle
from math import dist

from sfcore.geometry.margins import gap_to
from sfcore.model.fight import Fight
from sfcore.model.place import Point, ahead, bearing, to_the_cm
from sfcore.rules.space.walls import walls_of

# Nobody is put nearer than this to a wall, in meters.
_CLEAR = 0.5
# Nearer than this to a wall, it is not plain which side of it someone is on.
_TOUCHING = 0.05
# A party spreads sideways sooner than it falls in behind, and goes forward last.
_BEHIND, _BEFORE = 1.5, 2.5


def on_a_wall(fight: Fight, point: Point) -> bool:
    """Someone there would be in two rooms at once. An open doorway is no wall."""
    if not fight.obstacles:
        return False
    walls = walls_of(fight)
    return any(
        each.owner in walls.stop_people and not each.low and gap_to(point, each) < _TOUCHING
        for each in walls.index.near(point, point, _TOUCHING)
    )


def whole_meters_near(fight: Fight, point: Point) -> Point:
    """The nearest whole meters that are clear of the walls, and on this side of them all."""
    x, y = float(round(point[0])), float(round(point[1]))
    if not fight.obstacles:
        return x, y
    walls, astride = walls_of(fight), on_a_wall(fight, point)
    around = ((x + east, y + north) for east in (0, 1, -1) for north in (0, 1, -1))

    def rank(at: Point) -> tuple[bool, float]:
        """Someone on a building's wall steps outside, since it may be solid."""
        return astride and any(roof.holds(at) for roof in walls.roofs), dist(at, point)

    for at in sorted(around, key=rank):
        parted = not astride and walls.index.first_crossing(point, at, walls.stop_people)
        if not parted and not on_a_wall(fight, at):
            return at
    return to_the_cm(point)


def off_the_walls(fight: Fight, point: Point) -> Point:
    return whole_meters_near(fight, point) if on_a_wall(fight, point) else point


def spots_round(fight: Fight, at: Point, facing: int, apart: float) -> Iterator[Point]:
    """The point, and then the nearest on its side of every wall. A full room starts again."""
    return cycle(_spread(fight, off_the_walls(fight, at), facing, apart))


def _spread(fight: Fight, at: Point, facing: int, apart: float) -> Iterator[Point]:
    walls = walls_of(fight)
    # A door counts even when it is open, so that a party keeps to one room.
    kinds = fight.rulebook.obstacles
    solid = {key for key, each in fight.obstacles.items() if kinds[each.kind].stops_vehicles}
    seen, waiting = {(0, 0)}, [(0.0, 0, 0, at)]
    while waiting:
        _, left, back, here = heappop(waiting)
        yield here
        for step in ((left - 1, back), (left + 1, back), (left, back + 1), (left, back - 1)):
            if step in seen:
                continue
            there = ahead(ahead(at, facing - 90, step[0] * apart), facing, -step[1] * apart)
            beyond = ahead(there, bearing(here, there), _CLEAR)
            if not walls.index.first_crossing(here, beyond, solid):
                seen.add(step)
                depth = step[1] * (_BEHIND if step[1] > 0 else _BEFORE)
                heappush(waiting, (step[0] ** 2 + depth**2, *step, there))
