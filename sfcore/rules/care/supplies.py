"""Reloading everyone, and recharging (`our.resupply`)."""

from collections.abc import Iterator
from typing import NamedTuple

from sfcore.dice import Dice
from sfcore.model.actions import Act, Edit, Ids, Recharge, ReloadAll
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.listed import full_load
from sfcore.model.sheets import read
from sfcore.model.spares import clip_for, spares_for, takes_loads
from sfcore.model.vehicle import Vehicle
from sfcore.model.weapons import arm, weapon_name
from sfcore.rulebook import Rulebook
from sfcore.rules.care.company import living_in, people_in, vehicles_in
from sfcore.rules.core.plan import Objections, Plan
from sfcore.rules.people.ammunition import plan_reload
from sfcore.rules.referee.editing import plan_edit


class Load(NamedTuple):
    """A weapon that is not full, and has a spare. One on a vehicle has its `mount`'s place."""

    owner: Character | Vehicle
    weapon: str
    loaded: int
    full: int
    mount: int = 0


class Shortage(NamedTuple):
    """A field of someone's sheet, and how far it is below `full`."""

    owner: Character | Vehicle
    field: str
    full: int
    short: int


def nothing_to_do(wanted: object, text: str) -> Objections:
    objections = Objections()
    if not wanted:
        objections.forbid("needless", text, "our.resupply")
    return objections


def _own_loads(book: Rulebook, who: Character) -> Iterator[Load]:
    """The emptiest come first, since there may not be a clip for each."""
    left = {clip_for(book, each.id): spares_for(book, who, each.id) for each in who.weapons}
    loads = (
        Load(who, each.id, each.loaded, arm(book, each.id).ammo)
        for each in who.weapons
        if not each.on_pack and takes_loads(book, each.id)
    )
    for load in sorted(loads, key=lambda each: each.loaded / each.full):
        if left[clip := clip_for(book, load.weapon)]:
            left[clip] -= 1
            yield load


def loads_to_change(fight: Fight, action: ReloadAll) -> list[Load]:
    book = fight.rulebook
    loads = [each for who in living_in(fight, action.targets) for each in _own_loads(book, who)]
    loads += [
        Load(vehicle, each.weapon, each.loaded, full_load(book, each.weapon), place)
        for vehicle in vehicles_in(fight, action.targets)
        for place, each in enumerate(vehicle.mounts)
        if each.spare
    ]
    return [each for each in loads if each.loaded * (1 if action.top_up else 2) < each.full]


def run_dry(fight: Fight) -> list[Load]:
    """Those of the players' weapons that could be reloaded, and cannot be used until they are."""
    book, low = fight.rulebook, loads_to_change(fight, ReloadAll())
    return [each for each in low if each.loaded < max(1, arm(book, each.weapon).use)]


def _mount_reloaded(dice: Dice, fight: Fight, load: Load) -> Fight:
    vehicle, book = fight.vehicles[load.owner.id], fight.rulebook
    mounts, unit = [*vehicle.mounts], arm(book, load.weapon).unit
    spare = mounts[load.mount].spare - 1
    mounts[load.mount] = mounts[load.mount]._replace(loaded=load.full, spare=spare)
    name = weapon_name(book, load.weapon).lower()
    dice.tell("reloads", vehicle.id, weapon=name, loaded=load.full, unit=unit, spare=spare)
    if load.loaded:
        dice.tell("discards", vehicle.id, cost=load.loaded, unit=unit)
    return fight.put(vehicle._replace(mounts=tuple(mounts)))


def plan_reload_all(fight: Fight, action: ReloadAll) -> Plan:
    loads = loads_to_change(fight, action)

    def run(dice: Dice) -> Fight:
        after = fight
        if loads:
            dice.tell("all-reload", "", number=len(loads))
        for each in loads:
            if isinstance(each.owner, Vehicle):
                after = _mount_reloaded(dice, after, each)
            else:
                # There is no hurry, and a friend does it for anyone who cannot.
                after = plan_reload(after, Act(each.owner.id, "reload", item=each.weapon)).run(dice)
        return after

    return Plan(run, nothing_to_do(loads, "No weapon with a spare load needs it."))


def _short_of(owner: Character | Vehicle, usual: dict[str, int]) -> list[Shortage]:
    every = (Shortage(owner, name, full, full - read(owner, name)) for name, full in usual.items())
    return [each for each in every if each.short > 0]


def run_down(fight: Fight, targets: Ids = ()) -> list[Shortage]:
    """The packs and tanks that are not full."""
    found = []
    for who in people_in(fight, targets):
        if who.power:
            found += _short_of(who, {"seu": fight.rulebook.power[who.power].seu})
    for vehicle in vehicles_in(fight, targets):
        if not vehicle.is_dead:
            found += _short_of(vehicle, {"fuel": fight.type_of(vehicle).fuel})
    return found


def recharging_cost(fight: Fight, shortages: list[Shortage]) -> int:
    seu = sum(each.short for each in shortages if each.field == "seu")
    return seu * fight.rulebook.figure("recharge")


def plan_recharge(fight: Fight, action: Recharge) -> Plan:
    shortages = run_down(fight, action.targets)

    def run(dice: Dice) -> Fight:
        dice.tell("recharged", "", cost=recharging_cost(fight, shortages))
        after = fight
        for each in shortages:
            after = plan_edit(after, Edit((each.owner.id,), {each.field: each.full})).run(dice)
        return after

    return Plan(run, nothing_to_do(shortages, "Every pack and tank is full."))
