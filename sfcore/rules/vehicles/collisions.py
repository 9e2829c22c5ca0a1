"""Paths that meet. They are only offered as collisions: the referee knows who gave way."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise
from math import dist

from sfcore.model.actions import Crash
from sfcore.model.fight import Fight, Piece
from sfcore.model.place import (
    Point,
    Stretch,
    bearing,
    between,
    box_round,
    nearest_point,
    nearest_share,
    off_heading,
    to_the_cm,
)
from sfcore.model.vehicle import Vehicle
from sfcore.rules.space.distance import height, position
from sfcore.rules.space.trails import as_it_moved, path_now
from sfcore.rules.space.ways import stops_along
from sfcore.rules.vehicles.coasting import has_yet_to_move

Path = Sequence[Stretch]
# Where, and the stretch of each path that is there.
Meeting = tuple[Point, Stretch, Stretch]


def _crossing(one: Stretch, other: Stretch) -> Point | None:
    """Where two stretches cut across each other. Sharing a line or a corner is not that."""

    def side(line: Stretch, point: Point) -> float:
        (x, y), (to_x, to_y) = line.start, line.end
        across = (to_x - x) * (point[1] - y) - (to_y - y) * (point[0] - x)
        return round(across / (dist(line.start, line.end) or 1), 1)

    before, after = side(other, one.start), side(other, one.end)
    if before * after < 0 and side(one, other.start) * side(one, other.end) < 0:
        return between(one.start, one.end, before / (before - after))
    return None


def _times(path: Path) -> list[float]:
    """The share of the turn that has gone at each corner, from 0 to 1."""
    gone = [0.0, *accumulate(dist(each.start, each.end) for each in path)]
    return [each / (gone[-1] or 1) for each in gone]


def _at(path: Path, times: list[float], time: float) -> tuple[Point, Stretch]:
    for stretch, (start, end) in zip(path, pairwise(times), strict=True):
        if start < end >= time:
            return between(stretch.start, stretch.end, (time - start) / (end - start)), stretch
    return path[-1].end, path[-1]


def _together(
    one: Path, other: Path, reach: int, unparted: Callable[[Point, Point], bool]
) -> Meeting | None:
    """Where they close to within reach at the same moment, each at a steady speed."""
    mine, theirs = _times(one), _times(other)

    def gap(time: float) -> Point:
        (x, y), (other_x, other_y) = _at(one, mine, time)[0], _at(other, theirs, time)[0]
        return x - other_x, y - other_y

    for start, end in pairwise(sorted({*mine, *theirs})):
        first, last = gap(start), gap(end)
        share = nearest_share(first, last, (0, 0))
        if share and dist(between(first, last, share), (0, 0)) <= reach:
            time = start + (end - start) * share
            (here, stretch), (there, other_stretch) = _at(one, mine, time), _at(other, theirs, time)
            if unparted(here, there):
                return here, stretch, other_stretch
    return None


def _unparted(fight: Fight, other: Piece, here: Point, there: Point) -> bool:
    """Whether no wall runs between the two, at the other's height."""
    stops = stops_along(fight, here, there) if fight.obstacles else []
    return not any(each.segment.low <= height(fight, other) < each.segment.high for each in stops)


def _meeting(fight: Fight, path: Path, other: Piece, at: Point) -> Meeting | None:
    reach = fight.rulebook.figure("collision-reach")
    theirs = path_now(fight, other.id) if isinstance(other, Vehicle) else ()
    if theirs:
        crossings = ((p, a, b) for a in path for b in theirs if (p := _crossing(a, b)))
        return _together(path, theirs, reach, partial(_unparted, fight, other)) or next(
            crossings, None
        )
    if isinstance(other, Vehicle) and has_yet_to_move(fight, other):
        return None
    for stretch in path:
        spot = nearest_point(stretch.start, stretch.end, at)
        if spot != path[0].start and dist(spot, at) <= reach and _unparted(fight, other, spot, at):
            return spot, stretch, Stretch(at, at)
    return None


def _angle(one: Stretch, other: Stretch) -> str:
    off = abs(off_heading(bearing(one.start, one.end), bearing(other.start, other.end)))
    if other.start == other.end or 45 < round(off) < 135:
        return "side"
    return "rear" if off < 90 else "head-on"


def collisions(fight: Fight, movers: Iterable[str]) -> Iterator[Crash]:
    """The crashes that these vehicles' latest paths may have led to."""
    by_turn: dict[int, list[str]] = {}
    for ident in movers:
        by_turn.setdefault(as_it_moved(fight, ident).turn, []).append(ident)
    for turn, ids in by_turn.items():
        yield from _collisions(fight._replace(turn=turn), ids)


def _collisions(fight: Fight, movers: list[str]) -> Iterator[Crash]:
    reach = fight.rulebook.figure("collision-reach")
    on_foot = (each for each in fight.characters.values() if not each.body.aboard)
    pieces: list[Piece] = [*fight.vehicles.values(), *on_foot, *fight.structures.values()]
    others = {}
    for piece in pieces:
        if (at := position(fight, piece)) and not piece.gone:
            path = path_now(fight, piece.id) if piece.id in fight.vehicles else ()
            box = box_round([at, *(each.start for each in path)], reach) if path else (*at, *at)
            others[piece.id] = piece, at, box
    for ident in movers:
        if ident not in fight.vehicles or ident not in others or not path_now(fight, ident):
            continue
        vehicle, _, (west, south, east, north) = others.pop(ident)
        for other, at, box in others.values():
            near = box[0] <= east and box[2] >= west and box[1] <= north and box[3] >= south
            if not near or abs(height(fight, vehicle) - height(fight, other)) > reach:
                continue
            if met := _meeting(fight, path_now(fight, ident), other, at):
                spot, mine, theirs = met
                yield Crash(ident, other.id, _angle(mine, theirs), to_the_cm(spot))
