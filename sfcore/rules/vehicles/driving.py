"""Driving a ground or hover vehicle: corners, slips and the special maneuvers."""

from itertools import pairwise

from sfcore.dice import Dice
from sfcore.event_kinds import EventKind
from sfcore.model.actions import Leg, Move
from sfcore.model.vehicle import Craft
from sfcore.rules.core.plan import Objections
from sfcore.rules.core.scene import Ride, Scene
from sfcore.rules.stage import Stage
from sfcore.rules.vehicles.control import driver_passes, face_anywhere, lose_control
from sfcore.rules.vehicles.obstructed import BlockedError, among_obstacles, onward
from sfcore.rules.vehicles.routes import TURNS, follow, jammed_route, length, turns_in

MANEUVERS = ("", "emergency-stop", "skid-turn", "pivot", "reverse", "bump", "stunt")
# These set the speed themselves.
STOPPING = frozenset({"emergency-stop", "skid-turn", "pivot"})


def check_drive(
    stage: Stage, ride: Ride, move: Move, route: tuple[Leg, ...], objections: Objections
) -> None:
    book, craft, name = ride.book, ride.vehicle.craft, ride.vehicle.name
    steers = bool(route) or move.maneuver in {"skid-turn", "pivot"}
    if steers and craft.steering != "free":
        objections.forbid("jammed", f"The steering of {name} is jammed.", "odd.jam")
    spacing = book.figure("turn-spacing")
    if any(a.move in TURNS and b.move in TURNS and b.after < spacing for a, b in pairwise(route)):
        objections.forbid("tight", f"Turns need {spacing} m between them.", "veh.turn.spacing")
    speed = craft.speed if move.speed is None else move.speed
    if move.maneuver not in STOPPING and length(book, route) > speed:
        text = f"Those turns and slips take {length(book, route)} m, and the move is {speed} m."
        objections.forbid("short-move", text, "veh.turn.spacing")
    if why := why_not(ride, move.maneuver):
        objections.forbid(move.maneuver, *why)
    if move.maneuver == "reverse" and speed > (most := book.figure("reverse-speed")):
        objections.forbid("reverse", f"Top speed in reverse is {most} m/turn.", "veh.reverse")
    if move.maneuver == "bump" and ride.type.cycle and not stage.rides[move.target].type.cycle:
        objections.forbid("bump", "A cycle cannot bump a larger vehicle.", "veh.bump")


def why_not(ride: Ride, maneuver: str) -> tuple[str, str] | None:
    """Why the vehicle cannot make the maneuver now, and the rule that says so."""
    book, kind = ride.book, ride.type
    start = ride.vehicle.craft.starting_speed
    slowest, fastest = book.figure("skid-turn-slowest"), book.figure("skid-turn-fastest")
    if maneuver == "skid-turn" and not (kind.skid_turns and slowest <= start <= fastest):
        return f"A skid turn needs wheels and {slowest}-{fastest} m/turn.", "veh.skid-turn"
    if maneuver == "pivot" and (start or not kind.pivots):
        return "Only a stopped hover vehicle or Explorer can pivot.", "veh.pivot"
    if maneuver == "reverse" and (start or kind.cycle):
        return "Reverse is from a stop, and not for cycles.", "veh.reverse"
    if maneuver == "emergency-stop" and not start:
        return "It is already stopped.", "veh.emergency-stop"
    return None


