"""Glijets and parawings."""

from sfcore.dice import D10, Dice
from sfcore.event_kinds import EventKind
from sfcore.model.actions import Leg, Move
from sfcore.model.fight import Fight
from sfcore.model.sheet_fields import HIGHEST
from sfcore.model.vehicle import Craft
from sfcore.rules.core.plan import Objections
from sfcore.rules.core.scene import Ride, Scene
from sfcore.rules.space.line import pruned
from sfcore.rules.space.ranges import stepping_off
from sfcore.rules.space.trails import without_trails
from sfcore.rules.vehicles.control import driver_score
from sfcore.rules.vehicles.crashes import run_into
from sfcore.rules.vehicles.driving import tell_route
from sfcore.rules.vehicles.obstructed import BlockedError, among_obstacles, kept_off_roofs, onward
from sfcore.rules.vehicles.routes import follow, most_turns, too_many_turns, turns_in
from sfcore.rules.vehicles.speed import top_speed

# All but the first burn a turn of fuel.
MANEUVERS = ("", "climb", "powered", "land")
_TOLD_AS: dict[str, EventKind] = {"": "glides", "climb": "rockets-up", "land": "rockets-down"}


def sink(fight: Fight) -> int:
    """The meters lost this turn. Wind spreads one turn's sink over that many turns."""
    each = fight.rulebook.figure("glide-sink")
    wind = min(fight.wind, fight.rulebook.figure("best-wind"))
    return each * fight.turn // wind - each * (fight.turn - 1) // wind


def glide_speed(ride: Ride, maneuver: str) -> int:
    if maneuver == "powered":
        return top_speed(ride.fight, ride.vehicle)
    book = ride.book
    return 0 if maneuver else book.figure("glide-sink") * book.figure("glide-ratio")


def check_glide(ride: Ride, move: Move, route: tuple[Leg, ...], objections: Objections) -> None:
    book, craft, name = ride.book, ride.vehicle.craft, ride.vehicle.name
    if move.maneuver and not craft.fuel:
        objections.forbid("no-fuel", f"{name} has no fuel.", "air.glijet")
    if not craft.altitude and move.maneuver != "climb":
        objections.forbid("on-ground", f"{name} is on the ground, and must climb.", "air.glijet")
    if move.maneuver == "land" and craft.altitude > book.figure("glide-sink"):
        text = f"{name} is {craft.altitude} m up, too high to land this turn."
        objections.forbid("too-high", text, "odd.glijet-landing")
    most = most_turns(ride.fight, ride.vehicle, move.maneuver) or 0
    if turns_in(route) > most:
        objections.forbid("turns", too_many_turns(name, most), "air.glijet")


def glide(dice: Dice, ride: Ride, scene: Scene, maneuver: str, route: tuple[Leg, ...]) -> Scene:
    craft = scene.crafts[ride.place]
    change = ride.book.figure("glijet-climb") if maneuver == "climb" else -sink(ride.fight)
    craft = craft._replace(
        speed=glide_speed(ride, maneuver),
        altitude=0 if maneuver == "land" else max(0, min(craft.altitude + change, HIGHEST)),
        fuel=max(0, craft.fuel - bool(maneuver)),
    )
    kind = _TOLD_AS.get(maneuver, "rockets")
    dice.tell(kind, ride.id, speed=craft.speed, height=craft.altitude, fuel=craft.fuel)
    try:
        craft, _ = follow(ride.book, craft, route, travel=among_obstacles(dice, ride))
    except BlockedError as blocked:
        return run_into(dice, ride, scene, blocked)
    tell_route(dice, ride, route)
    craft = kept_off_roofs(dice, ride, craft)
    if not craft.altitude:
        craft = _land(dice, ride, scene, craft._replace(speed=0), powered=bool(maneuver))
    return scene.with_craft(ride, craft)


def _land(dice: Dice, ride: Ride, scene: Scene, craft: Craft, *, powered: bool) -> Craft:
    wearer = ride.vehicle.driver or ride.id
    if powered or dice.check("landing", wearer, driver_score(ride, scene, "dex") or 0):
        dice.tell("lands-on-target", wearer)
        return craft
    meters = dice.total("missed-landing", wearer, ride.book.pool("missed-landing"))
    direction = dice.lookup("direction", wearer, D10, ride.book.directions.bands)
    dice.tell("lands-wide", wearer, meters=meters, direction=direction.name.lower())
    try:
        craft = onward(dice, ride, craft.swing(direction.value), meters, sliding=True)
    except BlockedError as blocked:
        craft = blocked.craft  # It has no speed left to crash with.
    return craft.swing(-direction.value)


def shed_parawings(fight: Fight) -> Fight:
    """A parawing that has come down, or been left, is of no more use."""
    for wing in fight.vehicles.values():
        if wing.type != "parawing":
            continue
        wearers = fight.occupants(wing)
        if wearers and wing.craft.under_way:
            continue
        on_foot = [w._replace(body=w.body._replace(aboard=""), at=wing.craft.at) for w in wearers]
        fight = fight.put(*on_foot)
        for who in on_foot:
            fight = stepping_off(fight, wing.id, who)
        left = {key: each for key, each in fight.vehicles.items() if key != wing.id}
        fight = without_trails(pruned(fight._replace(vehicles=left)), [wing.id])
    return fight
