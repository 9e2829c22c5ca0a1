"""The move of a ground vehicle on an errand. None chooses a corner that needs a roll, or a wall."""

from collections.abc import Iterator
from itertools import product
from math import dist

from sfcore.model.actions import Leg, Move
from sfcore.model.fight import Fight
from sfcore.model.place import Point, ahead, box_round, off_heading
from sfcore.model.vehicle import Vehicle
from sfcore.rules.space.ways import is_open_ground, stops_along
from sfcore.rules.vehicles.coasting import has_yet_to_move
from sfcore.rules.vehicles.speed import speed_limits
from sfcore.tactics.errands import (
    CLOSE,
    Errand,
    Lie,
    along_the_line,
    has_arrived,
    speed_for,
    within_limits,
)
from sfcore.tactics.steering import Track, along_track, clear_run, offset, stopping, track_to

# One who flees makes for a point so far off, and is content to pass within the second of it.
_FAR_OFF, _WIDE_OF_IT = 600, 250
# They look so far past their braking distance for a side street, which must be at least so long.
_LOOKS_AHEAD, _SIDE_STREET = 150, 80


def braking(fight: Fight, vehicle: Vehicle) -> Iterator[Move]:
    """The moves that slow it most, best first. It steers only to miss a wall."""
    craft, slowest = vehicle.craft, speed_limits(fight, vehicle)[0]
    needed = stopping(craft, slowest)
    if craft.at and slowest and clear_run(fight, craft.at, craft.heading, needed) < needed:
        if craft.steers and (track := track_to(fight, vehicle, craft.at, CLOSE)):
            yield along_track(fight, vehicle, track, 0)
        yield Move(vehicle.id, maneuver="emergency-stop")
    yield Move(vehicle.id, slowest)


def drive(fight: Fight, vehicle: Vehicle, errand: Errand, lie: Lie) -> Iterator[Move]:
    """The moves that it would like to make, best first."""
    craft = vehicle.craft
    if not has_arrived(errand, lie):
        if craft.at:
            yield from _on_the_map(fight, vehicle, craft.at, errand, lie)
        elif lie.off:
            yield from _turning_round(fight, vehicle, speed_for(fight, vehicle, errand, lie))
        else:
            speed = within_limits(fight, vehicle, speed_for(fight, vehicle, errand, lie))
            yield along_the_line(fight, Move(vehicle.id, speed), errand, lie)
    yield from braking(fight, vehicle)


def _turning_round(fight: Fight, vehicle: Vehicle, speed: int) -> Iterator[Move]:
    spacing = fight.rulebook.figure("turn-spacing")
    speed = within_limits(fight, vehicle, min(speed + 3 * spacing, vehicle.craft.turn_speed))
    if speed <= vehicle.craft.turn_speed:
        yield Move(vehicle.id, speed, route=(Leg(0, "right"), *(Leg(spacing, "right"),) * 3))
    yield Move(vehicle.id, turns=4, maneuver="pivot")


def _on_the_map(
    fight: Fight, vehicle: Vehicle, at: Point, errand: Errand, lie: Lie
) -> Iterator[Move]:
    if errand.away and (dodge := _round_a_corner(fight, vehicle, at, lie)):
        yield dodge
    if straight := _straight_on(fight, vehicle, at, errand, lie):
        yield along_the_line(fight, straight, errand, lie)
    elif vehicle.craft.steers and vehicle.craft.turn_speed:
        goal, near, lead = _goal(fight, vehicle, at, errand, lie)
        track = track_to(fight, vehicle, goal, near)
        if track and (track.meters or vehicle.craft.speed):
            lie = lie._replace(meters=track.meters - lead)
            # Whoever has to go round something has not arrived until they are round it.
            speed = speed_for(fight, vehicle, errand._replace(near=min(errand.near, near)), lie)
            yield along_track(fight, vehicle, track, speed)
        elif not vehicle.craft.speed and clear_run(fight, at, vehicle.heading, CLOSE) < CLOSE / 2:
            yield from _backing_out(fight, vehicle, at)


def _round_a_corner(fight: Fight, vehicle: Vehicle, at: Point, lie: Lie) -> Move | None:
    """With a pursuer in sight, toward the next side street that is hidden from this one."""
    craft, hunter = vehicle.craft, lie.there
    if not (fight.obstacles and hunter and not lie.off and craft.steers):
        return None
    if not craft.turn_speed or stops_along(fight, at, hunter):
        return None
    first = stopping(craft, speed_limits(fight, vehicle)[0], craft.turn_speed) + 2 * CLOSE
    last = min(first + _LOOKS_AHEAD, clear_run(fight, at, craft.heading, first + _LOOKS_AHEAD))
    # They take only a street that leads out of town, and so never go round in circles.
    middle = _middle(fight)
    out = dist(at, middle)
    for meters, side in product(range(first, int(last), CLOSE), (90, -90)):
        corner = ahead(at, craft.heading, meters)
        goal = ahead(corner, craft.heading + side, _SIDE_STREET)
        if (
            dist(goal, middle) <= out
            or not stops_along(fight, at, goal)
            or stops_along(fight, corner, goal)
        ):
            continue
        # An alley is too narrow to turn into.
        kerbs = (ahead(corner, craft.heading, each) for each in (-CLOSE / 2, CLOSE / 2))
        if not any(stops_along(fight, each, goal) for each in kerbs):
            track = track_to(fight, vehicle, goal, CLOSE)
            return track and along_track(fight, vehicle, track, craft.top_speed)
    return None