def drive(dice: Dice, stage: Stage, ride: Ride, move: Move, route: tuple[Leg, ...]) -> Scene:
    scene = stage.scene
    # A second move in one turn starts from the speed that the turn began with.
    craft = scene.crafts[ride.place].minus("reversing", "recovering")
    if move.maneuver in STOPPING:
        craft = craft.at_speed(craft.starting_speed).setting_off()
        return _stop(dice, ride, scene, craft, move)
    craft = craft.at_speed(craft.speed if move.speed is None else move.speed)
    if move.maneuver == "reverse":
        return scene.with_craft(ride, _reverse(dice, ride, craft, route))
    scene = _run(dice, ride, scene, craft, route, move.modifier)
    if move.maneuver and not scene.crafts[ride.place].has("recovering"):
        dice.tell("bump" if move.maneuver == "bump" else "stunt", ride.id, target=move.target)
        scene = _keep_control(dice, move.maneuver, ride, scene, move.modifier)
        if move.maneuver == "bump" and stage.rides[move.target].vehicle.craft.speed:
            scene = _keep_control(dice, "bump", stage.rides[move.target], scene, 0)
    return scene


def _reverse(dice: Dice, ride: Ride, craft: Craft, route: tuple[Leg, ...]) -> Craft:
    dice.tell("reverses", ride.id, meters=craft.speed)
    try:
        backed, _ = follow(ride.book, craft.swing(180), route, travel=among_obstacles(dice, ride))
    except BlockedError as blocked:
        raise BlockedError(blocked.craft.swing(180), blocked.impact) from None
    return backed.swing(180).plus("reversing", ride.fight.turn)


def _keep_control(dice: Dice, ask: str, ride: Ride, scene: Scene, modifier: int) -> Scene:
    kept = driver_passes(dice, ask, ride, scene, modifier)
    return scene if kept else lose_control(dice, ride, scene)


def _run(
    dice: Dice, ride: Ride, scene: Scene, craft: Craft, route: tuple[Leg, ...], modifier: int
) -> Scene:
    halts: EventKind = "stops" if ride.vehicle.craft.speed else "stays-put"
    dice.tell("drives" if craft.speed else halts, ride.id, speed=craft.speed)
    travel = among_obstacles(dice, ride)
    if not route and (forced := jammed_route(ride.book, craft)):
        dice.tell("forced-turns", ride.id, degrees=45 * len(forced), way=forced[0].move)
        return scene.with_craft(ride, follow(ride.book, craft, forced, travel=travel)[0])
    over = craft.speed - craft.turn_speed
    corners = iter([place for place, leg in enumerate(route) if leg.move in TURNS])
    reached = 0

    def corner() -> bool:
        nonlocal reached
        reached = next(corners)
        return over <= 0 or driver_passes(dice, "short-corner", ride, scene, modifier - over)

    moved, kept = follow(ride.book, craft, route, corner, travel)
    scene = scene.with_craft(ride, moved)
    tell_route(dice, ride, route if kept else route[:reached])
    return scene if kept else lose_control(dice, ride, scene)


def tell_route(dice: Dice, ride: Ride, route: tuple[Leg, ...]) -> None:
    if slips := len(route) - turns_in(route):
        dice.tell("slips", ride.id, meters=slips * ride.book.figure("slip-aside"))
    if degrees := sum(TURNS.get(leg.move, 0) for leg in route):
        dice.tell("turns", ride.id, degrees=abs(degrees), way="right" if degrees > 0 else "left")


def _stop(dice: Dice, ride: Ride, scene: Scene, craft: Craft, move: Move) -> Scene:
    if move.maneuver == "pivot":
        way = "left" if move.turns < 0 else "right"
        dice.tell("pivots", ride.id, degrees=45 * abs(move.turns), way=way)
        return scene.with_craft(ride, craft.at_speed(0).swing(45 * move.turns))
    skids = move.maneuver == "skid-turn"
    meters = ride.book.figure("skid-turn-travel") if skids else craft.speed // 2
    dice.tell("skid-turn" if skids else "emergency-stop", ride.id, meters=meters)
    passed = driver_passes(dice, move.maneuver, ride, scene, move.modifier)
    if not (passed or skids):
        return lose_control(dice, ride, scene.with_craft(ride, craft))
    stopped = onward(dice, ride, craft, meters).at_speed(0)
    if skids:
        stopped = stopped.swing(180) if passed else dice.aside(face_anywhere, stopped, ride)
    return scene.with_craft(ride, stopped)
