"""What follows a melee: holding, breaking free, defending and getting away."""

from functools import partial

from sfcore.dice import D100, Dice, Pool
from sfcore.errors import BadInputError
from sfcore.event_kinds import EventKind
from sfcore.model.actions import Act, Attack
from sfcore.model.character import Character
from sfcore.model.conditions import Condition
from sfcore.model.fight import Fight
from sfcore.rulebook.condition_kinds import ConditionKind
from sfcore.rules.combat.arsenal import arsenal
from sfcore.rules.combat.melee import (
    melee_aim,
    melee_modifiers,
    opponents,
    plan_blows,
    punching_score,
    reach,
)
from sfcore.rules.combat.own_attacks import own_strike
from sfcore.rules.core.plan import Plan, can_still_act, objections_to_acting
from sfcore.rules.core.scene import Strike
from sfcore.rules.people.fittings import own_attacks
from sfcore.rules.people.wounds import hurt
from sfcore.rules.space.distance import party, range_between
from sfcore.rules.space.ranges import rejoining
from sfcore.rules.stage import Stage
from sfcore.rules.variants.pipeline import steps_for, worth


def holds(fight: Fight) -> dict[str, list[Character]]:
    """Whom each holder has pinned, by the holder's id."""
    held: dict[str, list[Character]] = {}
    for who in fight.characters.values():
        if conditions := who.body.conditions:  # This follows every action, and most have none.
            for each in conditions:
                if each.kind == "pinned":
                    held.setdefault(each.other, []).append(who)
    return held


def held_by(fight: Fight, holder: Character) -> list[Character]:
    return holds(fight).get(holder.id, [])


def _held(fight: Fight, action: Act) -> tuple[Character, Character]:
    holder = fight.character(action.by, "by")
    held = held_by(fight, holder)
    if not held:
        raise BadInputError(f"{holder.name} is not holding anyone", "by")
    return holder, held[0]


def _punch(dice: Dice, fight: Fight, by: Character, target: str) -> Fight:
    points = punching_score(fight.rulebook, by)
    strike = Strike("melee", "inertia", Pool(0, 10, points))
    return Stage(fight, [target]).change(
        dice, target, lambda v, b: hurt(dice, v, b, points, strike)
    )


def _squeeze(dice: Dice, fight: Fight, by: Character, target: str) -> Fight:
    """An attack of their own that holds does its damage again. Otherwise it is a punch."""
    for fitted in own_attacks(by):
        if (own := fitted.own) and own.hold:
            strike = own_strike(fitted.row, own, by.id)
            points = max(0, dice.total("damage", by.id, own.damage))
            return Stage(fight, [target]).change(
                dice, target, partial(hurt, dice, points=points, strike=strike)
            )
    return _punch(dice, fight, by, target)


def _freed(fight: Fight, who: Character) -> Fight:
    return fight.put(who._replace(body=who.body.minus("pinned")))


def _parted(fight: Fight, ident: str, kind: ConditionKind, other: str) -> Fight:
    """Without what ties them to this other. Their ties to anyone else stay."""
    who = fight.characters[ident]
    kept = tuple(c for c in who.body.conditions if (c.kind, c.other) != (kind, other))
    return fight.put(who._replace(body=who.body._replace(conditions=kept)))


def plan_squeeze(fight: Fight, action: Act) -> Plan:
    holder, held = _held(fight, action)

    def run(dice: Dice) -> Fight:
        dice.tell("squeezes", holder.id, target=held.id)
        return _squeeze(dice, fight, holder, held.id)

    return Plan(run, objections_to_acting(fight, holder))


def plan_release(fight: Fight, action: Act) -> Plan:
    holder, held = _held(fight, action)

    def run(dice: Dice) -> Fight:
        dice.tell("freed", held.id)
        return _parted(fight, held.id, "pinned", holder.id)

    return Plan(run)


