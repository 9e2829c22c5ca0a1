"""The shortest way, against a few lines of brute force with Shapely."""

from heapq import heappop, heappush
from itertools import pairwise
from math import dist, inf
from random import Random

import pytest
import shapely

from sfcore.geometry.index import Index
from sfcore.geometry.maze import Maze
from sfcore.geometry.segments import Segment
from sfcore.geometry.ways import Tolls, Way, shortest_way

ROOM = 0.25


def maze_of(walls, gates=(), room=ROOM):
    segments = [Segment(*side, 0, 3, "wall") for line in walls for side in pairwise(line)]
    segments += [Segment(*line, 0, 3, f"gate{n}") for n, line in enumerate(gates)]
    names = frozenset(f"gate{n}" for n in range(len(gates)))
    return Maze(Index(segments), frozenset({"wall"}), names, room)


def box(x, y, wide, tall):
    return [(x, y), (x + wide, y), (x + wide, y + tall), (x, y + tall), (x, y)]


def brute_force(walls, room, start, goal):
    """Dijkstra over every corner of the walls, thickened by the room."""
    solid = shapely.MultiLineString(walls).buffer(room, quad_segs=2)
    inner = solid.buffer(-1e-6)
    shapely.prepare(inner)
    points = [start, goal, *dict.fromkeys(map(tuple, shapely.get_coordinates(solid).tolist()))]
    best, queue = {}, [(0, start)]
    while queue and goal not in best:
        meters, here = heappop(queue)
        if here not in best:
            best[here] = meters
            others = [each for each in points if each not in best] or [goal]
            blocked = shapely.intersects(inner, shapely.linestrings([(here, p) for p in others]))
            for each, no in zip(others, blocked, strict=True):
                if not no:
                    heappush(queue, (meters + dist(here, each), each))
    return best.get(goal, inf)


def random_walls(rng):
    """On a coarse grid half of the time, which makes joints, overlaps and grazing lines."""
    step = rng.choice([0.01, 2])

    def spot():
        return round(rng.uniform(0, 16) / step) * step, round(rng.uniform(0, 16) / step) * step

    lines = [list(dict.fromkeys(spot() for _ in range(rng.randint(2, 3)))) for _ in range(4)]
    return [each for each in lines if each[1:]] + [box(*spot(), 4, 2)], spot


@pytest.mark.parametrize("seed", range(60))
def test_it_keeps_its_distance_and_no_roomier_way_is_shorter(seed):
    walls, spot = random_walls(Random(seed))
    maze, solid = maze_of(walls), shapely.MultiLineString(walls)
    free = [at for _ in range(40) if solid.distance(shapely.Point(at := spot())) > 2 * ROOM]
    start, goal = min(free), max(free)
    way = shortest_way(maze, start, goal, Tolls())
    # Shapely's rounded corners have flats, so this keeps at least 1.42 times the room.
    assert (way.meters if way else inf) <= brute_force(walls, 1.56 * ROOM, start, goal) + 1e-6
    if way:
        assert (way.points[0], way.points[-1]) == (start, goal)
        assert solid.distance(shapely.LineString(way.points)) > ROOM - 0.002


def test_nothing_slips_through_a_joint_or_a_hairline():
    diamond = [(0, 5), (5, 0), (0, -5), (-5, 0), (-0.01, 5)]
    for goal in ((10, 0), (0, 10), (0, -10), (10, 10)):
        assert shortest_way(maze_of([diamond]), (0, 0), goal, Tolls()) is None


@pytest.mark.parametrize(("toll", "gates"), [(5, ["gate0"]), (50, [])])
def test_a_gate_is_passed_only_when_going_round_costs_more(toll, gates):
    maze = maze_of([[(5, -20), (5, -1)], [(5, 1), (5, 20)]], [[(5, -1), (5, 1)]])
    way = shortest_way(maze, (0, 0), (10, 0), Tolls(maze.gates, toll))
    assert [gate for gate, _ in way.gates] == gates
    assert way.meters == pytest.approx(10 if gates else 2 * dist((0, 0), (4.75, 20.25)) + 0.5)
    assert shortest_way(maze, (0, 0), (10, 0), Tolls()) == Way(((0, 0), (10, 0)))


def test_nothing_slips_between_the_leaves_of_a_double_gate():
    walls = [[(5, 1), (5, 5), (15, 5), (15, -5), (5, -5), (5, -1)]]
    maze = maze_of(walls, [[(5, -1), (5, -0.01)], [(5, 0.01), (5, 1)]])
    way = shortest_way(maze, (0, 0), (10, 0), Tolls(maze.gates, 15))
    assert len(way.gates) == 1


def test_a_way_is_cut_short_with_the_gates_before_the_cut():
    way = Way(((0, 0), (10, 0), (10, 10)), (("near", 4), ("far", 16)))
    assert way.cut_to(15) == Way(((0, 0), (10, 0), (10, 5)), (("near", 4),))
    assert way.cut_to(99) == way
    assert way.cut_to(0) == Way(((0, 0),))


def legs_tried(blocks, start, goal, longest=inf):
    walls = [box(20 * x, 20 * y, 14, 14) for x in range(blocks) for y in range(blocks)]
    maze, tried = maze_of(walls), []
    met = maze.met
    maze.met = lambda *leg: tried.append(leg) or met(*leg)
    return shortest_way(maze, start, goal, Tolls(), longest) is not None, len(tried)


@pytest.mark.parametrize(("goal", "found"), [((77, 68), True), ((67, 67), False)])
def test_the_work_does_not_grow_with_the_rest_of_the_map(goal, found):
    small, large = (legs_tried(blocks, (37, 28), goal) for blocks in (11, 35))
    assert small == large
    assert small[0] == found
    assert small[1] < 150


def test_it_gives_up_past_the_longest():
    assert not legs_tried(3, (-1, 7), (15, 7), longest=25)[0]
    assert legs_tried(3, (-1, 7), (15, 7), longest=31)[0]
