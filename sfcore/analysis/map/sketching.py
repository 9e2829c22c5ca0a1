"""The actions that a tap or a stroke means while the ground is being drawn."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import dist, floor

from sfcore.analysis.map import strokes
from sfcore.analysis.map.outlines import Openings
from sfcore.analysis.map.strokes import Stroke, snapped
from sfcore.errors import BadInputError
from sfcore.geometry.outlines import Outline, area
from sfcore.model.actions import Draw, Erase, Paint
from sfcore.model.fight import Fight
from sfcore.model.obstacles import Obstacle, sides_of
from sfcore.model.place import Edge, Point, between, nearest_share, off_edge
from sfcore.rules.space.grid import square_at, square_size
from sfcore.rules.space.walls import SLACK

_BOX_CORNERS = 4


def _off(fight: Fight, obstacle: Obstacle, point: Point) -> float:
    return min([off_edge(side, point) for side in sides_of(fight.rulebook, obstacle)])


def nearest(fight: Fight, among: Iterable[Obstacle], at: Point, reach: float) -> Obstacle | None:
    near = [
        (off, n, each) for n, each in enumerate(among) if (off := _off(fight, each, at)) <= reach
    ]
    return min(near)[2] if near else None


def _openings(fight: Fight) -> list[Obstacle]:
    kinds = fight.rulebook.obstacles
    return [each for each in fight.obstacles.values() if kinds[each.kind].opening]


def _walls(fight: Fight) -> list[Edge]:
    """The sides that can have an opening, or meet the end of a wall."""
    book = fight.rulebook
    kinds = {
        each.id for each in book.obstacles.values() if each.stops_vehicles and not each.opening
    }
    solid = (each for each in fight.obstacles.values() if each.kind in kinds)
    return [side for each in solid for side in sides_of(book, each)]


def picked(fight: Fight, at: Point, reach: float) -> Obstacle | None:
    """An opening comes before its wall, and a line before the smallest outline round the point."""
    kinds, everything = fight.rulebook.obstacles, fight.obstacles.values()
    lines = (each for each in everything if not kinds[each.kind].outline)
    around = (
        each for each in everything if kinds[each.kind].outline and Outline(each.points).holds(at)
    )
    return (
        nearest(fight, _openings(fight), at, reach / 2)
        or nearest(fight, lines, at, reach / 2)
        or min(around, key=lambda each: abs(area(each.points)), default=None)
        or nearest(fight, everything, at, reach)
    )


def door_at(fight: Fight, at: Point, reach: float) -> Obstacle | None:
    return nearest(fight, (e for e in fight.obstacles.values() if e.kind == "door"), at, reach)


def corner_at(fight: Fight, kind: str, at: Point, reach: float) -> Point:
    walls = [] if fight.rulebook.obstacles[kind].outline else _walls(fight)
    return strokes.joined(at, fight.grid, walls, reach)


def _new(fight: Fight, kind: str, points: Sequence[Point]) -> Draw | None:
    enough = len(set(points)) > 1 + fight.rulebook.obstacles[kind].outline
    return Draw((Obstacle("", kind, tuple(points)),)) if enough else None


def by_corners(fight: Fight, kind: str, corners: Sequence[Point]) -> Draw | None:
    """Two corners of an outline are those of a box. None until there are enough."""
    closed = fight.rulebook.obstacles[kind].outline
    points = strokes.without_needless(corners, closed=closed)
    if closed and points[1:] and not points[2:]:
        points = strokes.box(points[0], points[1], fight.grid)
    return _new(fight, kind, points)


def traced(fight: Fight, kind: str, stroke: Stroke) -> Draw:
    row, grid = fight.rulebook.obstacles[kind], fight.grid
    if row.opening:
        return _opening(fight, kind, stroke)
    if not row.outline:
        points = strokes.line(stroke, grid, _walls(fight))
    elif strokes.is_loop(stroke):
        points = strokes.outline(stroke, grid)
    elif kind == "building":
        points = strokes.box(stroke.points[0], stroke.points[-1], grid)
    else:
        points = strokes.patch(stroke, grid)
    if drawing := _new(fight, kind, points):
        return drawing
    raise BadInputError(f"that is too small for the {grid} m grid")


def _stretch(side: Edge, start: float, meters: float) -> Edge:
    """So many meters of the side, from so far along it, and all within it."""
    length = dist(*side)
    meters = min(meters, length)
    start = max(0, min(start, length - meters))
    (x, y), (to_x, to_y) = (between(*side, each / length) for each in (start, start + meters))
    return (round(x, 6), round(y, 6)), (round(to_x, 6), round(to_y, 6))


def _opening(fight: Fight, kind: str, stroke: Stroke) -> Draw:
    """The squares' worth of wall that were touched. It takes the place of an opening there."""
    ends, grid = (stroke.points[0], stroke.points[-1]), fight.grid

    def off(side: Edge) -> float:
        return max([off_edge(side, end) for end in ends])

    side = min(_walls(fight), key=off, default=None)
    if side is None or off(side) > stroke.reach:
        if alone := _new(fight, kind, [corner_at(fight, kind, e, stroke.reach) for e in ends]):
            return alone
        raise BadInputError("tap a wall or a building's side, or drag across a gap")
    low, high = sorted(nearest_share(*side, end) * dist(*side) / grid for end in ends)
    squares = round(high) - round(low) if high - low >= 1 else 0
    first = round(low) if squares else floor((low + high) / 2)
    points = _stretch(side, first * grid, max(squares, 1) * grid)
    old = nearest(fight, _openings(fight), between(*points, 0.5), grid / 100)
    if old is None:
        return Draw((Obstacle("", kind, points),))
    return Draw((old._replace(kind=kind, points=points if squares else old.points),))