def plan_break_free(fight: Fight, action: Act) -> Plan:
    who = fight.character(action.by, "by")
    pin = who.body.has("pinned")
    if pin is None:
        raise BadInputError(f"{who.name} is not pinned", "by")
    holder = fight.characters.get(pin.other)
    attack = Attack(who.id, (pin.other,), mode="wrestle")
    aim = melee_aim(fight, attack, fight.rulebook.melee_weapons["unarmed"])
    modifiers = list(melee_modifiers(aim, holder.body if holder else None))
    chance = steps_for(fight.system, fight.options).to_hit(aim, modifiers)

    def run(dice: Dice) -> Fight:
        hit = dice.lookup("break-free", who.id, D100, chance.bands)
        free = hit is not None
        kind: EventKind = "breaks-free" if free else "stays-pinned"
        dice.tell(kind, who.id, **chance.facts(hit))
        if not free:
            return fight
        if not holder or not who.skills.get("martial-arts"):
            return _freed(fight, who)
        dice.tell("floored", holder.id)
        return _punch(dice, _freed(fight, who).put(holder._replace(prone=True)), who, holder.id)

    return Plan(run, [each for each in objections_to_acting(fight, who) if each.code != "pinned"])


def loosen_holds(dice: Dice, fight: Fight) -> Fight:
    """A hold ends when the holder is down or gone, or the one held is dead or has fled."""
    for by, held in holds(fight).items():
        holder = fight.characters.get(by)
        for who in held:
            lost = who.is_dead or who.gone == "fled"
            # One that the referee gave has no holder.
            if lost or (by and not (holder and holder.fighting)):
                if not lost:
                    dice.tell("freed", who.id)
                elif holder and holder.fighting:
                    dice.tell("lets-go", by, target=who.id)
                fight = _parted(fight, who.id, "pinned", by)
    return fight


def part_melees(fight: Fight) -> Fight:
    """A melee ends when either of the two is down or gone, or neither can reach the other."""
    for who in fight.characters.values():
        if conditions := who.body.conditions:
            for each in conditions:
                # One that the referee gave has no foe.
                if each.kind == "engaged" and each.other and not _still_engaged(fight, who, each):
                    fight = _parted(fight, who.id, "engaged", each.other)
    return fight


def _still_engaged(fight: Fight, who: Character, melee: Condition) -> bool:
    foe = fight.characters.get(melee.other)
    if not (foe and can_still_act(fight, who) and can_still_act(fight, foe)):
        return False
    longest = max(reach(fight.rulebook, who), reach(fight.rulebook, foe), melee.amount)
    return (range_between(fight, who, foe) or 0) <= longest


def plan_defend(fight: Fight, action: Act) -> Plan:
    who = fight.character(action.by, "by")

    def run(dice: Dice) -> Fight:
        dice.tell("defends", who.id, modifier=worth(fight, "defending"))
        return fight.put(who._replace(body=who.body.plus("defending", fight.turn)))

    return Plan(run, objections_to_acting(fight, who))


def plan_disengage(fight: Fight, action: Act) -> Plan:
    """Each opponent gets a free blow with the first melee weapon that they can use."""
    who = fight.character(action.by, "by")

    def run(dice: Dice) -> Fight:
        dice.tell("disengages", who.id)
        after = fight
        for foe in opponents(fight, who):
            every = arsenal(after, after.characters[foe.id]).values()
            for held in (each for each in every if each.melee and not each.improvised):
                volley = plan_blows(held, Attack(foe.id, (who.id,), held.id, proposed=True))
                if not any(each.binding for each in volley.objections):
                    after = volley.run(dice)
                    break
            after = _parted(after, foe.id, "engaged", who.id)
            after = after.put(after.characters[foe.id]._replace(acted_on=foe.acted_on))
        leaver = after.characters[who.id]
        after = after.put(leaver._replace(body=leaver.body.minus("engaged")))
        return rejoining(after, [party(after, leaver)])

    return Plan(run, objections_to_acting(fight, who))
