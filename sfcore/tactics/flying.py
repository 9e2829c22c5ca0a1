"""The move of a flier or a glider on an errand. It goes over what is in the way, or round it."""

from collections.abc import Iterator
from math import ceil, dist

from sfcore.model.actions import Leg, Move
from sfcore.model.fight import Fight
from sfcore.model.place import Point, ahead, bearing, off_heading
from sfcore.model.vehicle import Vehicle
from sfcore.rules.space.ways import roof_over, stops_along
from sfcore.rules.vehicles.moving import meters_of
from sfcore.rules.vehicles.routes import most_turns
from sfcore.rules.vehicles.speed import speed_limits
from sfcore.tactics.errands import (
    CLOSE,
    SLACK,
    Errand,
    Lie,
    along_the_line,
    has_arrived,
    speed_for,
    within_limits,
)
from sfcore.tactics.steering import speed_to_cover, stopping

# The lowest that a flier goes while it means to stay up, and the meters that it clears a roof by.
LOW, HEADROOM = 10, 5
# The speed of a pass.
PASSING = 40
# How far a pilot looks for open ground.
_LOOKS_FOR_GROUND = 300


def _steps(off: float, most: int) -> int:
    """The 45-degree turns that come nearest to this angle."""
    return max(-most, min(round(off / 45), most))


def _turning(steps: int, after: int = 0) -> tuple[Leg, ...]:
    way = "right" if steps > 0 else "left"
    return tuple(Leg(0 if number else after, way) for number in range(abs(steps)))


def fly(
    fight: Fight, vehicle: Vehicle, errand: Errand, lie: Lie, height: int, least: int = 0
) -> Iterator[Move]:
    """Toward this height, at no less than the `least` speed. It ends facing the other if it can."""
    craft, most = vehicle.craft, fight.rulebook.figure("climb")
    steps = _steps(lie.off, craft.turns)
    wanted = speed_for(fight, vehicle, errand, lie) if abs(lie.off - 45 * steps) < 90 else 0
    speed = within_limits(fight, vehicle, max(wanted, least))
    climb = max(-most, min(height - craft.altitude, most))
    if not (craft.at or lie.in_chase):
        yield along_the_line(fight, Move(vehicle.id, speed, climb=climb), errand, lie)
        return
    move = _over_roofs(fight, vehicle, Move(vehicle.id, speed, climb=climb), steps)
    route = _turning(steps)
    if craft.at and lie.there and vehicle.mounts and not errand.away:
        heading, speed = craft.heading + 45 * steps, move.speed or 0
        if (end := ahead(craft.at, heading, speed)) != lie.there:
            off = round(off_heading(heading, bearing(end, lie.there)), 1)
            route += _turning(_steps(off, craft.turns - abs(steps)), speed)
    yield along_the_line(fight, move._replace(route=route), errand, lie)
    yield from _veering(fight, vehicle)


def _over_roofs(fight: Fight, vehicle: Vehicle, move: Move, steps: int) -> Move:
    """It climbs over all that it could not stop short of, and slows for what it cannot top yet."""
    craft, speed = vehicle.craft, move.speed or 0
    if not (fight.obstacles and craft.at and speed):
        return move
    meters = stopping(craft, speed) + HEADROOM
    stops = stops_along(fight, craft.at, ahead(craft.at, craft.heading + 45 * steps, meters))
    if not stops:
        return move
    needed = ceil(max(each.segment.high for each in stops)) + HEADROOM
    climb = max(move.climb, min(needed - craft.altitude, fight.rulebook.figure("climb")))
    if wall := next((each for each in stops if each.segment.high > craft.altitude + climb), None):
        short = speed_to_cover(craft, max(0, wall.share * meters - HEADROOM))
        speed = within_limits(fight, vehicle, min(speed, short))
    return move._replace(speed=speed, climb=climb)


def _veering(fight: Fight, vehicle: Vehicle) -> Iterator[Move]:
    """Each way in turn, slowing and climbing, for when there is a wall dead ahead."""
    slowest, climb = speed_limits(fight, vehicle)[0], fight.rulebook.figure("climb")
    for steps in (0, 1, -1, 2, -2, 3, -3, 4):
        yield Move(vehicle.id, slowest, climb=climb if slowest else 0, route=_turning(steps))


def land(fight: Fight, vehicle: Vehicle, errand: Errand, lie: Lie) -> Iterator[Move]:
    """On open ground, near the other. With the vehicle as the other, it lands where it can."""
    craft = vehicle.craft
    if craft.at and lie.there and fight.obstacles:
        roofed = roof_over(fight, craft.at)
        if roof_over(fight, lie.there) or (roofed and has_arrived(errand, lie)):
            spot = ahead(craft.at, craft.heading, PASSING)
            spot = _open_ground(fight, lie.there, craft.heading) if craft.turns else spot
            off = round(off_heading(craft.heading, bearing(craft.at, spot)), 1)
            lie, errand = Lie(dist(craft.at, spot), off, 0, spot), errand._replace(near=0)
    if not has_arrived(errand, lie):
        yield from fly(fight, vehicle, errand, lie, min(craft.altitude, LOW))
        return
    slowest, drop = (
        speed_limits(fight, vehicle)[0],
        min(craft.altitude, fight.rulebook.figure("climb")),
    )
    if not slowest:
        yield Move(vehicle.id, 0, maneuver="land")
    move = Move(
        vehicle.id, slowest, climb=-min(drop, craft.altitude - 1) if slowest and drop else -drop
    )
    yield _over_roofs(fight, vehicle, move, 0)
    yield from _veering(fight, vehicle)


def _open_ground(fight: Fight, near: Point, heading: int) -> Point:
    """The nearest spot with no roof over it, or over those about it."""
    for meters in range(CLOSE, _LOOKS_FOR_GROUND, SLACK):
        for way in range(heading, heading + 360, 45):
            spot = ahead(near, way, meters)
            about = (ahead(spot, each, SLACK) for each in range(0, 360, 45))
            if not any(roof_over(fight, each) for each in (spot, *about)):
                return spot
    return near


def glide(fight: Fight, vehicle: Vehicle, errand: Errand, lie: Lie, height: int) -> Iterator[Move]:
    """It burns fuel to cover ground, or to keep to this height."""
    craft, sink = vehicle.craft, fight.rulebook.figure("glide-sink")
    far = errand.away or lie.pace or lie.meters > craft.top_speed * 2 / 3
    wishes = ["powered", ""] if far else ["", "powered"]
    wishes.insert(0 if craft.altitude - sink < height and height else 2, "climb")
    if not height and craft.altitude <= sink and not far:
        wishes.insert(0 if lie.meters < meters_of(fight, Move(vehicle.id)) / 2 else 1, "land")
    for maneuver in (each for each in wishes if craft.fuel or not each):
        most = most_turns(fight, vehicle, maneuver) or 0
        best = _steps(lie.off, most)
        for steps in sorted(range(-most, most + 1), key=lambda each: abs(each - best)):
            move = Move(vehicle.id, maneuver=maneuver, route=_turning(steps))
            yield along_the_line(fight, move, errand, lie)
