"""Whether a move brings a vehicle alongside the one that it is to bump (`veh.bump`)."""

from math import ceil, dist

from sfcore.model.actions import Move
from sfcore.model.fight import Fight
from sfcore.model.place import Point, nearest_point
from sfcore.model.vehicle import Craft, Vehicle
from sfcore.rules.core.plan import Objections
from sfcore.rules.space.distance import along, gap_between, range_between, way_of
from sfcore.rules.vehicles.routes import carried_on, follow, route_of


def check_alongside(fight: Fight, move: Move, objections: Objections) -> None:
    if not comes_alongside(fight, move):
        one, other = fight.vehicles[move.vehicle], fight.vehicles[move.target]
        text = (
            f"{one.name} comes no nearer to {other.name} than {_nearest(fight, move)} m. "
            f"A bump needs {fight.rulebook.figure('bump-reach')} m."
        )
        objections.remind("not-alongside", text, "veh.bump")


def comes_alongside(fight: Fight, move: Move) -> bool:
    """With no range given, the referee is taken at their word."""
    return _nearest(fight, move) <= fight.rulebook.figure("bump-reach")


def _nearest(fight: Fight, move: Move) -> int:
    """The least range during the move. A target that has yet to move keeps going meanwhile."""
    book, one, other = fight.rulebook, fight.vehicles[move.vehicle], fight.vehicles[move.target]
    speed = one.craft.speed if move.speed is None else move.speed
    mine, _ = follow(book, _afresh(one)._replace(speed=speed), route_of(book, move))
    theirs = _afresh(other)
    if other.craft.moved is None and other.is_up:
        theirs = carried_on(book, theirs)
    if one.at and other.at and theirs.at:
        return _nearest_on_the_map(one.at, mine, other.at, theirs.at)
    gap, line = gap_between(fight, one, other), along(fight, one, other)
    if not (gap and gap.chaser and line):
        return max(0, (range_between(fight, one, other) or 0) - speed)
    before = line.meters * way_of(fight, gap)
    after = before + round(theirs.gained) - round(mine.gained)
    return 0 if before * after <= 0 else min(abs(before), abs(after))


def _afresh(vehicle: Vehicle) -> Craft:
    return vehicle.craft.at_turn_start()._replace(track=())


def _nearest_on_the_map(start: Point, mine: Craft, first: Point, last: Point) -> int:
    """Its path is taken as seen from the target, which goes steadily from `first` to `last`."""
    whole, gone = sum(dist(each.start, each.end) for each in mine.track), 0.0
    seen, nearest = start, dist(start, first)
    for stretch in mine.track:
        gone += dist(stretch.start, stretch.end)
        east, north = ((b - a) * gone / whole for a, b in zip(first, last, strict=True))
        end = stretch.end[0] - east, stretch.end[1] - north
        seen, nearest = end, min(nearest, dist(first, nearest_point(seen, end, first)))
    return ceil(round(nearest, 1))
