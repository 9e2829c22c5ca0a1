"""Bringing everyone's ammunition back to what they carried (`our.resupply`)."""

from collections import Counter
from typing import NamedTuple

from sfcore.dice import Dice
from sfcore.model.actions import Ids, Restock
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.listed import full_load
from sfcore.model.sheet_fields import CARRIED
from sfcore.model.spares import keeper_of_the_next, load_name, sharing, takes_loads
from sfcore.model.vehicle import Vehicle
from sfcore.model.weapons import arm, weapon_name
from sfcore.rulebook import Rulebook
from sfcore.rules.care.company import living_in, vehicles_in
from sfcore.rules.care.spoils import counted
from sfcore.rules.care.supplies import nothing_to_do
from sfcore.rules.core.plan import Plan
from sfcore.rules.referee.recruits import usual_spares


class Refill(NamedTuple):
    """Someone as they would be after restocking, and how many `loads` of each name that takes."""

    owner: Character | Vehicle
    loads: Counter[str]

    @property
    def things(self) -> str:
        return ", ".join(counted(name, number) for name, number in self.loads.items())


def _with_spares(book: Rulebook, who: Character, weapon: str) -> tuple[Character, int]:
    """With all the spares that they have carried for it, and how many more that is."""
    fitting = sharing(book, who, weapon)
    most = min(sum(max(each.usual, each.spare) for each in fitting), CARRIED["spare"].high)
    short = max(0, max(most, usual_spares(book, weapon)) - sum(each.spare for each in fitting))
    for _ in range(short):
        keeper = keeper_of_the_next(book, who, weapon)
        who = who.carrying(keeper._replace(spare=keeper.spare + 1))
    return who, short


def _character(book: Rulebook, who: Character) -> Refill:
    loads, weapons = Counter[str](), []
    for held in who.weapons:
        row = arm(book, held.id)
        short = max(0, (held.usual if row.unit == "left" else row.ammo) - held.loaded)
        weapons.append(held._replace(loaded=held.loaded + short))
        loads[load_name(book, held.id)] += short if row.unit == "left" else min(short, 1)
    who = who._replace(weapons=tuple(weapons))
    for held in weapons:
        if takes_loads(book, held.id):
            who, short = _with_spares(book, who, held.id)
            loads[load_name(book, held.id)] += short
    return Refill(who, +loads)


def _vehicle(book: Rulebook, vehicle: Vehicle) -> Refill:
    loads, mounts = Counter[str](), []
    for old in vehicle.mounts:
        new = old._replace(
            loaded=max(old.loaded, full_load(book, old.weapon)),
            spare=max(old.spare, usual_spares(book, old.weapon)),
        )
        mounts.append(new)
        name = f"{weapon_name(book, old.weapon)} load"
        loads[name] += new.spare - old.spare + min(new.loaded - old.loaded, 1)
    return Refill(vehicle._replace(mounts=tuple(mounts)), +loads)


def refills(fight: Fight, targets: Ids = ()) -> list[Refill]:
    """Of those who are short of anything. Weapons are filled too, so no reloading need follow."""
    book = fight.rulebook
    every = [_character(book, each) for each in living_in(fight, targets)]
    every += [_vehicle(book, each) for each in vehicles_in(fight, targets) if not each.is_dead]
    return [each for each in every if each.loads]


def plan_restock(fight: Fight, action: Restock) -> Plan:
    wanted = refills(fight, action.targets)

    def run(dice: Dice) -> Fight:
        dice.tell("restocked", "", number=sum(each.loads.total() for each in wanted))
        for each in wanted:
            dice.tell("restocks", each.owner.id, things=each.things)
        return fight.put(*(each.owner for each in wanted))

    return Plan(run, nothing_to_do(wanted, "Nobody is short of ammunition."))
