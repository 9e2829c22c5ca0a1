"""Driving toward a point on the map: 45-degree turns fitted to the way, and a speed that is safe.

A speed is safe if, braking hard from the next turn on, the vehicle takes no corner above its turn
speed and stops before the last wall. So a driver who was safe last turn can be safe again.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import accumulate, count, pairwise
from math import cos, dist, inf, radians, sin
from typing import NamedTuple

from sfcore.model.action_limits import MOST_LEGS
from sfcore.model.actions import Leg, Move
from sfcore.model.fight import Fight
from sfcore.model.place import Point, ahead, bearing, off_heading
from sfcore.model.vehicle import Craft, Vehicle
from sfcore.rules.space.ways import stops_along, way_to_drive
from sfcore.rules.vehicles.routes import TURNS
from sfcore.rules.vehicles.speed import speed_limits

# The meters that a driver leaves between the end of a straight and a wall.
_MARGIN = 1.5
# An alley is hard to turn into, so a way with this much room on each side is taken if there is one.
_STREET = 3.5
# A search gives up after so many straights, or fewer if there is no way, and takes its best.
_MOST_TRIED, _TRIED_IN_VAIN = 600, 60
# What the search counts, in meters: a turn, a degree yet to be turned, and a meter yet to go.
_TURN, _DEGREE, _TO_GO = 3.0, 0.12, 1.5
# A vehicle whose brakes have gone is looked ahead for this many turns.
_MOST_TURNS = 12


class Track(NamedTuple):
    """A route, the `meters` along it to the goal, and the `room` along it before any wall."""

    route: tuple[Leg, ...]
    meters: float
    room: float


def stopping(craft: Craft, speed: int, down_to: int = 0) -> int:
    """The meters covered above a speed, by a move at this one and hard braking after it."""
    return sum(range(speed, down_to, -max(1, craft.deceleration))[:_MOST_TURNS])


def speed_to_cover(craft: Craft, meters: float) -> int:
    """The fastest move after which it can still stop within so many meters."""
    brake, turns = max(1, craft.deceleration), 1
    while turns < _MOST_TURNS and brake * turns * (turns + 1) / 2 < meters:
        turns += 1
    return int(meters / turns + brake * (turns - 1) / 2)


def offset(at: Point, heading: float, point: Point) -> tuple[float, float]:
    """How far ahead the point is, and how far to the right."""
    east, north, angle = point[0] - at[0], point[1] - at[1], radians(heading)
    sine, cosine = sin(angle), cos(angle)
    return round(east * sine + north * cosine, 2), round(east * cosine - north * sine, 2)


def clear_run(fight: Fight, at: Point, heading: float, most: float) -> float:
    """How far a vehicle on the ground can go straight on, looking `most` meters ahead."""
    if fight.obstacles:
        for stop in stops_along(fight, at, ahead(at, heading, most + _MARGIN)):
            if stop.segment.low <= 0:
                return stop.share * (most + _MARGIN) - _MARGIN
    return inf


class _Straight(NamedTuple):
    """It starts `at`, after a `route` of `gone` meters, and makes for the way's `bend`."""

    at: Point
    heading: int
    gone: int
    route: tuple[Leg, ...]
    bend: int
    # The meters at which it passed the goal, if it has.
    arrived: float | None = None


