"""Covering ground where there are obstacles. Every stretch that a vehicle goes is checked here."""

from collections.abc import Callable
from functools import partial
from math import ceil, dist

from sfcore.dice import Dice, Rehearsal
from sfcore.errors import Objection
from sfcore.geometry.index import Crossing
from sfcore.geometry.margins import gap_to
from sfcore.model.obstacles import label_of
from sfcore.model.place import Point, Stretch, between, to_the_cm
from sfcore.model.vehicle import Craft, Vehicle
from sfcore.rules.core.scene import Impact, Ride, Scene
from sfcore.rules.space.ways import roof_over, stops_along
from sfcore.rules.vehicles.routes import Travel

# The code of the objection to a move that ends in an obstacle.
WILL_HIT = "will-hit"
# How far short of what it hit a vehicle comes to rest, in meters.
_REBOUND = 0.5


class BlockedError(Exception):
    """Ends the move there and then. `craft` is at the obstacle, and has yet to suffer for it."""

    def __init__(self, craft: Craft, impact: Impact) -> None:
        super().__init__(impact.what)
        self.craft = craft
        self.impact = impact


def onward(
    dice: Dice, ride: Ride, craft: Craft, meters: int, aside: int = 0, *, sliding: bool = False
) -> Craft:
    """`Craft.travel`, but it raises BlockedError at the first obstacle that is high enough."""
    moved = craft.travel(meters, aside, sliding=sliding)
    if not ride.obstructed or moved.at == craft.at:
        return moved
    stretch, fight, passed = moved.track[-1], ride.fight, set()
    for stop in stops_along(fight, stretch.start, stretch.end):
        height = _height(ride, craft, (craft.moved or 0) + meters * stop.share)
        *_, low, high, obstacle = stop.segment
        if obstacle in passed or not low <= height < high:
            continue
        rest = _short_of(stretch, stop)
        if high <= ride.vehicle.craft.altitude and roof_over(fight, rest) >= high:
            continue  # It is coming down off a roof.
        what = label_of(ride.book, fight.obstacles[obstacle])
        if dice.confirm("runs-into", ride.id, what):
            impact = Impact(ride.id, what, rest, craft.speed)
            raise BlockedError(_cut_short(craft, moved, rest)._replace(altitude=height), impact)
        passed.add(obstacle)
    return moved


def _short_of(stretch: Stretch, stop: Crossing) -> Point:
    """At a glancing angle it is farther back, so that rounding never puts it across."""
    meters = dist(stretch.start, stop.at)
    back = _REBOUND
    while back < meters:
        spot = between(stop.at, stretch.start, back / meters)
        if gap_to(spot, stop.segment) > _REBOUND / 10:
            return to_the_cm(spot)
        back *= 2
    return stretch.start


def among_obstacles(dice: Dice, ride: Ride) -> Travel:
    return partial(onward, dice, ride) if ride.obstructed else Craft.travel


def _height(ride: Ride, craft: Craft, gone: float) -> int:
    """A flier climbs before it sets off, and descends evenly along its move."""
    lost = ride.vehicle.craft.altitude - craft.altitude
    to_come = max(0, 1 - gone / craft.speed) if lost > 0 and craft.speed else 0
    return craft.altitude + int(lost * to_come)


def _cut_short(craft: Craft, moved: Craft, rest: Point) -> Craft:
    stretch = moved.track[-1]
    share = dist(stretch.start, rest) / dist(stretch.start, stretch.end)
    before = craft.setting_off() if craft.moved is None else craft
    meters, gained = between(
        (before.moved or 0, before.gained), (moved.moved or 0, moved.gained), share
    )
    track = (*craft.track, stretch._replace(end=rest)) if share else craft.track
    return moved._replace(at=rest, track=track, moved=round(meters), gained=round(gained, 2))


def floor_under(ride: Ride, craft: Craft) -> int:
    """The height of the roof that a flier has been above, or else 0."""
    if not (ride.obstructed and craft.at):
        return 0
    roof = ceil(roof_over(ride.fight, craft.at))
    return roof if roof <= ride.vehicle.craft.altitude else 0


def kept_off_roofs(dice: Dice, ride: Ride, craft: Craft) -> Craft:
    """At the end of a move through the air."""
    if craft.altitude >= (floor := floor_under(ride, craft)):
        return craft
    dice.tell("over-roof", ride.id, height=floor)
    return craft._replace(altitude=floor)


def impact_ahead(ride: Ride, roll: Callable[[Dice], Scene]) -> Impact | None:
    """What the vehicle runs into in this move, even if its driver passes every check."""
    impacts = roll(Rehearsal(injuries=False)).impacts if ride.obstructed and ride.vehicle.at else ()
    return next((each for each in impacts if each.vehicle == ride.id), None)


def warning_of(vehicle: Vehicle, impact: Impact) -> Objection:
    """It is only a reminder, since a driver is free to ram a wall."""
    return Objection(WILL_HIT, f"{impact.warning(vehicle.name)}.", "our.map-crash", binding=False)
