"""What drivers, pilots and their passengers do when nobody gives them orders."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sfcore.model.actions import Act, Action, Edit, Move, Range
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.place import Point, ahead, bearing
from sfcore.model.vehicle import Vehicle
from sfcore.rules.space.chases import in_a_chase
from sfcore.rules.space.distance import height, position
from sfcore.rules.vehicles.coasting import held_course
from sfcore.rules.vehicles.control import is_driven
from sfcore.rules.vehicles.plotting import course_for, within_reach
from sfcore.rules.vehicles.speed import speed_limits
from sfcore.tactics.battle import Battle
from sfcore.tactics.fitted import fights_shut
from sfcore.tactics.line_up import still_counts
from sfcore.tactics.reloading import is_content
from sfcore.tactics.targets import pick

# The range that a vehicle closes to.
CLOSE = 10


class _Wish(NamedTuple):
    """With no `speed` it holds its own. `drop` is the height that it would like to lose."""

    speed: int | None
    drop: int
    foe_at: Point | None
    flees: bool


def vehicle_move(battle: Battle, vehicle: Vehicle) -> tuple[Action, ...]:
    """Its move if it is yet to make one, or else letting out those who have no reason to stay."""
    fight = battle.fight
    crew = [each for each in fight.occupants(vehicle) if still_counts(fight, each)]
    foes = battle.foes(crew[0] if crew else vehicle)
    if not foes or not (crew or vehicle.craft.under_way):
        return ()
    meters, foe = foes[0][0], battle.mover(foes[0][1])
    marks = ((who, pick(battle, who)) for who in crew)
    content = any(mark and is_content(battle, who, mark) for who, mark in marks)
    flees = battle.stance(vehicle) == "flee"
    closes = not flees and (battle.stance(foe) == "flee" or not content)
    # What it would like to gain on its nearest enemy.
    gain = vehicle.craft.top_speed if flees else max(0, meters - CLOSE) if closes else 0
    if not vehicle.craft.under_way and (_in_trouble(fight, vehicle) or not (content or gain)):
        return tuple(Act(who.id, "leave") for who in crew)
    actions: list[Action] = []
    there = position(fight, foe) if vehicle.craft.at else None
    if vehicle.craft.moved is None and not vehicle.craft.crashed:
        if gain and not there and vehicle.id not in in_a_chase(fight):
            hunter, quarry = (foe, vehicle) if flees else (vehicle, foe)
            actions.append(Range(hunter.id, quarry.id, meters, chases=True))
        # A flier with no fair shot from the air comes down to its enemy.
        drop = 0 if flees or content else max(0, vehicle.craft.altitude - height(fight, foe))
        wish = _Wish(gain if flees or closes or there else None, drop, there, flees)
        actions += islice(filter(battle.allows, _moves(fight, vehicle, wish)), 1)
    if _needs_opening(fight, vehicle) and not flees:
        actions.append(Edit((vehicle.id,), {"open": True}))
    return tuple(actions)


def crew_duty(battle: Battle, who: Character) -> tuple[Action, ...]:
    """What someone aboard must do in place of an attack, if anything."""
    ride = battle.fight.vehicles[who.body.aboard]
    if ride.craft.crashed or ride.craft.has("going-down") or is_driven(battle.fight, ride):
        return ()
    return (Act(who.id, "take-over"),)


def _in_trouble(fight: Fight, vehicle: Vehicle) -> bool:
    craft = vehicle.craft
    stuck = not craft.under_way and (
        fight.type_of(vehicle).kind == "glider" or not craft.acceleration
    )
    ailing = craft.has_any("ailing")
    return craft.crashed or ailing or stuck or not craft.top_speed


def _needs_opening(fight: Fight, vehicle: Vehicle) -> bool:
    return fight.type_of(vehicle).kind == "flier" and not (
        vehicle.open or fights_shut(fight, vehicle)
    )


def _moves(fight: Fight, vehicle: Vehicle, wish: _Wish) -> Iterator[Move]:
    """The moves that it would like to make, best first."""
    craft, kind, wanted = vehicle.craft, fight.type_of(vehicle), wish.speed
    slowest, fastest = speed_limits(fight, vehicle)
    climb = fight.rulebook.figure("climb")
    if kind.kind == "glider":
        if craft.under_way:
            move = Move(vehicle.id, maneuver="powered" if wanted and craft.fuel else "")
            yield from (_steered(fight, vehicle, move, wish), move)
        return
    if _in_trouble(fight, vehicle):
        if kind.kind == "flier":
            yield Move(vehicle.id, maneuver="land")
        yield Move(vehicle.id, slowest, climb=-min(craft.altitude, climb))
    elif wanted is not None:
        move = Move(vehicle.id, max(slowest, min(wanted, fastest)), climb=-min(wish.drop, climb))
        yield from (_steered(fight, vehicle, move, wish), move)
    yield held_course(fight, vehicle)


def _steered(fight: Fight, vehicle: Vehicle, move: Move, wish: _Wish) -> Move:
    """On the map it turns toward or away from its enemy, slowing for any corner if it can.

    Off the map it turns only if it faces the wrong way.
    """
    at, craft, kind = vehicle.craft.at, vehicle.craft, fight.type_of(vehicle).kind
    foe_at, flees = wish.foe_at, wish.flees
    if at and foe_at:
        goal = ahead(at, bearing(foe_at, at), craft.top_speed) if flees else foe_at
        course = course_for(fight, vehicle, [goal])
    elif craft.astray == 180 and craft.steers:
        course = course_for(fight, vehicle, ["right"] * 4)
    else:
        return move
    if kind != "ground":
        return move._replace(route=course.route[: craft.turns])
    if not course.route or (flees and len(course.route) < 3):
        return move
    speed = max(speed_limits(fight, vehicle)[0], min(move.speed or 0, craft.turn_speed))
    route = within_reach(fight, course, speed) if speed <= craft.turn_speed else ()
    return move._replace(speed=speed, route=route)
