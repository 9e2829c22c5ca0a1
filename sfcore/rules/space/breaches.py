"""Breaking through obstacles (`our.breach`).

The part of one that is attacked becomes a structure, so the usual rules and odds apply to it.
"""

from collections.abc import Iterator
from itertools import accumulate
from math import dist

from sfcore.dice import Dice
from sfcore.errors import BadInputError
from sfcore.model.actions import SingleOut
from sfcore.model.fields import point
from sfcore.model.fight import Fight, Structure
from sfcore.model.obstacles import Obstacle, label_of, sides_of
from sfcore.model.place import Point, between, nearest_point
from sfcore.rules.core.plan import Plan
from sfcore.rules.space.drawing import drawn, obstacle
from sfcore.rules.space.sight import Spot, in_the_way
from sfcore.rules.space.walls import walls_of


def can_be_breached(fight: Fight, each: Obstacle) -> bool:
    return bool(each.strength) and each.id in walls_of(fight).stop_vehicles


def weak_points(fight: Fight, near: Point, meters: float) -> Iterator[tuple[Obstacle, Point]]:
    """Each obstacle that can be breached from there, with its nearest point, the nearest first."""
    parts = (
        (dist(near, at := nearest_point(each.start, each.end, near)), at, each.owner)
        for each in walls_of(fight).index.near(near, near, meters)
        if not each.low and can_be_breached(fight, fight.obstacles[each.owner])
    )
    tried = set()
    for away, at, ident in sorted(parts):
        if away <= meters and ident not in tried and not in_the_way(fight, Spot(near), Spot(at)):
            yield fight.obstacles[ident], at
        tried.add(ident)


def section_at(fight: Fight, each: Obstacle, near: Point | None) -> Structure:
    """The structure that stands for this part of it: one that is there, or else a new one."""
    book = fight.rulebook
    whole, sides = book.obstacles[each.kind].opening, sides_of(book, each)
    near = near or between(*sides[len(sides) // 2], 0.5)
    at = min((nearest_point(*side, near) for side in sides), key=lambda spot: dist(spot, near))
    for wall in fight.structures.values():
        same = wall.at and dist(wall.at, at) <= book.figure("breach-width") / 2
        if wall.obstacle == each.id and not wall.gave_way and (whole or same):
            return wall
    name = each.name or book.obstacles[each.kind].name
    return Structure(fight.free_id(each.id), name, each.strength, each.strength, at, "", each.id)


def with_sections(fight: Fight, near: Point, meters: float) -> Fight:
    """The fight with a structure for each weak point within so many meters."""
    for each, at in [*weak_points(fight, near, meters)]:
        fight = fight.put(section_at(fight, each, at))
    return fight


def plan_single_out(fight: Fight, action: SingleOut) -> Plan:
    each = obstacle(fight, action.obstacle, "obstacle")
    if not can_be_breached(fight, each):
        lacks = "is not in anyone's way" if each.strength else "has no structural points"
        raise BadInputError(f"{label_of(fight.rulebook, each)} {lacks}", "obstacle")
    wall = section_at(fight, each, point(action.at))

    def run(dice: Dice) -> Fight:
        dice.tell("singled-out", wall.id, points=wall.points)
        return fight.put(wall)

    return Plan(run)


def _hole(fight: Fight, each: Obstacle, at: Point) -> Obstacle:
    """It follows the wall, round a bend if need be."""
    sides, width = sides_of(fight.rulebook, each), fight.rulebook.figure("breach-width")
    marks = [0.0, *accumulate(dist(*side) for side in sides)]
    _, middle = min(
        (dist(at, spot := nearest_point(*side, at)), mark + dist(side[0], spot))
        for side, mark in zip(sides, marks, strict=False)
    )
    first = max(0.0, min(middle - width / 2, marks[-1] - width))
    points = [
        between(*side, (min(max(meters, start), end) - start) / (end - start))
        for side, start, end in zip(sides, marks, marks[1:], strict=False)
        if start < first + width and end > first
        for meters in (first, first + width)
    ]
    return Obstacle("", "breach", tuple((round(x, 3), round(y, 3)) for x, y in points))


def open_breaches(dice: Dice, fight: Fight) -> Fight:
    """Each part of an obstacle that has lost its last point gives way."""
    for wall in [*fight.structures.values()]:
        each = fight.obstacles.get(wall.obstacle)
        if wall.is_up or wall.gave_way or not wall.at or not each:
            continue
        fight = fight.put(wall._replace(gave_way=True))
        if fight.rulebook.obstacles[each.kind].opening:
            dice.tell("gives-way", wall.id)
            fight = drawn(fight, [each._replace(open=True)])
        else:
            dice.tell("holed", wall.id, meters=fight.rulebook.figure("breach-width"))
            fight = drawn(fight, [_hole(fight, each, wall.at)])
    return fight
