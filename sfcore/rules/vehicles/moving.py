"""Planning a vehicle's move, whatever its kind."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from sfcore.dice import Dice
from sfcore.errors import BadInputError, Objection, one_of, within
from sfcore.event_kinds import EventKind
from sfcore.model.action_limits import MOST_MODIFIER
from sfcore.model.actions import Leg, Move
from sfcore.model.fight import Fight
from sfcore.model.sheet_fields import FASTEST, HIGHEST
from sfcore.model.vehicle import Vehicle
from sfcore.rules.core.plan import Objections
from sfcore.rules.core.scene import Ride, Scene
from sfcore.rules.space.chases import in_a_chase
from sfcore.rules.space.distance import along, carrier, position
from sfcore.rules.space.line import moved
from sfcore.rules.stage import Stage
from sfcore.rules.vehicles import driving, flying, gliding
from sfcore.rules.vehicles.bumping import check_alongside
from sfcore.rules.vehicles.control import driver_score
from sfcore.rules.vehicles.crashes import run_into
from sfcore.rules.vehicles.obstructed import BlockedError, impact_ahead, warning_of
from sfcore.rules.vehicles.routes import route_of, turns_in
from sfcore.rules.vehicles.speed import speed_limits

MANEUVERS = {"ground": driving.MANEUVERS, "flier": flying.MANEUVERS, "glider": gliding.MANEUVERS}


class Motion(NamedTuple):
    """A planned move, crash or fall. `steps` are the meters up the line, of a move that says."""

    stage: Stage
    roll: Callable[[Dice], Scene]
    objections: list[Objection]
    steps: Mapping[str, int] = {}

    def run(self, dice: Dice) -> Fight:
        after = self.stage.commit(self.stage.settle(dice, self.roll(dice)))
        return moved(after, self.steps) if self.steps else after


def maneuvers_for(fight: Fight, vehicle: Vehicle) -> list[str]:
    """The maneuvers that the vehicle could make now."""
    ride = Ride(fight, vehicle, 0)
    if ride.type.kind == "glider":
        return [each for each in gliding.MANEUVERS if vehicle.craft.fuel or not each]
    return [each for each in MANEUVERS[ride.type.kind] if not driving.why_not(ride, each)]


def meters_of(fight: Fight, move: Move) -> int:
    """How far a move that is steered goes."""
    ride = Ride(fight, fight.vehicles[move.vehicle], 0)
    if ride.type.kind == "glider":
        return gliding.glide_speed(ride, move.maneuver)
    return ride.vehicle.craft.speed if move.speed is None else move.speed


def plan_move(fight: Fight, move: Move) -> Motion:
    vehicle = fight.vehicle(move.vehicle, "vehicle")
    kind = fight.type_of(vehicle).kind
    one_of(move.maneuver, MANEUVERS[kind], "maneuver")
    within(move.speed or 0, 0, FASTEST, "speed")
    within(move.climb, -HIGHEST, HIGHEST, "climb")
    within(move.modifier, -MOST_MODIFIER, MOST_MODIFIER, "modifier")
    ids = [vehicle.id]
    if move.maneuver == "bump":
        other = fight.vehicle(move.target, "target")
        if other is vehicle or fight.type_of(other).kind != "ground":
            raise BadInputError("a bump needs another ground vehicle", "target")
        ids.append(other.id)
    if move.maneuver == "land":
        move = move._replace(speed=0, climb=0)
    elif move.maneuver == "reverse" and move.speed is None:
        fastest = min(fight.rulebook.figure("reverse-speed"), speed_limits(fight, vehicle)[1])
        move = move._replace(speed=fastest)
    stage, route = Stage(fight, ids), route_of(fight.rulebook, move)
    ride = stage.rides[vehicle.id]
    ride.obstructed = ride.obstructed and not move.through
    objections = _objections(stage, ride, move)
    if kind == "ground":
        driving.check_drive(stage, ride, move, route, objections)
        if move.maneuver == "bump":
            check_alongside(fight, move, objections)
    else:
        _check_slips(ride, move, route, objections)
        check = flying.check_flight if kind == "flier" else gliding.check_glide
        check(ride, move, route, objections)

    steps = {vehicle.id: _step(fight, move, objections)} if move.advance else {}

    def roll(dice: Dice) -> Scene:
        try:
            scene = _go(dice, stage, ride, move, route)
        except BlockedError as blocked:
            return run_into(dice, ride, stage.scene, blocked)
        if move.advance:
            kind: EventKind = "closes-in" if move.advance > 0 else "draws-off"
            dice.tell(kind, vehicle.id, target=move.toward, meters=abs(steps[vehicle.id]))
        return scene

    if impact := impact_ahead(ride, roll):
        objections.append(warning_of(vehicle, impact))
    return Motion(stage, roll, objections, steps)


def _step(fight: Fight, move: Move, objections: Objections) -> int:
    """How far up the line its `advance` takes it. It goes no farther than the other."""
    vehicle, other = fight.vehicles[move.vehicle], fight.piece(move.toward, "toward")
    within(move.advance, -FASTEST, FASTEST, "advance")
    if vehicle.id in in_a_chase(fight) or (vehicle.at and position(fight, other)):
        raise BadInputError("in a chase or on the map, its path gives the range", "advance")
    line = along(fight, vehicle, carrier(fight, other))
    if line is None or other.id == vehicle.id or other.aboard == vehicle.id:
        raise BadInputError(f"{vehicle.name} has no range to {other.name}", "toward")
    if abs(move.advance) > (meters := meters_of(fight, move)):
        text = f"{vehicle.name} goes {meters} m, and cannot gain {abs(move.advance)} m."
        objections.forbid("too-far", text, "our.line")
    return line.way * min(move.advance, abs(line.meters))


def _go(dice: Dice, stage: Stage, ride: Ride, move: Move, route: tuple[Leg, ...]) -> Scene:
    if ride.type.kind == "ground":
        scene = driving.drive(dice, stage, ride, move, route)
    elif ride.type.kind == "flier":
        scene = flying.fly(dice, ride, stage.scene, move, route)
    else:
        scene = gliding.glide(dice, ride, stage.scene, move.maneuver, route)
    return scene.with_craft(ride, scene.crafts[ride.place].back_on_line())


def _check_slips(ride: Ride, move: Move, route: tuple[Leg, ...], objections: Objections) -> None:
    """In the air a turn takes no distance, but a slip still does."""
    speed = meters_of(ride.fight, move)
    meters = (len(route) - turns_in(route)) * ride.book.figure("slip-ahead")
    if meters > speed:
        text = f"Slipping takes {meters} m, and the move is {speed} m."
        objections.forbid("short-move", text, "veh.slip")


def _objections(stage: Stage, ride: Ride, move: Move) -> Objections:
    vehicle, craft = ride.vehicle, ride.vehicle.craft
    objections = Objections()
    if craft.crashed:
        objections.forbid("crashed", f"{vehicle.name} has crashed.", "veh.restart")
        return objections
    if driver_score(ride, stage.scene) is None:
        objections.forbid("no-driver", f"Nobody is driving {vehicle.name}.", "veh.driver-down")
    if vehicle.gone:
        objections.remind("gone", f"{vehicle.name} has {vehicle.gone}.", "our.leaving")
    if craft.has("recovering"):
        text = f"{vehicle.name} can make no more maneuvers this turn."
        objections.forbid("recovering", text, "veh.control-results")
    elif craft.moved is not None:
        objections.remind("moved", f"{vehicle.name} has already moved this turn.", "turn.sequence")
    if ride.type.kind == "glider" or move.maneuver in driving.STOPPING:
        return objections
    # Climbing out of nap of the earth lifts its speed limit for the same move.
    free = vehicle._replace(craft=craft.minus("low-flying"))
    slowest, fastest = speed_limits(stage.fight, free)
    if not slowest <= (craft.speed if move.speed is None else move.speed) <= fastest:
        text = f"{vehicle.name} can go from {slowest} to {fastest} m/turn this turn."
        objections.forbid("speed", text, "veh.accel")
    return objections
