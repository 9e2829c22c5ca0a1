"""Getting in and out of vehicles, taking the controls, and fighting a fire."""

from collections.abc import Iterable

from sfcore.dice import Dice
from sfcore.errors import BadInputError
from sfcore.model.actions import Act
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.vehicle import Vehicle
from sfcore.rules.core.plan import Objections, Plan, objections_to_acting
from sfcore.rules.people.abilities import check_score
from sfcore.rules.stage import Stage
from sfcore.rules.vehicles.crashes import leave, parawing_works


def _inside(fight: Fight, action: Act) -> tuple[Character, Vehicle]:
    who = fight.character(action.by, "by")
    vehicle = fight.ride(who)
    if vehicle is None:
        raise BadInputError(f"{who.name} is not aboard anything", "by")
    return who, vehicle


def seated(fight: Fight, who: Character, vehicle: Vehicle) -> Fight:
    """Whoever gets into a vehicle that nobody is driving takes the controls."""
    driven = any(each.id == vehicle.driver for each in fight.occupants(vehicle))
    vehicle = vehicle if driven else vehicle._replace(driver=who.id)
    who = who.out_of_cover()
    return fight.put(who._replace(body=who.body._replace(aboard=vehicle.id), at=None), vehicle)


def best_drivers_first(people: Iterable[Character]) -> list[Character]:
    """Those who could drive come first, by Technician skill and then RS (`our.setting-out`)."""

    def merit(who: Character) -> tuple[bool, bool, int, int]:
        skill = who.skills.get("technician", 0)
        return could_drive(who), not who.is_dead, skill, who.scores["rs"]

    return sorted(people, key=merit, reverse=True)


def could_drive(who: Character) -> bool:
    return who.fighting and who.kind != "creature"


def free_seats(fight: Fight, vehicle: Vehicle) -> int:
    return max(0, fight.type_of(vehicle).seats - len(fight.occupants(vehicle)))


def plan_board(fight: Fight, action: Act) -> Plan:
    who, vehicle = fight.character(action.by, "by"), fight.vehicle(action.target, "target")
    objections = objections_to_acting(fight, who)
    if who.body.aboard == vehicle.id:
        raise BadInputError(f"{who.name} is already aboard {vehicle.name}", "target")
    for each in filter(None, (vehicle, fight.ride(who))):
        if each.craft.under_way:
            objections.forbid("moving", f"{each.name} has not stopped.", "our.boarding")
    if not free_seats(fight, vehicle):
        objections.forbid("full", f"{vehicle.name} has no free seat.", "veh.data")

    def run(dice: Dice) -> Fight:
        dice.tell("boards", who.id, target=vehicle.id)
        return seated(fight, who, vehicle)

    return Plan(run, objections)


def plan_leave(fight: Fight, action: Act) -> Plan:
    who, vehicle = _inside(fight, action)
    stage = Stage(fight, [who.id])
    # Getting out is movement, which the surprised may do and the helpless can be carried to.
    objections = objections_to_acting(fight, who) if vehicle.craft.under_way else Objections()
    if vehicle.craft.under_way and not parawing_works(stage.victims[who.id], vehicle.craft):
        text = f"{vehicle.name} has not stopped, so getting out is a jump."
        objections.remind("jump", text, "fall.from-vehicle")

    def run(dice: Dice) -> Fight:
        return stage.play(dice, lambda s: leave(dice, stage.victims[who.id], s, vehicle.craft))

    return Plan(run, [each for each in objections if each.code != "surprised"])


def plan_take_over(fight: Fight, action: Act) -> Plan:
    who, vehicle = _inside(fight, action)

    def run(dice: Dice) -> Fight:
        score = check_score(fight.rulebook, who, who.body, "rs")
        if vehicle.craft.speed and not dice.check("take-over", who.id, score):
            dice.tell("take-over-fails", who.id, target=vehicle.id)
            return fight
        dice.tell("takes-over", who.id, target=vehicle.id)
        return fight.put(vehicle._replace(driver=who.id))

    return Plan(run, objections_to_acting(fight, who))


def plan_fight_fire(fight: Fight, action: Act) -> Plan:
    who = fight.character(action.by, "by")
    vehicle = fight.vehicle(action.target or who.body.aboard, "target")
    craft, objections = vehicle.craft, objections_to_acting(fight, who)
    in_the_air = fight.type_of(vehicle).kind != "ground" and craft.under_way
    hindrances = {
        "is not burning": not craft.burning,
        "is past saving": craft.has("wrecked"),
        "is in the air": in_the_air,
        "is moving": craft.speed and who.body.aboard != vehicle.id,
    }
    for hindrance, applies in hindrances.items():
        if applies:
            objections.forbid("fire", f"{vehicle.name} {hindrance}.", "veh.fight-fire")

    def run(dice: Dice) -> Fight:
        if not dice.check("fight-fire", who.id, check_score(fight.rulebook, who, who.body, "dex")):
            dice.tell("fire-stays", who.id, target=vehicle.id)
            return fight
        dice.tell("fire-out", who.id, target=vehicle.id)
        return fight.put(vehicle._replace(craft=craft.minus("burning")))

    return Plan(run, objections)