class _Search:
    """A best-first search among straights, guided by the shortest way at any angle."""

    def __init__(self, fight: Fight, vehicle: Vehicle, at: Point, goal: Point, near: int) -> None:
        craft, (slowest, fastest) = vehicle.craft, speed_limits(fight, vehicle)
        way = way_to_drive(fight, at, goal, _STREET) or way_to_drive(fight, at, goal)
        self._fight, self._near = fight, near
        self._bends = bends = (way.points[1:] if way else ()) or (goal,)
        self._tries = _MOST_TRIED if way else _TRIED_IN_VAIN
        legs = [dist(*pair) for pair in pairwise(bends)]
        self._beyond = [*accumulate(reversed(legs), initial=0.0)][::-1]
        self._spacing = fight.rulebook.figure("turn-spacing")
        self._too_fast = stopping(craft, slowest, craft.turn_speed)
        self._least, self._far = stopping(craft, slowest), stopping(craft, fastest)
        self._start = _Straight(at, craft.heading, 0, (), 0)

    def best(self) -> Track | None:
        order, tried = count(), set[tuple[int, int, int, bool]]()
        hopes, best, nearest = [(0.0, 0, self._start)], None, inf
        while hopes and len(tried) < self._tries:
            now = heappop(hopes)[2]
            key = round(now.at[0] / 3), round(now.at[1] / 3), now.heading, now.arrived is None
            if key in tried:
                continue
            tried.add(key)
            run = clear_run(self._fight, now.at, now.heading, max(self._far - now.gone, 20))
            now = self._looking_on(now)
            along, aside = offset(now.at, now.heading, self._bends[now.bend])
            lined_up = abs(aside) <= self._near and 0 <= along <= run + self._near
            if lined_up and now.arrived is None and now.bend == len(self._bends) - 1:
                now = now._replace(arrived=now.gone + along)
            left = self._to_go(now)
            if run >= 0 and now.gone + run >= self._least:
                meters = now.gone + left if now.arrived is None else now.arrived
                track = Track(now.route, meters, now.gone + run)
                far = now.gone + (min(along, run) if lined_up else 0) >= max(self._far, 1)
                if far or now.arrived is not None:
                    return track
                if left < nearest:
                    best, nearest = track, left
            for each in self._after(now, run):
                heappush(hopes, (self._cost(each), next(order), each))
        return best

    def _looking_on(self, now: _Straight) -> _Straight:
        """It makes for the next bend as soon as it has a clear line to that."""
        bend = now.bend
        while bend + 1 < len(self._bends):
            if stops_along(self._fight, now.at, self._bends[bend + 1]):
                break
            bend += 1
        return now if bend == now.bend else now._replace(bend=bend)

    def _to_go(self, now: _Straight) -> float:
        if now.arrived is not None:
            return max(0, self._least - now.gone)
        return dist(now.at, self._bends[now.bend]) + self._beyond[now.bend]

    def _cost(self, now: _Straight) -> float:
        way = bearing(now.at, self._bends[now.bend])
        off = abs(off_heading(now.heading, way)) if now.arrived is None else 0
        left = self._to_go(now) + _DEGREE * off
        return round(now.gone + _TURN * len(now.route) + _TO_GO * left, 1)

    def _after(self, now: _Straight, run: float) -> Iterator[_Straight]:
        """Turning at once, where a bend comes onto a diagonal or abeam, or short of the wall."""
        if len(now.route) >= MOST_LEGS:
            return
        first = max(self._spacing if now.route else 0, self._too_fast - now.gone)
        lengths: list[float] = [first, first + self._spacing]
        for point in self._bends[now.bend : now.bend + 2]:
            along, aside = offset(now.at, now.heading, point)
            lengths += along - abs(aside), along - self._spacing * 0.7, along
        if run < inf:
            lengths += run / 2, run - 2 * self._spacing, run - self._spacing
        for meters in dict.fromkeys(map(round, lengths)):
            if first <= meters <= run:
                at, bend = ahead(now.at, now.heading, meters), now.bend
                if bend + 1 < len(self._bends) and dist(at, self._bends[bend]) < self._spacing:
                    bend += 1
                for move, degrees in TURNS.items():
                    route, heading = (*now.route, Leg(meters, move)), (now.heading + degrees) % 360
                    yield _Straight(at, heading, now.gone + meters, route, bend, now.arrived)


def track_to(fight: Fight, vehicle: Vehicle, goal: Point, near: int) -> Track | None:
    """A track that passes within `near` meters of the goal, or else gets as near as was found.

    None if every track runs into a wall.
    """
    return _Search(fight, vehicle, vehicle.at or goal, goal, near).best()


def along_track(fight: Fight, vehicle: Vehicle, track: Track, speed: int) -> Move:
    """This turn's part of the track, at the safe speed that is nearest to this one."""
    craft, (slowest, fastest) = vehicle.craft, speed_limits(fight, vehicle)
    speed = max(slowest, min(speed, fastest))
    straight = track.route[0].after if track.route else inf
    while speed > slowest and (
        stopping(craft, speed) > track.room or stopping(craft, speed, craft.turn_speed) > straight
    ):
        speed = max(slowest, (speed - 1) // 5 * 5)
    ends = accumulate(leg.after for leg in track.route)
    return Move(vehicle.id, speed, route=track.route[: sum(each < speed for each in ends)])
