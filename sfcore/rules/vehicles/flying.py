"""Flying a jetcopter or an aircar."""

from sfcore.dice import Dice
from sfcore.event_kinds import EventKind
from sfcore.model.actions import Leg, Move
from sfcore.model.sheet_fields import HIGHEST
from sfcore.model.vehicle import Craft
from sfcore.rules.core.plan import Objections
from sfcore.rules.core.scene import Ride, Scene
from sfcore.rules.vehicles.driving import tell_route
from sfcore.rules.vehicles.obstructed import among_obstacles, kept_off_roofs
from sfcore.rules.vehicles.routes import follow, too_many_turns, turns_in

MANEUVERS = ("", "low", "land")


def check_flight(ride: Ride, move: Move, route: tuple[Leg, ...], objections: Objections) -> None:
    craft, name, most = ride.vehicle.craft, ride.vehicle.name, ride.book.figure("climb")
    speed = craft.speed if move.speed is None else move.speed
    if craft.has("going-down"):
        objections.forbid("going-down", f"{name} is out of control.", "odd.two-turns")
    if craft.has("grounded") and (speed or move.climb > 0):
        objections.forbid("grounded", f"{name} cannot take off until repaired.", "our.landed")
    if move.maneuver == "land" and craft.altitude > most:
        text = f"{name} is {craft.altitude} m up, and can descend {most} m a turn."
        objections.forbid("too-high", text, "air.movement")
    if abs(move.climb) > most:
        objections.forbid("climb", f"It can climb or descend {most} m a turn.", "air.movement")
    if move.maneuver == "low" and speed > ride.type.low_speed:
        text = f"At nap of the earth it is limited to {ride.type.low_speed} m/turn."
        objections.forbid("low-speed", text, "air.movement")
    # A hovering craft may face any way, so long as it has any steering left.
    if turns_in(route) > craft.turns and (speed or not craft.turns):
        text = too_many_turns(name, craft.turns)
        objections.forbid("turns", text, "air.movement" if craft.turns else "odd.air-turns")


def fly(dice: Dice, ride: Ride, scene: Scene, move: Move, route: tuple[Leg, ...]) -> Scene:
    craft = scene.crafts[ride.place].minus("low-flying")
    speed = craft.speed if move.speed is None else move.speed
    altitude = 0 if move.maneuver == "land" else max(0, min(craft.altitude + move.climb, HIGHEST))
    kind: EventKind = "flies" if speed else "hovers"
    if not speed and not altitude:
        kind = "lands" if craft.under_way else "stays-put"
    elif not craft.under_way:
        kind = "takes-off"
    dice.tell(kind, ride.id, speed=speed, height=altitude)
    craft = craft.at_speed(speed)._replace(altitude=altitude)
    craft, _ = follow(ride.book, craft, route, travel=among_obstacles(dice, ride))
    tell_route(dice, ride, route)
    craft = kept_off_roofs(dice, ride, craft)
    if move.maneuver == "low":
        dice.tell("flies-low", ride.id)
        craft = craft.plus("low-flying")
    return scene.with_craft(ride, safely_down(dice, ride.id, craft))


def safely_down(dice: Dice, which: str, craft: Craft) -> Craft:
    """Landing ends the countdown of a forced landing."""
    if craft.under_way or not craft.has("forced-landing"):
        return craft
    dice.tell("grounded", which)
    return craft.minus("forced-landing").plus("grounded")