def _middle(fight: Fight) -> Point:
    west, south, east, north = box_round(each.points[0] for each in fight.obstacles.values())
    return (west + east) / 2, (south + north) / 2


def _backing_out(fight: Fight, vehicle: Vehicle, at: Point) -> Iterator[Move]:
    """From a stop with its nose to a wall, if there is room behind."""
    if clear_run(fight, at, vehicle.heading + 180, CLOSE) >= CLOSE:
        yield Move(vehicle.id, turns=4, maneuver="pivot")
        yield Move(vehicle.id, CLOSE, maneuver="reverse")


def _goal(
    fight: Fight, vehicle: Vehicle, at: Point, errand: Errand, lie: Lie
) -> tuple[Point, int, float]:
    """The point to make for, how near to pass it, and how far it is ahead of the other."""
    other = errand.other
    if errand.away or lie.there is None:
        return ahead(at, vehicle.heading + lie.off, _FAR_OFF), _WIDE_OF_IT, 0
    if errand.follows and isinstance(other, Vehicle) and lie.pace and has_yet_to_move(fight, other):
        lead = max(0, min(lie.pace, clear_run(fight, lie.there, other.heading, lie.pace)))
        return ahead(lie.there, other.heading, lead), CLOSE, lead
    return lie.there, max(errand.near, CLOSE // 2), 0


def _straight_on(
    fight: Fight, vehicle: Vehicle, at: Point, errand: Errand, lie: Lie
) -> Move | None:
    """A move with no turn to slow for, if one serves: in flight, or on the quarry's line."""
    craft, other, aside, most = vehicle.craft, errand.other, 0.0, vehicle.craft.top_speed
    in_the_open = not fight.obstacles
    if errand.away or lie.there is None:
        if lie.off and craft.steers:
            return None
    elif errand.follows and isinstance(other, Vehicle) and other.craft.speed:
        along, aside = offset(at, craft.heading, lie.there)
        if abs(off_heading(craft.heading, other.heading)) > 30:
            return None
        in_the_open = in_the_open or (
            abs(aside) > CLOSE / 4 and _is_open(fight, vehicle, at, along, aside)
        )
        if not in_the_open and abs(aside) > 2 * CLOSE:
            return None
        if fight.obstacles and stops_along(fight, at, lie.there):
            return None
        # Whoever moves first does not rush past a quarry that may be about to turn off.
        if not in_the_open and _may_turn_off(fight, other):
            most = max(round(along) - CLOSE, craft.turn_speed)
        lie = lie._replace(meters=along, pace=other.craft.speed)
    else:
        return None
    speed = within_limits(fight, vehicle, min(most, speed_for(fight, vehicle, errand, lie)))
    if in_the_open:
        return Move(vehicle.id, speed, slips=_slips(fight, speed, aside) if craft.steers else 0)
    needed = stopping(craft, speed)
    room = clear_run(fight, at, craft.heading, needed)
    if room >= needed:
        return Move(vehicle.id, speed)
    can_stop = not craft.steers and room >= stopping(craft, speed_limits(fight, vehicle)[0])
    return along_track(fight, vehicle, Track((), room, room), speed) if can_stop else None


def _is_open(fight: Fight, vehicle: Vehicle, at: Point, along: float, aside: float) -> bool:
    """Whether it can slip across to the quarry's line at any speed, and still stop in time."""
    craft = vehicle.craft
    far = max(along, stopping(craft, speed_limits(fight, vehicle)[1]))
    near_corners = at, ahead(at, craft.heading + 90, aside)
    corners = (ahead(each, craft.heading, meters) for each in near_corners for meters in (0, far))
    return is_open_ground(fight, corners, 0)


def _may_turn_off(fight: Fight, quarry: Vehicle) -> bool:
    slow = speed_limits(fight, quarry)[0] <= quarry.craft.turn_speed
    return slow and has_yet_to_move(fight, quarry)


def _slips(fight: Fight, speed: int, aside: float) -> int:
    book = fight.rulebook
    most = speed // max(1, book.figure("slip-ahead"))
    return max(-most, min(int(aside / max(1, book.figure("slip-aside"))), most))
