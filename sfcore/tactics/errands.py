"""Where a vehicle means to go this turn, and the speed that gets it there."""

from math import cos, dist, radians
from typing import NamedTuple

from sfcore.model.actions import Move
from sfcore.model.fight import Fight
from sfcore.model.place import Point, bearing, off_heading
from sfcore.model.vehicle import Vehicle
from sfcore.rules.space.chases import chases
from sfcore.rules.space.distance import along, way_of
from sfcore.rules.vehicles.coasting import has_yet_to_move
from sfcore.rules.vehicles.moving import meters_of
from sfcore.rules.vehicles.speed import speed_limits
from sfcore.tactics.likeness import Mover
from sfcore.tactics.steering import speed_to_cover

# The range that a vehicle closes to, and how much more is not worth setting off for.
CLOSE, SLACK = 10, 5
# One who flees keeps their heading unless an enemy is within so many degrees of it.
_IN_THE_WAY = 60


class Errand(NamedTuple):
    """To within `near` meters of a vehicle or someone on foot, or `away` from them.

    It `follows` one who is expected to keep going.
    """

    other: Mover
    near: int = CLOSE
    away: bool = False
    follows: bool = False


class Lie(NamedTuple):
    """How the other lies: `meters` off along the ground, and drawing away at `pace` a turn.

    `off` is the degrees from the vehicle's heading to the way that its errand takes it. With no
    map that is 0, or 180 if it faces the wrong way in a chase. `there` is their place on the map.
    """

    meters: float
    off: float
    pace: int
    there: Point | None
    in_chase: bool = False


def lie_of(fight: Fight, vehicle: Vehicle, errand: Errand) -> Lie:
    other, here = errand.other, vehicle.at
    if not (here and other.at):
        return _on_the_line(fight, vehicle, errand)
    way = bearing(here, other.at) if here != other.at else vehicle.heading
    off, pace = round(off_heading(vehicle.heading, way), 1), 0
    if isinstance(other, Vehicle) and (errand.follows or errand.away):
        pace = max(0, round(other.craft.speed * cos(radians(other.heading - way))))
    if errand.away:
        off = off_heading(180, off) if abs(off) < _IN_THE_WAY and not pace else 0
    return Lie(round(dist(here, other.at), 2), off, pace, other.at)


def _on_the_line(fight: Fight, vehicle: Vehicle, errand: Errand) -> Lie:
    other, line = errand.other, along(fight, vehicle, errand.other)
    meters = abs(line.meters) if line else 0
    chase = next((gap for gap in chases(fight) if vehicle.id in gap.between), None)
    if chase is None or line is None:
        return Lie(meters, 0, 0, None)
    forward = way_of(fight, chase)
    facing = -forward if vehicle.craft.astray == 180 else forward
    if errand.away:
        wanted = forward if chase.quarry == vehicle.id else -line.way
        return Lie(meters, 0 if wanted == facing else 180, 0, None, in_chase=True)
    if errand.follows and isinstance(other, Vehicle) and other.craft.astray != 180:
        # One that has overshot slows down, and is caught up with.
        lead = line.meters * forward
        if other.craft.speed:
            return Lie(
                lead, 0 if facing == forward else 180, other.craft.speed, None, in_chase=True
            )
    behind = line.way != facing and meters > errand.near + SLACK
    return Lie(meters, 180 if behind else 0, 0, None, in_chase=True)


def has_arrived(errand: Errand, lie: Lie) -> bool:
    return not (errand.away or lie.pace) and lie.meters <= errand.near + SLACK


def speed_for(fight: Fight, vehicle: Vehicle, errand: Errand, lie: Lie) -> int:
    """The fastest that does not overshoot, whether or not the other has moved yet."""
    if errand.away:
        return vehicle.craft.top_speed
    if has_arrived(errand, lie):
        return 0
    gap = lie.meters - errand.near
    if isinstance(errand.other, Vehicle) and not has_yet_to_move(fight, errand.other):
        gap -= lie.pace
    return max(0, lie.pace + (speed_to_cover(vehicle.craft, gap) if gap > 0 else round(gap)))


def within_limits(fight: Fight, vehicle: Vehicle, speed: int) -> int:
    slowest, fastest = speed_limits(fight, vehicle)
    return max(slowest, min(speed, fastest))


def along_the_line(fight: Fight, move: Move, errand: Errand, lie: Lie) -> Move:
    """With no map and no chase, the move itself says what it does to the range."""
    if lie.there or lie.in_chase:
        return move
    meters = meters_of(fight, move)
    advance = -meters if errand.away else min(meters, max(0, round(lie.meters) - errand.near))
    return move._replace(advance=advance, toward=errand.other.id) if advance else move
