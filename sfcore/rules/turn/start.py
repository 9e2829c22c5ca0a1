"""The start of a turn: fire and poison bite, and damaged or driverless vehicles act up."""

from sfcore.dice import Dice
from sfcore.model.character import Body, Character
from sfcore.model.fight import Fight
from sfcore.model.vehicle import Vehicle
from sfcore.rules.core.scene import Ride, Scene, Victim
from sfcore.rules.people.hide import through_hide
from sfcore.rules.people.wounds import beyond_harm, lose
from sfcore.rules.stage import Stage
from sfcore.rules.vehicles.control import (
    driver_score,
    has_given_up,
    is_driven,
    is_runaway,
    run_away,
)
from sfcore.rules.vehicles.flying import safely_down
from sfcore.rules.vehicles.speed import speed_limits


def eventful(fight: Fight) -> bool:
    """Whether starting this turn does anything."""
    if fight.vehicles and any(_unruly(fight, each) for each in fight.vehicles.values()):
        return True
    burning = {k for k, v in fight.vehicles.items() if v.craft.conditions and v.craft.burning}
    people = [c for c in fight.characters.values() if c.body.conditions or c.body.aboard in burning]
    return any(_suffering(fight, each) for each in people)


def start_turn(dice: Dice, fight: Fight) -> Fight:
    burning = [each for each in fight.vehicles.values() if each.craft.burning]
    for who in [occupant.id for each in burning for occupant in fight.occupants(each)]:
        fight = Stage(fight, [who]).change(dice, who, lambda v, body: _burn(dice, v, body, 1))
    for character in list(fight.characters.values()):
        if character.body.has("alight") or character.body.has("poisoned"):
            stage = Stage(fight, [character.id])
            fight = stage.change(dice, character.id, lambda v, body: _fester(dice, v, body))
    for vehicle in list(fight.vehicles.values()):
        if _unruly(fight, vehicle):
            stage = Stage(fight, [vehicle.id])
            scene = _forced_move(dice, stage.rides[vehicle.id], stage.scene)
            fight = stage.commit(stage.settle(dice, scene))
    return fight


def _suffering(fight: Fight, who: Character) -> bool:
    body, vehicle = who.body, fight.ride(who)
    if body.has("poisoned") and body.stamina > 0:
        return True
    if body.has("alight") or (vehicle and vehicle.craft.burning):
        return not beyond_harm(Stage(fight, [who.id]).victims[who.id], body)
    return False


def _unruly(fight: Fight, vehicle: Vehicle) -> bool:
    """Whether it is going faster than it now can, or has nobody at the controls."""
    craft = vehicle.craft
    if not craft.under_way or craft.has("going-down") or vehicle.gone:
        return False
    if fight.type_of(vehicle).kind == "glider":
        return False
    return is_runaway(fight, vehicle) or craft.speed > _fastest(fight, vehicle)


def _fastest(fight: Fight, vehicle: Vehicle) -> int:
    slowest, fastest = speed_limits(fight, vehicle)
    return slowest if has_given_up(fight, vehicle) and is_driven(fight, vehicle) else fastest


def _burn(dice: Dice, victim: Victim, body: Body, divisor: int) -> Body:
    if beyond_harm(victim, body) or "fire" in victim.character.immune:
        return body
    points = dice.total("fire", victim.id, victim.book.pool("fire")) // divisor
    return lose(dice, victim, body, through_hide(dice, victim, points, ["fire"]), "burnt")


def _fester(dice: Dice, victim: Victim, body: Body) -> Body:
    if alight := body.has("alight"):
        # The amount marks a passed save, which halves the later dice too.
        body = _burn(dice, victim, body, 2 if alight.amount else 1)
    if (poisoned := body.has("poisoned")) and body.stamina > 0:
        body = lose(dice, victim, body, poisoned.amount, "poison")
    return body


def _forced_move(dice: Dice, ride: Ride, scene: Scene) -> Scene:
    craft = scene.crafts[ride.place]
    fastest = _fastest(ride.fight, ride.vehicle)
    if craft.speed > fastest:
        dice.tell("forced-to-slow" if fastest else "stops", ride.id, speed=fastest)
        craft = craft.at_speed(fastest)
    if craft.under_way and driver_score(ride, scene) is None:
        return run_away(dice, ride, scene.with_craft(ride, craft))
    return scene.with_craft(ride, safely_down(dice, ride.id, craft))
