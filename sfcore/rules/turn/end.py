"""The end of a turn: moves are made, fuses go off, gliders sink, and countdowns run out."""

from collections.abc import Iterable

from sfcore.dice import Dice
from sfcore.model.character import Character
from sfcore.model.conditions import any_with
from sfcore.model.fight import Fight
from sfcore.model.vehicle import Vehicle
from sfcore.rulebook.condition_kinds import WITH_TRAIT
from sfcore.rules.combat.blasts import set_off_fuse
from sfcore.rules.core.scene import Ride, Scene
from sfcore.rules.space.chases import catches_told
from sfcore.rules.squads.morale import end_squad_turn, unsettled
from sfcore.rules.stage import Stage
from sfcore.rules.turn.timers import counted_down, deadlines, expired
from sfcore.rules.vehicles.coasting import coasted
from sfcore.rules.vehicles.control import is_driven
from sfcore.rules.vehicles.crashes import crash_from_air
from sfcore.rules.vehicles.flying import safely_down
from sfcore.rules.vehicles.gliding import glide, shed_parawings


def next_deadline(fight: Fight, people: Iterable[Character]) -> int | None:
    """The first turn whose end does anything, to these people or to the rest of the fight."""
    if unsettled(fight) or any(_adrift(fight, each) for each in fight.vehicles.values()):
        return fight.turn
    conditions = (c for each in fight.vehicles.values() for c in each.conditions)
    turns = [each.until for each in conditions if each.until is not None]
    turns += [each.until for each in fight.hazards.values()]
    turns += [turn for who in people for turn in deadlines(fight, who)]
    return min(turns, default=None)


def _gliding(fight: Fight, vehicle: Vehicle) -> bool:
    return fight.type_of(vehicle).kind == "glider" and vehicle.craft.under_way


def _adrift(fight: Fight, vehicle: Vehicle) -> bool:
    """Whether it moves as the turn ends, if nobody has moved it."""
    return _gliding(fight, vehicle) or vehicle.craft.has("going-down") is not None


def end_turn(dice: Dice, fight: Fight) -> Fight:
    fight = coasted(dice, fight)
    if fight.squads:
        fight = end_squad_turn(dice, fight)
    for hazard in [each for each in fight.hazards.values() if each.until <= fight.turn]:
        fight = fight._replace(hazards={k: v for k, v in fight.hazards.items() if k != hazard.id})
        if hazard.kind == "smoke":
            dice.tell("smoke-clears", "")
            continue
        fight = set_off_fuse(dice, fight, hazard)
    for vehicle in list(fight.vehicles.values()):
        flown = vehicle.craft.moved is not None and is_driven(fight, vehicle)
        if vehicle.craft.conditions or (not flown and _gliding(fight, vehicle)):
            stage = Stage(fight, [vehicle.id])
            # A wearer who was dropped while bailing out falls, and does not glide first.
            scene = _end_vehicle(dice, stage.rides[vehicle.id], stage.settle(dice, stage.scene))
            fight = stage.commit(stage.settle(dice, scene))
    fight = catches_told(dice, shed_parawings(fight))
    timed = [who for who in fight.characters.values() if who.body.conditions or dice.listens]
    people = [(who, counted_down(dice, fight, who)) for who in timed]
    return fight.put(*[after for who, after in people if after is not who])


def _end_vehicle(dice: Dice, ride: Ride, scene: Scene) -> Scene:
    fight, craft = ride.fight, scene.crafts[ride.place]
    if ride.type.kind == "glider" and craft.under_way and craft.moved is None:
        scene = glide(dice, ride, scene, "", ())
    craft = safely_down(dice, ride.id, scene.crafts[ride.place])
    scene = scene.with_craft(ride, craft)
    if any_with(expired(fight, craft.conditions), "ends-in-crash") and ride.type.kind != "ground":
        dice.tell("out-of-time", ride.id)
        scene = crash_from_air(dice, ride, scene)
    craft = scene.crafts[ride.place]
    for condition in expired(fight, craft.conditions):
        craft = craft.minus(condition.kind)
        if condition.kind == "reversing":
            craft = craft._replace(speed=0)
        elif condition.kind == "stalled" and not (craft.has("wrecked") or craft.has("overturned")):
            dice.tell("restarts", ride.id)
            craft = craft._replace(crashed=False)
        elif condition.kind not in WITH_TRAIT["ends-quietly"]:
            dice.tell("wears-off", ride.id, what=ride.book.conditions[condition.kind].name)
    return scene.with_craft(ride, craft)
