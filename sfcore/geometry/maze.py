"""Walls and gates, as they are to something that must keep its distance from them."""

from collections.abc import Container, Iterator
from itertools import product

from sfcore.geometry.index import Index
from sfcore.geometry.margins import Corner, comes_within, corners_round, cuts_across, gap_to
from sfcore.geometry.segments import Frame, Segment
from sfcore.model.place import Point, ahead

# A leg may be this much nearer than the room asked for, so that rounding does not block it.
_SLACK = 0.001
_MOST_KEPT = 20_000
# Where room is looked for round a point that has none: so many times the room away.
_RINGS = (0.5, 1.1, 1.5, 2.5)


class Maze:
    """The segments on the ground whose owners are `walls` or `gates`, kept `room` meters from.

    Each question is worked out when it is first asked, and holds whichever gates are shut.
    """

    def __init__(
        self, index: Index, walls: frozenset[str], gates: frozenset[str], room: float
    ) -> None:
        self.gates, self.room = gates, room
        self._index, self._owners = index, walls | gates
        self._legs: dict[tuple[Point, Point], list[Segment]] = {}
        self._close: dict[Point, list[Segment]] = {}
        self._corners: dict[tuple[Point, tuple[Segment, ...]], list[Corner]] = {}
        self._doorsteps: dict[Segment, tuple[Point, Point] | None] = {}

    def _near(self, start: Point, end: Point, margin: float) -> list[Segment]:
        near = self._index.near(start, end, margin)
        return [each for each in near if each.owner in self._owners and not each.low]

    def met(self, start: Point, end: Point) -> list[Segment]:
        """The first wall that a straight line comes too near, or else all such gates."""
        if (met := self._legs.get((start, end))) is None:
            if len(self._legs) > _MOST_KEPT:
                self._legs.clear()
            met = self._legs[start, end] = self._met(start, end)
        return met

    def _met(self, start: Point, end: Point) -> list[Segment]:
        room = self.room - _SLACK
        met = [
            each for each in self._near(start, end, room) if comes_within(start, end, each, room)
        ]
        walls = [each for each in met if each.owner not in self.gates]
        return [min(walls, key=lambda each: gap_to(start, each))] if walls[1:] else walls or met

    def blocker(self, start: Point, end: Point, shut: Container[str]) -> Segment | None:
        for each in self.met(start, end):
            if each.owner not in self.gates or each.owner in shut:
                return each
        return None

    def _standing(self, segments: list[Segment], shut: Container[str]) -> tuple[Segment, ...]:
        return tuple([s for s in segments if s.owner not in self.gates or s.owner in shut])

    def joint(self, at: Point, shut: Container[str]) -> tuple[list[Corner], tuple[Segment, ...]]:
        """The corners round an end of a segment, and the walls and shut gates close by."""
        if at not in self._close:
            reach = 2.5 * self.room
            self._close[at] = [s for s in self._near(at, at, reach) if gap_to(at, s) < reach]
        close = self._standing(self._close[at], shut)
        if (corners := self._corners.get((at, close))) is None:
            ends = [s.end if s.start == at else s.start for s in close if at in (s.start, s.end)]
            corners = [c for c in corners_round(at, ends, self.room) if self._has_room(c.at, close)]
            self._corners[at, close] = corners
        return corners, close

    def doorsteps(self, gate: Segment) -> tuple[Point, Point] | None:
        """A point on each side of the gate, with no wall between them."""
        if gate not in self._doorsteps:
            pairs = self._across(gate)
            self._doorsteps[gate] = next(
                (
                    (one, other)
                    for one, other in pairs
                    if not (self.met(one, one) or self.met(other, other))
                    and not self.blocker(one, other, ())
                ),
                None,
            )
        return self._doorsteps[gate]

    def _across(self, gate: Segment) -> Iterator[tuple[Point, Point]]:
        line = Frame(gate.start, gate.end)
        for share, ring in product((0.5, 0.25, 0.75), _RINGS[1:]):
            along, aside = share * line.length, ring * self.room
            yield line.point(along, aside), line.point(along, -aside)

    def _has_room(self, point: Point, segments: tuple[Segment, ...]) -> bool:
        return all(gap_to(point, each) >= self.room - _SLACK for each in segments)

    def spots_near(self, point: Point, shut: Container[str]) -> Iterator[Point]:
        """The point if it has room, or else those close by that do, with nothing in between."""
        near = self._standing(self._near(point, point, self.room * (_RINGS[-1] + 1)), shut)
        if self._has_room(point, near):
            yield point
            return
        # From a point that is on a segment, either side of it will do.
        apart = [each for each in near if gap_to(point, each) > _SLACK]
        for ring in _RINGS:
            spots = (ahead(point, heading, ring * self.room) for heading in range(0, 360, 15))
            roomy = [spot for spot in spots if self._has_room(spot, near)]
            for spot in sorted(roomy, key=lambda at: -min(gap_to(at, each) for each in near)):
                if not any(cuts_across(point, spot, each, _SLACK) for each in apart):
                    yield spot
