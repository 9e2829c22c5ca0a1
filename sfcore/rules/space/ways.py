"""The shortest way round what stands on the map, on foot and for a vehicle (`our.ways`)."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import pairwise, takewhile
from math import dist, inf

from sfcore.dice import Dice
from sfcore.geometry.index import Crossing, Index
from sfcore.geometry.maze import Maze
from sfcore.geometry.outlines import Outline
from sfcore.geometry.segments import TOUCH
from sfcore.geometry.ways import Tolls, Way, shortest_way
from sfcore.model.fight import Fight
from sfcore.model.obstacles import label_of
from sfcore.model.place import Point, Stretch, box_round, to_the_cm
from sfcore.rules.space.walls import Walls, walls_of

# The meters that someone on foot keeps from a wall, and those that a driver would like to.
ELBOW = 0.25
CLEARANCE = 2.0


@lru_cache(maxsize=8)
def _maze(index: Index, walls: frozenset[str], gates: frozenset[str], room: float) -> Maze:
    return Maze(index, walls, gates, room)


@lru_cache(maxsize=8)
def on_foot(walls: Walls) -> tuple[Maze, frozenset[str]]:
    """The maze, and the doors that are shut in it."""
    stops, doors = walls.stop_people, walls.doors
    return _maze(walls.index, stops - doors, doors, ELBOW), stops & doors


def way_on_foot(
    fight: Fight, start: Point, goal: Point, door: float, longest: float = inf
) -> Way | None:
    """A shut door counts as `door` meters. None if there is no way of at most `longest`.

    A goal that is right against a wall is moved off it.
    """
    if not fight.obstacles:
        return Way((start, goal)) if dist(start, goal) <= longest else None
    walls = walls_of(fight)
    maze, shut = on_foot(walls)
    return _finder(maze, walls.roofs)(start, goal, Tolls(shut, door), longest)


def way_to_drive(fight: Fight, start: Point, goal: Point, room: float = CLEARANCE) -> Way | None:
    """On the ground, keeping `room` meters from all that stops a vehicle. It opens no door.

    From nearer than that, its first leg is the shortest that gets clear. It ends short of such a
    goal. Its bends are at any angle, so a driver has yet to fit 45-degree turns to them.
    """
    if not fight.obstacles:
        return Way((start, goal))
    walls = walls_of(fight)
    maze = _maze(walls.index, walls.stop_vehicles, frozenset(), room)
    return _finder(maze, walls.roofs)(start, goal, Tolls(), inf)


@lru_cache(maxsize=8)
def _finder(
    maze: Maze, roofs: tuple[Outline, ...]
) -> Callable[[Point, Point, Tolls, float], Way | None]:
    """It remembers its answers, since a forecast plays the same moves over and over."""
    return lru_cache(maxsize=4096)(partial(_way, maze, roofs))


def _way(
    maze: Maze, roofs: tuple[Outline, ...], start: Point, goal: Point, tolls: Tolls, longest: float
) -> Way | None:
    first = _best_spot(maze.spots_near(start, tolls.shut), roofs, start, goal)
    last = _best_spot(maze.spots_near(goal, tolls.shut), roofs, goal, start)
    way = first and last and shortest_way(maze, first, last, tolls, longest)
    if not way or way.points[0] == start:
        return way
    step = dist(start, way.points[0])
    return Way((start, *way.points), tuple((gate, step + meters) for gate, meters in way.gates))


def _best_spot(
    spots: Iterator[Point], roofs: tuple[Outline, ...], near: Point, other: Point
) -> Point | None:
    """Where a way starts or ends, if `near` is right on a wall.

    Of the nearest spots, it is one under the same roofs as the `other` end, and closest to that.
    """
    first = next(spots, None)
    if first is None or first == near:
        return first
    under = [each for each in roofs if each.holds(other)]
    ring = takewhile(lambda at: dist(at, near) < dist(first, near) + 0.05, spots)
    return min(
        (first, *ring),
        key=lambda at: ([each for each in roofs if each.holds(at)] != under, dist(at, other)),
    )


def stops_along(fight: Fight, start: Point, end: Point) -> list[Crossing]:
    """All that could stop a vehicle on this line, nearest first, but for what it starts on."""
    walls, length = walls_of(fight), dist(start, end)
    met = walls.index.crossings(start, end, walls.stop_vehicles)
    return [each for each in met if each.share * length > TOUCH]


def roof_over(fight: Fight, point: Point) -> float:
    """The height of the building at the point, or 0."""
    return max((each.high for each in walls_of(fight).roofs if each.holds(point)), default=0)


def is_open_ground(fight: Fight, points: Iterable[Point], height: float) -> bool:
    """Whether nothing that stops a vehicle at this height comes into the box round the points."""
    walls = walls_of(fight)
    west, south, east, north = box_round(points)
    return not any(
        min(x1, x2) <= east
        and max(x1, x2) >= west
        and min(y1, y2) <= north
        and max(y1, y2) >= south
        for (x1, y1), (x2, y2), _, high, owner in walls.index.segments
        if high > height and owner in walls.stop_vehicles
    )


def stretches_of(way: Way) -> list[Stretch]:
    """The way as a trail holds it, to the centimeter. The first stretch counts its doors."""
    points = map(to_the_cm, way.points)
    path = [Stretch(start, end) for start, end in pairwise(points) if start != end]
    return [path[0]._replace(doors=len(way.gates)), *path[1:]] if path else []


def with_doors_open(fight: Fight, way: Way) -> Fight:
    opened = {door: fight.obstacles[door]._replace(open=True) for door, _ in way.gates}
    return fight._replace(obstacles={**fight.obstacles, **opened}) if opened else fight


def doors_opened(dice: Dice, fight: Fight, who: str, way: Way) -> Fight:
    """The doors on the way are left open."""
    for door, _ in way.gates:
        dice.tell("opens-on-the-way", who, what=label_of(fight.rulebook, fight.obstacles[door]))
    return with_doors_open(fight, way)
