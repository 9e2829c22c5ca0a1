"""The things other than attacks that a character can spend a turn on."""

from collections.abc import Callable
from typing import NamedTuple

from sfcore.dice import Dice
from sfcore.errors import BadInputError, one_of
from sfcore.model.actions import Act, GroupAct
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.sheets import edited
from sfcore.model.spares import spares_for, takes_loads
from sfcore.model.weapons import arm
from sfcore.rules.activities import races
from sfcore.rules.combat import wrestling
from sfcore.rules.combat.in_turn import in_turn
from sfcore.rules.combat.melee import opponents
from sfcore.rules.core.plan import Plan, having_acted, objections_to_acting
from sfcore.rules.people import ammunition
from sfcore.rules.people.abilities import has_trait
from sfcore.rules.people.defenses import screen_is_on
from sfcore.rules.people.fittings import capacity, mounts_aboard
from sfcore.rules.vehicles import boarding


class Deed(NamedTuple):
    """`applies` says when it is worth offering. A `free` deed does not use up the turn."""

    plan: Callable[[Fight, Act], Plan]
    applies: Callable[[Fight, Character], object]
    free: bool = False


def _plan_wait(fight: Fight, action: Act) -> Plan:
    def run(dice: Dice) -> Fight:
        dice.tell("waits", action.by)
        return fight

    return Plan(run)


def _plan_change_screen(fight: Fight, action: Act) -> Plan:
    who, book = fight.character(action.by, "by"), fight.rulebook
    try:
        changed = edited(book, who, {"screen": action.item, "screen_on": True})
    except BadInputError as error:
        raise error.at("item") from None

    def run(dice: Dice) -> Fight:
        turns = book.conditions["changing-screen"].turns
        dice.tell("changes-screen", who.id, turns=turns)
        body = who.body.plus("changing-screen", fight.turn + turns - 1)
        return fight.put(changed._replace(body=body))

    return Plan(run, objections_to_acting(fight, who))


def _plan_spot_holo(fight: Fight, action: Act) -> Plan:
    def run(dice: Dice) -> Fight:
        fooled = dice.check("holo-screen", action.by, fight.rulebook.figure("holo-screen"))
        dice.tell("fooled" if fooled else "sees-through", action.by)
        return fight

    return Plan(run)


def _someone_disguised(fight: Fight, who: Character) -> bool:
    others = (each for each in fight.characters.values() if each.id != who.id)
    return any(each.screen == "holo-screen" and screen_is_on(each) for each in others)


def reloadable(fight: Fight, who: Character) -> list[str]:
    """What is not full, with the emptiest first. Those that have no spare load are last."""
    book = fight.rulebook
    every = [(m.stock, capacity(book, m), m.stock.spare) for m in mounts_aboard(fight, who)]
    every += [
        (each, arm(book, each.id).ammo, spares_for(book, who, each.id))
        for each in who.weapons
        if takes_loads(book, each.id)
    ]
    needs = {
        held.id: (not spares, ammunition.supply(who, held) / full)
        for held, full, spares in every
        if held.loaded < full
    }
    return sorted(needs, key=needs.__getitem__)


def pluggable(fight: Fight, who: Character) -> list[str]:
    return [each.id for each in who.weapons if who.power and arm(fight.rulebook, each.id).pack]


def _gift(trait: str) -> Callable[[Fight, Character], bool]:
    return lambda fight, who: has_trait(fight.rulebook, who, trait)


def _passenger(fight: Fight, who: Character) -> bool:
    vehicle = fight.ride(who)
    return vehicle is not None and vehicle.driver != who.id


def _near_fire(fight: Fight, _: Character) -> bool:
    return any(each.craft.burning for each in fight.vehicles.values())


DEEDS = {
    "break-free": Deed(wrestling.plan_break_free, lambda _, who: who.body.has("pinned")),
    "squeeze": Deed(wrestling.plan_squeeze, wrestling.held_by),
    "release": Deed(wrestling.plan_release, wrestling.held_by, free=True),
    "reload": Deed(ammunition.plan_reload, reloadable),
    "plug": Deed(ammunition.plan_plug, pluggable),
    "take-over": Deed(boarding.plan_take_over, _passenger),
    "leave": Deed(boarding.plan_leave, lambda _, who: who.body.aboard, free=True),
    "board": Deed(
        boarding.plan_board, lambda f, who: f.vehicles and not who.body.aboard, free=True
    ),
    "fight-fire": Deed(boarding.plan_fight_fire, _near_fire),
    "defend": Deed(wrestling.plan_defend, lambda _, who: not who.body.aboard),
    "disengage": Deed(wrestling.plan_disengage, opponents, free=True),
    "rage": Deed(races.plan_rage, _gift("rage"), free=True),
    "glide": Deed(races.plan_glide, _gift("glide"), free=True),
    "grow-limb": Deed(races.plan_limb, _gift("elastic"), free=True),
    "absorb-limb": Deed(races.plan_limb, _gift("elastic"), free=True),
    "change-screen": Deed(_plan_change_screen, lambda _, who: who.power),
    "spot-holo": Deed(_plan_spot_holo, _someone_disguised, free=True),
    "wait": Deed(_plan_wait, lambda _, __: True),
}


def plan_act(fight: Fight, action: Act) -> Plan:
    fight.character(action.by, "by")
    deed = DEEDS[one_of(action.deed, DEEDS, "deed")]
    plan = deed.plan(fight, action)
    if deed.free:
        return plan
    return Plan(lambda dice: having_acted(plan.run(dice), action.by), plan.objections)


def plan_group_act(fight: Fight, action: GroupAct) -> Plan:
    return in_turn(fight, action.acts, plan_act, "left-out")
