"""Vehicles that nobody gives an order: they go on as they were."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from math import dist

from sfcore.dice import Dice
from sfcore.errors import Objection
from sfcore.model.actions import Move, StraightOn
from sfcore.model.fields import FARTHEST
from sfcore.model.fight import Fight
from sfcore.model.vehicle import Craft, Vehicle
from sfcore.rules.core.plan import Plan
from sfcore.rules.core.scene import Impact, Ride, Scene
from sfcore.rules.space.chases import advanced, chases, in_a_chase, progress_on_foot, widening
from sfcore.rules.space.distance import lead
from sfcore.rules.space.trails import without_trails
from sfcore.rules.space.ways import is_open_ground, stops_along
from sfcore.rules.stage import Stage
from sfcore.rules.vehicles.control import carry_on, is_runaway, run_away
from sfcore.rules.vehicles.gliding import glide, glide_speed
from sfcore.rules.vehicles.moving import plan_move
from sfcore.rules.vehicles.obstructed import impact_ahead, warning_of
from sfcore.rules.vehicles.routes import carried_on
from sfcore.rules.vehicles.speed import speed_limits

# However its steering is jammed, a vehicle faces the same way again after this many moves.
LAP = 8


def _is_going(fight: Fight, vehicle: Vehicle) -> bool:
    craft = vehicle.craft
    if craft.crashed or vehicle.gone:
        return False
    return bool(craft.altitude if fight.type_of(vehicle).kind == "glider" else craft.speed)


def has_yet_to_move(fight: Fight, vehicle: Vehicle) -> bool:
    return vehicle.craft.moved is None and _is_going(fight, vehicle)


def tracked(fight: Fight) -> list[Vehicle]:
    """The vehicles whose moves change a range: those on the map or in a chase."""
    chasing = in_a_chase(fight) if fight.vehicles else ()
    return [each for each in fight.vehicles.values() if each.at or each.id in chasing]


def yet_to_move(fight: Fight) -> list[Vehicle]:
    return [each for each in tracked(fight) if has_yet_to_move(fight, each)]


def held_course(fight: Fight, vehicle: Vehicle) -> Move:
    """The same speed and height, as far as its damage allows."""
    craft = vehicle.craft
    if fight.type_of(vehicle).kind == "glider" or craft.has("going-down"):
        return Move(vehicle.id)
    speed = min(craft.speed, speed_limits(fight, vehicle)[1])
    return Move(vehicle.id, speed, maneuver="low" if craft.has("low-flying") else "")


def kept_going(dice: Dice, fight: Fight, vehicle: Vehicle) -> Fight:
    if not is_runaway(fight, vehicle):
        return plan_move(fight, held_course(fight, vehicle)).run(dice)
    stage = Stage(fight, [vehicle.id])
    return stage.play(dice, lambda scene: run_away(dice, stage.rides[vehicle.id], scene))


def plan_straight_on(fight: Fight, _action: StraightOn) -> Plan:
    def run(dice: Dice) -> Fight:
        after = fight
        for vehicle in yet_to_move(fight):
            after = kept_going(dice, after, after.vehicles[vehicle.id])
        return after

    return Plan(run, objections_to_coasting(fight))


def _unsteered(stage: Stage, ride: Ride, dice: Dice) -> Scene:
    if ride.type.kind == "glider":
        return glide(dice, ride, stage.scene, "", ())
    return carry_on(dice, ride, stage.scene)


def bound_to_hit(fight: Fight) -> list[tuple[Vehicle, Impact]]:
    """The vehicles that will run into an obstacle if they go on as they are."""
    found = []
    for vehicle in yet_to_move(fight) if fight.obstacles else ():
        stage = Stage(fight, [vehicle.id])
        ride = stage.rides[vehicle.id]
        if impact := impact_ahead(ride, partial(_unsteered, stage, ride)):
            found.append((vehicle, impact))
    return found


def objections_to_coasting(fight: Fight) -> list[Objection]:
    return [warning_of(vehicle, impact) for vehicle, impact in bound_to_hit(fight)]


def coasted(dice: Dice, fight: Fight) -> Fight:
    """The moves that nobody made this turn. A glider's comes later, once fuses have gone off."""
    for vehicle in yet_to_move(fight):
        if fight.type_of(vehicle).kind != "glider":
            stage = Stage(fight, [vehicle.id])
            fight = stage.play(dice, partial(carry_on, dice, stage.rides[vehicle.id]))
    return advanced(fight, progress_on_foot(fight, still_to_make=True)) if fight.gaps else fight


