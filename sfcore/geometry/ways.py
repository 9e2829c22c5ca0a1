"""The shortest way through a maze.

It is A* over the corners of the walls, and it looks at as little as it can. It begins knowing
no wall. A leg is tried only when it is the best hope left, and the wall that blocks it becomes
known. The shortest way among the known walls is the shortest of all, once it proves to be clear.
"""

from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import pairwise
from math import dist, inf
from typing import NamedTuple

from sfcore.geometry.margins import Corner, Shade, any_way, in_shade, shade_of, share_to
from sfcore.geometry.maze import Maze
from sfcore.geometry.segments import Segment
from sfcore.model.place import Point, between

# The steps that a search takes alone, before another starts back from the goal.
_HEAD_START = 100
# The least that a way by this leg could cost, the cost at its end, its two ends, and whether it
# is the step through a shut gate.
_Leg = tuple[float, float, Point, Point, bool]


class Tolls(NamedTuple):
    """The gates that are shut, and the meters that it counts as to pass one."""

    shut: frozenset[str] = frozenset()
    meters: float = 0


class Way(NamedTuple):
    """`gates` are the shut ones that it passes, in order, each with the meters to it."""

    points: tuple[Point, ...]
    gates: tuple[tuple[str, float], ...] = ()

    @property
    def meters(self) -> float:
        return sum(map(dist, self.points, self.points[1:]))

    def cut_to(self, meters: float) -> "Way":
        """Its first so many meters."""
        points, left = [self.points[0]], max(0, meters)
        for start, end in pairwise(self.points):
            leg = dist(start, end)
            if leg > left:
                points += [between(start, end, left / leg)] if left else []
                break
            points.append(end)
            left -= leg
        return Way(tuple(points), tuple(each for each in self.gates if each[1] < meters))


class _Reached(NamedTuple):
    """`shades` are of the walls that have blocked a leg from it, and may well block the next."""

    corner: Corner
    cost: float
    before: Point
    shades: list[Shade]


def shortest_way(
    maze: Maze, start: Point, goal: Point, tolls: Tolls, longest: float = inf
) -> Way | None:
    """Between two points that have room. None if there is none that costs at most `longest`.

    It finds any way that has 1.5 times the room to each side. Which gates to pass is settled by
    going through the middle of each, and then the way is pulled tight with just those open.
    """
    points = _searched(maze, start, goal, tolls, longest)
    gates = _gates_on(maze, points, tolls.shut)
    if gates:
        opened = Tolls(tolls.shut - gates.keys(), inf)
        points = _searched(maze, start, goal, opened, longest) or points
        gates = _gates_on(maze, points, tolls.shut)
    return Way(tuple(points), tuple(gates.items())) if points else None


def _searched(maze: Maze, start: Point, goal: Point, tolls: Tolls, longest: float) -> list[Point]:
    if start == goal:
        return [start]
    out = search = _Search(maze, start, goal, tolls, longest)
    back, steps = None, 0
    while search.step():
        steps += 1
        # An end that is shut in has little to look at, so the search from there fails quickly.
        if steps >= _HEAD_START:
            back = back or _Search(maze, goal, start, tolls, longest)
            search = back if search is out else out
    return search.found() if search is out else search.found()[::-1]


def _gates_on(maze: Maze, points: list[Point], shut: frozenset[str]) -> dict[str, float]:
    gates, gone = dict[str, float](), 0.0
    for start, end in pairwise(points) if shut else ():
        met = (each for each in maze.met(start, end) if each.owner in shut)
        for share, gate in sorted((share_to(start, end, each), each.owner) for each in met):
            gates.setdefault(gate, gone + share * dist(start, end))
        gone += dist(start, end)
    return gates


