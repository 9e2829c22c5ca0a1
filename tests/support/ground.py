"""Obstacles for tests, and checks of a path against them that use Shapely alone."""

from itertools import pairwise

import shapely

from sfcore.model.obstacles import sides_of
from tests.support.table import play


def among(fight, **obstacles):
    return play(fight, "draw", obstacles=obstacles)


def line(*points, kind="wall", **more):
    return {"kind": kind, "points": points, **more}


def building(west, south, east, north, **more):
    corners = (west, south), (east, south), (east, north), (west, north)
    return line(*corners, kind="building", **more)


def random_ground(rng, span=60, doors=True):
    """Buildings that may touch or overlap, some with a door, and walls of each kind."""
    ground = {}
    for n in range(6):
        x, y = (5 * rng.randrange(span // 5) for _ in "xy")
        wide, tall = (5 * rng.randint(1, 3) for _ in "xy")
        ground[f"house{n}"] = building(x, y, x + wide, y + tall)
        if doors and rng.random() < 0.6:
            ground[f"door{n}"] = line((x + 1, y), (x + 3, y), kind="door")
    for n, kind in enumerate(["wall", "wall", "low-wall"]):
        points = [(rng.uniform(0, span), rng.uniform(0, span)) for _ in range(2)]
        ground[f"line{n}"] = line(*points, kind=kind)
    return ground


def shape_of(fight, kinds):
    """The sides of the obstacles of these kinds, with the open doors cut out of them."""
    book, everything = fight.rulebook, fight.obstacles.values()
    sides = [side for o in everything if o.kind in kinds for side in sides_of(book, o)]
    gaps = [each.points for each in everything if each.open]
    return shapely.MultiLineString(sides) - shapely.MultiLineString(gaps).buffer(0.31)


def crosses(shape, points):
    return any(shape.intersects(shapely.LineString(leg)) for leg in pairwise(points))


def points_of(path):
    return [path[0].start, *(each.end for each in path)] if path else []
