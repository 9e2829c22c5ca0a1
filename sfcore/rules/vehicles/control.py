"""Keeping and losing control of a vehicle."""

from sfcore.dice import D10, Dice
from sfcore.event_kinds import EventKind
from sfcore.model.fight import Fight
from sfcore.model.vehicle import Craft, Vehicle
from sfcore.rulebook.rows import Result
from sfcore.rules.core.scene import Ride, Scene
from sfcore.rules.people.abilities import check_score
from sfcore.rules.vehicles.crashes import crash_from_air, roll_over, run_into
from sfcore.rules.vehicles.obstructed import BlockedError, among_obstacles, floor_under, onward
from sfcore.rules.vehicles.routes import carried_on, meters_left

_FACES: dict[int, EventKind] = {0: "faces-ahead", 180: "faces-back"}


def is_driven(fight: Fight, vehicle: Vehicle) -> bool:
    """Whether anyone is at the controls."""
    driver = fight.characters.get(vehicle.driver)
    return driver.can_drive(vehicle.id) if driver else vehicle.has_unlisted_crew


def has_given_up(fight: Fight, vehicle: Vehicle) -> bool:
    """Whether its driver has surrendered, and so brakes until someone else takes over."""
    driver = fight.characters.get(vehicle.driver)
    return bool(driver and driver.gone)


def is_runaway(fight: Fight, vehicle: Vehicle) -> bool:
    """Whether it will lose control at its next move, for want of a driver."""
    craft = vehicle.craft
    if not craft.under_way or craft.has("going-down") or vehicle.gone:
        return False
    return not is_driven(fight, vehicle) and fight.type_of(vehicle).kind != "glider"


def run_away(dice: Dice, ride: Ride, scene: Scene) -> Scene:
    """The move of a vehicle with nobody at the controls. A flier goes on as it drops."""
    dice.tell("no-driver", ride.id)
    if ride.type.kind == "ground":
        scene = scene.with_craft(ride, scene.crafts[ride.place].setting_off())
        return lose_control(dice, ride, scene)
    after = carry_on(dice, ride, scene)
    return lose_control(dice, ride, after) if after.impacts == scene.impacts else after


def carry_on(dice: Dice, ride: Ride, scene: Scene) -> Scene:
    """A move that nobody steers."""
    try:
        craft = carried_on(ride.book, scene.crafts[ride.place], among_obstacles(dice, ride))
    except BlockedError as blocked:
        return run_into(dice, ride, scene, blocked)
    return scene.with_craft(ride, craft)


def driver_score(ride: Ride, scene: Scene, ability: str = "rs") -> int | None:
    """The score of whoever is at the controls, or None if nobody is."""
    if ride.vehicle.has_unlisted_crew:
        return ride.book.figure("usual-score")
    for rider in ride.riders:
        body = scene.bodies[rider.place]
        if rider.id == ride.vehicle.driver and body.aboard == ride.id and body.active:
            return check_score(ride.book, rider.character, body, ability)
    return None


def driver_passes(dice: Dice, ask: str, ride: Ride, scene: Scene, modifier: int = 0) -> bool:
    """A Reaction Speed check at the controls. With nobody there it fails unrolled."""
    score = driver_score(ride, scene)
    driver = ride.vehicle.driver or ride.id
    if score is None:
        dice.tell("no-driver", ride.id)
        return False
    passed = dice.check(ask, driver, score + modifier)
    dice.tell("keeps-control" if passed else "fails-control", driver, score=score + modifier)
    return passed


def lose_control(dice: Dice, ride: Ride, scene: Scene) -> Scene:
    """A ground vehicle rolls on the Control Table, and a flier drops."""
    if ride.type.kind != "ground":
        return _drop(dice, ride, scene)
    book, pool = ride.book, ride.book.pool("control")
    pool = pool._replace(bonus=pool.bonus + scene.crafts[ride.place].speed)
    result = dice.lookup("control-table", ride.vehicle.driver or ride.id, pool, book.control.bands)
    dice.tell("control-table", ride.id, result=result.name, source=f"control.{result.id}")
    return control_result(dice, ride, scene, result)


def control_result(dice: Dice, ride: Ride, scene: Scene, result: Result) -> Scene:
    if result.effect in {"roll", "roll-and-burn"}:
        return roll_over(dice, ride, scene, burns=result.effect == "roll-and-burn")
    try:
        return scene.with_craft(ride, _slid(dice, ride, scene.crafts[ride.place], result))
    except BlockedError as blocked:
        return run_into(dice, ride, scene, blocked)


def _slid(dice: Dice, ride: Ride, craft: Craft, result: Result) -> Craft:
    half, turn = craft.speed // 2, ride.fight.turn
    if result.effect == "spin":
        dice.tell("spins" if craft.speed else "spins-in-place", ride.id, meters=half)
        craft = onward(dice, ride, craft, half, sliding=True)._replace(speed=0).plus("shaken", turn)
        craft = dice.aside(face_anywhere, craft, ride)
    elif result.effect == "skid":
        dice.tell("skids", ride.id, meters=half, speed=half)
        craft = onward(dice, ride, craft, half, sliding=True)._replace(speed=half)
    else:
        speed = max(0, craft.speed - result.amount)
        dice.tell("speed-drops" if speed else "stops", ride.id, speed=speed)
        left = meters_left(craft._replace(speed=speed))
        craft = onward(dice, ride, craft, left, sliding=True)._replace(speed=speed)
    return craft._replace(braked=0).plus("recovering", turn)


def face_anywhere(dice: Dice, craft: Craft, ride: Ride) -> Craft:
    direction = dice.lookup("direction", ride.id, D10, ride.book.directions.bands)
    degrees, way = min((direction.value, "right"), (360 - direction.value, "left"))
    kind = _FACES.get(degrees, "faces")
    dice.tell(kind, ride.id, degrees=degrees, way=way)
    return craft.swing(direction.value)


def _drop(dice: Dice, ride: Ride, scene: Scene) -> Scene:
    craft = scene.crafts[ride.place]
    if not craft.under_way:
        dice.tell("safely-down", ride.id)
        return scene
    # How far past the ground it would have gone changes nothing, so odds see one crash for all.
    flight = ride, craft.altitude, floor_under(ride, craft)
    height = dice.step_roughly(_height_after_drop, flight, _how_it_ends)
    if height is None:
        return crash_from_air(dice, ride, scene)
    return scene.with_craft(ride, craft._replace(altitude=height))


def _how_it_ends(height: int | None) -> bool | None:
    return None if height is None else height > 0


def _height_after_drop(dice: Dice, flight: tuple[Ride, int, int]) -> int | None:
    """None is a crash."""
    ride, altitude, floor = flight
    meters = dice.total("drop", ride.vehicle.driver or ride.id, ride.book.pool("drop"))
    if meters > altitude - floor:
        kind: EventKind = "drops-on-roof" if floor else "drops-too-far"
        dice.tell(kind, ride.id, meters=meters, height=altitude - floor)
        return None
    dice.tell("drops", ride.id, meters=meters, height=altitude - meters)
    return altitude - meters
