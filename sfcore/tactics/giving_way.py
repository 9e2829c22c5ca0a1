"""Passing beside another vehicle. A forecast has no collisions, so it never pays for this."""

from collections.abc import Iterator
from math import dist

from sfcore.model.actions import Leg, Move
from sfcore.model.fight import Fight
from sfcore.model.place import nearest_point
from sfcore.model.vehicle import Craft, Vehicle
from sfcore.rules.vehicles.moving import meters_of
from sfcore.rules.vehicles.obstructed import WILL_HIT
from sfcore.rules.vehicles.routes import follow, route_of
from sfcore.rules.vehicles.speed import speed_limits
from sfcore.tactics.battle import Battle, Proposal
from sfcore.tactics.steering import clear_run, stopping

# The changes of lane that are tried, in order, and the steps in which speed is given up.
_LANES, _SLOWER_BY = (-1, 1, -2, 2), 5


def giving_way(battle: Battle, proposal: Proposal) -> Proposal:
    """With a plain move on the ground changed, where it can be, to miss the other vehicles."""
    fight, vehicle = battle.fight, battle.fight.vehicles.get(proposal.who)
    if not (vehicle and vehicle.at and fight.type_of(vehicle).kind == "ground"):
        return proposal
    actions = (
        _round_others(battle, vehicle, each) if isinstance(each, Move) else each
        for each in proposal.actions
    )
    return proposal._replace(actions=tuple(actions))


def _round_others(battle: Battle, vehicle: Vehicle, move: Move) -> Move:
    fight = battle.fight
    meant = _after(fight, vehicle, move)
    if move.maneuver or not (blockers := _run_over(fight, meant, vehicle)):
        return move
    tries = [*_in_other_lanes(fight, move)] if vehicle.craft.steers else []
    # To wait behind one that has stopped might be to wait for good.
    drive_on = all(each.craft.moved and each.craft.speed for each in blockers)
    if drive_on and battle.stance(vehicle) != "flee":
        slowest = speed_limits(fight, vehicle)[0]
        speeds = range(slowest, meters_of(fight, move), _SLOWER_BY)
        tries += (move._replace(speed=each) for each in reversed(speeds))
    for each in tries:
        craft = _after(fight, vehicle, each)
        if not _run_over(fight, craft, vehicle) and _overrun(fight, craft) <= _overrun(
            fight, meant
        ):
            warnings = battle.warnings(each)
            if warnings is not None and WILL_HIT not in warnings:
                return each
    return move


def _in_other_lanes(fight: Fight, move: Move) -> Iterator[Move]:
    """Slips come first, and take their meters out of the straight before any turn."""
    for lanes in _LANES:
        if not move.route:
            yield move._replace(slips=move.slips + lanes)
            continue
        first, *rest = move.route
        left = first.after - abs(lanes) * fight.rulebook.figure("slip-ahead")
        if left >= 0:
            slips = (Leg(0, "slip-right" if lanes > 0 else "slip-left"),) * abs(lanes)
            yield move._replace(route=(*slips, first._replace(after=left), *rest))


def _after(fight: Fight, vehicle: Vehicle, move: Move) -> Craft:
    craft = vehicle.craft._replace(speed=meters_of(fight, move), track=())
    return follow(fight.rulebook, craft, route_of(fight.rulebook, move))[0]


def _run_over(fight: Fight, craft: Craft, own: Vehicle) -> list[Vehicle]:
    """Those that stand on its track. One that has yet to move counts, since it may brake."""
    reach, found = fight.rulebook.figure("collision-reach"), []
    for other in fight.vehicles.values():
        if (at := other.at) and other is not own and not (other.gone or other.craft.altitude):
            spots = (nearest_point(each.start, each.end, at) for each in craft.track)
            if any(spot != own.at and dist(spot, at) <= reach for spot in spots):
                found.append(other)
    return found


def _overrun(fight: Fight, craft: Craft) -> float:
    """The meters that it would lack, to stop before a wall by braking hard from the next turn."""
    needed = stopping(craft, craft.speed) - craft.speed
    return max(0, needed - clear_run(fight, craft.at, craft.heading, needed)) if craft.at else 0
