"""Turning taps on the map into a route of 45-degree turns."""

import re
from collections.abc import Iterable
from math import cos, dist, radians, sin
from typing import NamedTuple

from sfcore.model.action_limits import MOST_LEGS
from sfcore.model.actions import Leg
from sfcore.model.fight import Fight
from sfcore.model.place import Point, bearing, off_heading
from sfcore.model.vehicle import Vehicle
from sfcore.rules.vehicles.routes import SLIPS, TURNS, follow, length

# A point to go to, or the move of a leg: `left` on the spot, and `left 20` after 20 m more.
Order = Point | str
# A point within this many degrees of dead ahead needs no turn.
_AHEAD = 6
_LEG = re.compile(r"(\S+)(?: (\d{1,5}))?", re.ASCII)


class Course(NamedTuple):
    """A route, and the meters that it takes to get to the last point."""

    route: tuple[Leg, ...] = ()
    meters: int = 0


def _with_move(fight: Fight, vehicle: Vehicle, course: Course, move: str, on: int = 0) -> Course:
    """Go `on` meters farther, and make the move as soon after as it can be made."""
    book = fight.rulebook
    after = course.meters + on - length(book, course.route)
    if move in TURNS and fight.type_of(vehicle).kind == "ground":
        after = max(after, book.figure("turn-spacing"))
    route = (*course.route, Leg(after, move))
    return Course(route, length(book, route))


def _towards(fight: Fight, vehicle: Vehicle, course: Course, goal: Point) -> Course:
    """Turn at once until the point is within 45 degrees, then once more to line up on it."""
    for turns_left in range(4, -1, -1):
        craft, _ = follow(fight.rulebook, vehicle.craft._replace(speed=course.meters), course.route)
        here = craft.at or goal
        meters, off = dist(here, goal), off_heading(craft.heading, bearing(here, goal))
        along, aside = meters * cos(radians(off)), abs(meters * sin(radians(off)))
        if abs(off) <= _AHEAD or meters < 1 or not turns_left or craft.steering != "free":
            break
        way = "right" if off > 0 else "left"
        course = _with_move(fight, vehicle, course, way, max(0, round(along - aside)))
    return course._replace(meters=course.meters + max(0, round(along)))


def course_for(fight: Fight, vehicle: Vehicle, orders: Iterable[Order]) -> Course:
    course = Course()
    for order in orders:
        if not isinstance(order, str):
            course = _towards(fight, vehicle, course, order)
        elif (leg := _LEG.fullmatch(order)) and (leg[1] in TURNS or leg[1] in SLIPS):
            course = _with_move(fight, vehicle, course, leg[1], int(leg[2] or 0))
    return course


def within_reach(fight: Fight, course: Course, speed: int) -> tuple[Leg, ...]:
    """As much of the route as a move at this speed covers."""
    route = course.route[:MOST_LEGS]
    while length(fight.rulebook, route) > speed:
        route = route[:-1]
    return route