def _fitted(fight: Fight, obstacle: Obstacle) -> Iterator[tuple[Obstacle, int]]:
    """The openings that are in it and in nothing else, which go where it goes."""
    book = fight.rulebook
    if book.obstacles[obstacle.kind].opening:
        return
    own = list(Openings(_openings(fight)).along(sides_of(book, obstacle)))
    others = _walls(fight._replace(obstacles=_without(fight, obstacle))) if own else []
    for opening, side in own:
        middle = between(opening.points[0], opening.points[-1], 0.5)
        if all(off_edge(each, middle) > SLACK for each in others):
            yield opening, side


def _without(fight: Fight, obstacle: Obstacle) -> dict[str, Obstacle]:
    return {key: each for key, each in fight.obstacles.items() if key != obstacle.id}


def _redrawn(fight: Fight, old: Obstacle, points: Sequence[Point]) -> Draw:
    """The points are the old ones, each in a new place."""
    book, new = fight.rulebook, old._replace(points=tuple(points))
    if book.obstacles[old.kind].outline and not area(points):
        raise BadInputError("that would make it flat; to be rid of it, delete it")
    before, after = sides_of(book, old), sides_of(book, new)
    openings = []
    for opening, side in _fitted(fight, old):
        one, other = opening.points[0], opening.points[-1]
        shares, meters = [nearest_share(*before[side], e) for e in (one, other)], dist(one, other)
        if length := dist(*after[side]):
            ends = _stretch(after[side], sum(shares) / 2 * length - meters / 2, meters)
            openings.append(opening._replace(points=ends if shares[0] < shares[1] else ends[::-1]))
    return Draw((new, *openings))


def moved(fight: Fight, obstacle: Obstacle, stroke: Stroke) -> Draw:
    """By whole squares, so it keeps its shape."""
    (x, y), (to_x, to_y) = stroke.points[0], stroke.points[-1]
    east, north = snapped((to_x - x, to_y - y), fight.grid)
    return _redrawn(fight, obstacle, [(x + east, y + north) for x, y in obstacle.points])


def is_box(fight: Fight, obstacle: Obstacle) -> bool:
    sides = sides_of(fight.rulebook, obstacle)
    closed = len(sides) == _BOX_CORNERS and sides[0][0] == sides[-1][1]
    return closed and all(one[0] == other[0] or one[1] == other[1] for one, other in sides)


def reshaped(fight: Fight, obstacle: Obstacle, stroke: Stroke) -> Draw:
    """The corner nearest the stroke's start goes to its end. A box stays a box."""
    old = min(obstacle.points, key=lambda each: dist(each, stroke.points[0]))
    rest = fight._replace(obstacles=_without(fight, obstacle))
    new = corner_at(rest, obstacle.kind, stroke.points[-1], stroke.reach)
    if not is_box(fight, obstacle):
        return _redrawn(fight, obstacle, [new if e == old else e for e in obstacle.points])
    points = [
        (new[0] if x == old[0] else x, new[1] if y == old[1] else y) for x, y in obstacle.points
    ]
    return _redrawn(fight, obstacle, points)


def erasing(fight: Fight, obstacle: Obstacle) -> Erase:
    return Erase((obstacle.id, *(opening.id for opening, _ in _fitted(fight, obstacle))))


def painting(fight: Fight, stroke: Stroke, ground: str, *, broad: bool) -> Paint:
    """The squads' squares that the stroke passes over, and if `broad` those round them."""
    touched = dict.fromkeys(
        square_at(fight, at) for at in strokes.along(stroke, square_size(fight) / 2)
    )
    around = list(product((-1, 0, 1) if broad else (0,), repeat=2))
    return Paint(tuple({(x + dx, y + dy): 0 for x, y in touched for dx, dy in around}), ground)
