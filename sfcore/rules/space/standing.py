"""Where several can stand together without a wall between them."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import cycle

from sfcore.model.fight import Fight
from sfcore.model.place import Point, ahead, bearing
from sfcore.rules.space.walls import walls_of

# Nobody is put nearer than this to a wall, in meters.
_CLEAR = 0.5
# A party spreads sideways sooner than it falls in behind, and goes forward last.
_BEHIND, _BEFORE = 1.5, 2.5


def spots_round(fight: Fight, at: Point, facing: int, apart: float) -> Iterator[Point]:
    """The point, and then the nearest on its side of every wall. A full room starts again."""
    return cycle(_spread(fight, at, facing, apart))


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