def _moves(fight: Fight, vehicle: Vehicle, turns: int) -> Iterator[Craft]:
    """The vehicle after each of its next moves, if it is left alone."""
    craft = vehicle.craft
    if fight.type_of(vehicle).kind == "glider":
        craft = craft._replace(speed=glide_speed(Ride(fight, vehicle, 0), ""))
    for _ in range(turns):
        craft = carried_on(fight.rulebook, craft.at_turn_start()._replace(track=()))
        yield craft


def progress_ahead(fight: Fight, turns: int = 1) -> list[dict[str, int]]:
    """For each of the next turns, how far along the line each party in a chase will have gone."""
    on_foot = progress_on_foot(fight)
    ahead = [{name: each * (n + 1) for name, each in on_foot.items()} for n in range(turns)]
    for name in in_a_chase(fight) & fight.vehicles.keys():
        if _is_going(fight, fight.vehicles[name]):
            meters = 0
            for progress, craft in zip(
                ahead, _moves(fight, fight.vehicles[name], turns), strict=True
            ):
                progress[name] = meters = meters + round(craft.gained)
    return ahead


def is_coasting(fight: Fight) -> bool:
    return any(chases(fight)) or bool(yet_to_move(fight))


def _stays_clear(fight: Fight, vehicle: Vehicle, laps: int) -> bool:
    moves = list(_moves(fight, vehicle, LAP))
    start, end = vehicle.at, moves[-1].at
    if not (start and end):
        return True
    lap, height = (
        [start, *(each.end for move in moves for each in move.track)],
        vehicle.craft.altitude,
    )
    if dist(start, end) < 1:
        stops = (stop for leg in pairwise(lap) for stop in stops_along(fight, *leg))
        return not any(each.segment.low <= height < each.segment.high for each in stops)
    east, north = (end[0] - start[0]) * laps, (end[1] - start[1]) * laps
    return is_open_ground(fight, [*lap, *((x + east, y + north) for x, y in lap)], height)


def quiet_laps(fight: Fight, most: int) -> int:
    """How many whole laps can pass before a chaser catches up, or anything nears an obstacle."""
    if fight.obstacles and not all(_stays_clear(fight, each, most) for each in yet_to_move(fight)):
        return 0
    lap = progress_ahead(fight, LAP)
    for gap in chases(fight):
        changes = [widening(gap, progress) for progress in lap]
        ahead = lead(fight, gap)
        nearest, gain = ahead + min(changes), -changes[-1]
        if ahead > 0 and gain > 0:
            most = min(most, max(0, (nearest - 1) // gain + 1))
    return most


def lapped(fight: Fight, laps: int) -> Fight:
    """Everything that is under way goes on for so many laps, from the start of a turn."""
    after = advanced(fight, {k: v * laps for k, v in progress_ahead(fight, LAP)[-1].items()})
    for vehicle in yet_to_move(fight):
        *_, craft = _moves(fight, vehicle, LAP)
        if vehicle.at and craft.at:
            x, y = (round(a + (b - a) * laps, 2) for a, b in zip(vehicle.at, craft.at, strict=True))
            after = after.put(vehicle._replace(craft=vehicle.craft._replace(at=(x, y))))
    return after


def off_the_edge(dice: Dice, fight: Fight) -> Fight:
    """A vehicle that has gone farther than the map reaches is off it."""
    for vehicle in fight.vehicles.values():
        if vehicle.at and max(map(abs, vehicle.at)) > FARTHEST:
            dice.tell("unplaced", vehicle.id)
            fight = fight.put(vehicle._replace(craft=vehicle.craft._replace(at=None)))
            fight = without_trails(fight, [vehicle.id])
    return fight