class _Search:
    def __init__(self, maze: Maze, start: Point, goal: Point, tolls: Tolls, longest: float) -> None:
        self._maze, self._start, self._goal, self._longest = maze, start, goal, longest
        self._shut, self._toll = tolls
        # Legs to try, best first.
        self._legs: list[_Leg] = []
        # The ends of known walls that have yet to be looked round, in the same order.
        self._ends: list[tuple[float, Point]] = []
        self._known: set[Point] = set()
        self._waiting: dict[Point, Corner] = {}
        self._reached: dict[Point, _Reached] = {}
        # Those of them from which a way may go on.
        self._open: list[_Reached] = []
        # For a point at a shut gate, the one on its other side.
        self._across: dict[Point, Point] = {}
        self._reach(start, 0, start)

    def step(self) -> bool:
        """Follow up the best hope. False when it is there, or has none left."""
        legs, ends, reached = self._legs, self._ends, self._reached
        while legs and legs[0][3] in reached:
            heappop(legs)
        if ends and ends[0][0] <= min(legs[0][0] if legs else inf, self._longest):
            self._look_round(heappop(ends)[1])
        elif legs and legs[0][0] <= self._longest:
            _, cost, start, end, through_gate = heappop(legs)
            if through_gate or self._is_clear(start, end):
                self._reach(end, cost, start)
        else:
            return False
        return self._goal not in reached

    def found(self) -> list[Point]:
        points = [self._goal] if self._goal in self._reached else []
        while points and points[-1] != self._start:
            points.append(self._reached[points[-1]].before)
        return points[::-1]

    def _is_clear(self, start: Point, end: Point) -> bool:
        shades = self._reached[start].shades
        if in_shade(start, end, shades):
            return False
        if blocker := self._maze.blocker(start, end, self._shut):
            shades.append(shade_of(start, blocker))
            self._learn(blocker)
        return not blocker

    def _learn(self, segment: Segment) -> None:
        for end in (segment.start, segment.end):
            if end not in self._known:
                self._known.add(end)
                least = dist(self._start, end) + dist(end, self._goal) - 3 * self._maze.room
                heappush(self._ends, (least, end))
        passable = segment.owner in self._shut and self._toll < inf
        if passable and (steps := self._maze.doorsteps(segment)) and steps[0] not in self._across:
            for one, other in (steps, steps[::-1]):
                self._across[one] = other
                self._add(any_way(one))
                if one in self._reached:
                    self._hope_across(one)

    def _look_round(self, joint: Point) -> None:
        corners, close = self._maze.joint(joint, self._shut)
        for segment in close:
            self._learn(segment)
        for corner in corners:
            self._add(corner)

    def _add(self, corner: Corner) -> None:
        at = corner.at
        if known := self._waiting.get(at):
            # Two joints may have a corner at one point, which then has no single outside.
            corner = corner if corner == known else any_way(at)
        if corner != known and at not in self._reached:
            self._waiting[at] = corner
            self._hope(self._open, (corner,))

    def _reach(self, point: Point, cost: float, before: Point) -> None:
        corner = self._waiting.pop(point, None) or any_way(point)
        self._reached[point] = reached = _Reached(corner, cost, before, [])
        if point in self._across and self._across[point] != before:
            self._hope_across(point)
            if point != self._start:
                return  # It was come to only for the gate.
        if point != self._goal:
            to_goal = cost + dist(point, self._goal)
            heappush(self._legs, (to_goal, to_goal, point, self._goal, False))
            self._open.append(reached)
            self._hope((reached,), self._waiting.values())

    def _hope_across(self, start: Point) -> None:
        end = self._across[start]
        cost = self._reached[start].cost + dist(start, end) + self._toll
        heappush(self._legs, (cost + dist(end, self._goal), cost, start, end, True))

    def _hope(self, starts: Iterable[_Reached], corners: Iterable[Corner]) -> None:
        legs, goal, origin = self._legs, self._goal, self._start
        for here, so_far, _, shades in starts:
            start = here.at
            for corner in corners:
                end = corner.at
                # The origin may lie inside the margin of a corner, so any leg from it may do.
                if start != origin and not (
                    corner.is_rounded_by(start) and here.is_rounded_by(end)
                ):
                    continue
                if not in_shade(start, end, shades):
                    cost = so_far + dist(start, end)
                    heappush(legs, (cost + dist(end, goal), cost, start, end, False))
