"""Melee, martial arts and wrestling."""

from collections.abc import Iterator
from functools import partial

from sfcore.dice import Dice, Pool, band_at
from sfcore.errors import BadInputError, within
from sfcore.model.action_limits import MOST_SHOTS
from sfcore.model.actions import Attack
from sfcore.model.character import SIZES, Body, Character
from sfcore.model.events import Modifier
from sfcore.model.fields import so_many
from sfcore.model.fight import Fight
from sfcore.rulebook import Rulebook
from sfcore.rulebook.rows import MeleeWeapon
from sfcore.rules.combat.arsenal import AT_HAND, Armament, Mode
from sfcore.rules.combat.ground_cover import obstructions
from sfcore.rules.combat.modifiers import attacker_state
from sfcore.rules.combat.own_attacks import own_strike
from sfcore.rules.combat.volley import Shot, Volley
from sfcore.rules.core.plan import (
    Objections,
    check_alive,
    check_not_acted,
    having_attacked,
    objections_to_acting,
)
from sfcore.rules.core.scene import Aim, Hit, Scene, Strike, Target, Victim
from sfcore.rules.people.ammunition import check_supply, spend, spend_fitted
from sfcore.rules.people.fittings import own_attack_of
from sfcore.rules.people.limbs import check_arms
from sfcore.rules.people.to_hit import modifier
from sfcore.rules.space.distance import position, range_between
from sfcore.rules.space.ranges import closing_in
from sfcore.rules.stage import Stage


class Blow(Shot):
    def hit(self, dice: Dice, scene: Scene, hit: Hit) -> Scene:
        if self.aim.arm.use:
            scene = scene._replace(paid_hits=scene.paid_hits + 1)
        return super().hit(dice, scene, hit)


class Grab(Shot):
    def hit(self, dice: Dice, scene: Scene, hit: Hit) -> Scene:
        del hit
        victim = self.stage.victims[self.targets[0].id]
        dice.tell("pinned", victim.id, by=self.by)
        return scene.with_body(victim, scene.bodies[victim.place].plus("pinned", other=self.by))


def punching_score(book: Rulebook, who: Character) -> int:
    return who.printed.get("ps", band_at(book.punch.bands, who.scores["str"]).outcome.value)


def reach(book: Rulebook, who: Character) -> int:
    return who.reach or book.figure("reach")


def blow_of(book: Rulebook, who: Character, weapon: MeleeWeapon, mode: str) -> Strike:
    if own := own_attack_of(weapon):
        return own_strike(weapon, own, who.id)
    if mode == "stun":
        return Strike("melee", weapon.defense, sleep="stun", arm=weapon)
    if weapon.id == "unarmed" and who.blow != Pool(0):
        return Strike("melee", weapon.defense, who.blow, venom=who.venom, arm=weapon)
    punch = punching_score(book, who) if weapon.punch else 0
    if weapon.id == "unarmed":
        punch += who.skills.get("martial-arts", 0)
    pool = weapon.damage._replace(bonus=weapon.damage.bonus + punch)
    return Strike("melee", weapon.defense, pool, shock=weapon.shock, arm=weapon, punch=punch)


def melee_aim(fight: Fight, attack: Attack, weapon: MeleeWeapon) -> Aim:
    skill = "martial-arts" if weapon.id == "unarmed" else "melee"
    return Aim(fight, attack, fight.characters[attack.by], weapon, skill)


def melee_modifiers(aim: Aim, target: Body | None) -> Iterator[Modifier]:
    book, body, weapon = aim.fight.rulebook, aim.attacker.body, aim.arm
    if isinstance(weapon, MeleeWeapon) and weapon.to_hit:
        source = f"melee_weapons.{weapon.id}"
        yield Modifier(weapon.name, weapon.to_hit, weapon.rule, source, weapon.tag_of("to_hit"))
    applies = {
        "behind": aim.attack.from_behind or (target and not target.active),
        "rage": body.has("raging"),
        "attacker-encumbered": body.has("encumbered"),
        "target-encumbered": target and target.has("encumbered"),
        "defending": target and target.active and target.has("defending"),
    }
    yield from (modifier(book, name) for name, holds in applies.items() if holds)
    yield from attacker_state(aim)


def plan_blows(held: Armament, attack: Attack) -> Volley:
    fight, weapon, modes, mode = held.fight, held.melee, held.blows, attack.mode or "melee"
    assert weapon is not None
    if mode not in modes:
        has = " or ".join(modes)
        raise BadInputError(f"{weapon.name.lower()} is used for {has}, not {mode}", "mode")
    number = len(attack.targets) if attack.shots is None else attack.shots
    within(number, len(attack.targets), MOST_SHOTS, "shots")
    stage = Stage(fight, attack.targets, "targets")
    if mode == "wrestle" and attack.targets[0] not in stage.victims:
        raise BadInputError("only a character can be wrestled", "targets")
    aim = melee_aim(fight, attack, weapon)
    if held.fitted:
        aim = aim._replace(attacker=held.attacker)
    strike = stage.steps.strike(fight.rulebook, blow_of(fight.rulebook, aim.attacker, weapon, mode))

    def blow(target: Target) -> Shot:
        def modifiers(scene: Scene) -> list[Modifier]:
            body = scene.bodies[target.place] if isinstance(target, Victim) else None
            return list(melee_modifiers(aim, body))

        grabs = mode == "wrestle" and isinstance(target, Victim)
        shot = (Grab if grabs else Blow)(stage, aim, strike, (target,), modifiers)
        if weapon.id == "unarmed" and aim.attacker.kind != "person":
            shot.weapon = "Natural weapons" if aim.attacker.kind == "creature" else "Limbs"
        return shot

    blows = [blow(stage.target(each)) for each in attack.targets]
    shots = tuple(blows[min(n, len(blows) - 1)] for n in range(number))
    objections = _objections(held, aim, modes[mode], strike, number)
    return Volley(stage, shots, objections, partial(_commit, shots[0], held, number))


def _objections(held: Armament, aim: Aim, mode: Mode, strike: Strike, number: int) -> Objections:
    fight, attack, who = aim.fight, aim.attack, aim.attacker
    book, wrestling = fight.rulebook, attack.mode == "wrestle"
    objections = objections_to_acting(fight, who)
    check_arms(book, who, aim.arm, objections)
    if held.fitted:
        check_supply(fight, who, held.id, mode.cost * number, objections)
    elif held.id not in AT_HAND:
        check_supply(fight, who, held.id, mode.cost, objections)
    if number > mode.rate:
        objections.forbid("rate", f"{who.name} gets {mode.rate} of these a turn.", "melee.attacks")
    if attack.range is not None and attack.range > held.reach:
        objections.forbid("reach", f"{who.name} reaches {held.reach} m.", "melee.hit")
    check_not_acted(fight, who, objections)
    for target in map(fight.piece, attack.targets):
        check_alive(target, objections)
        objections.extend(obstructions(aim, target.id))
        meters = range_between(fight, who, target) if attack.range is None else None
        if meters is not None and meters > held.reach:
            text = f"{target.name} was {meters} m away, so {who.name} must close in first."
            objections.remind("far", text, "melee.hit")
        if not isinstance(target, Character):
            if not strike.structure or target.id in fight.vehicles:
                objections.remind("immune", f"Blows do not harm {target.name}.", "our.harmless")
            continue
        if wrestling and SIZES.index(target.size) > SIZES.index(who.size):
            objections.forbid("too-big", f"{target.name} is too big to wrestle.", "melee.wrestling")
        crowd = [each for each in opponents(fight, target) if each.id != who.id]
        if len(crowd) >= book.figure("melee-crowd") and target.size == "medium":
            text = f"{target.name} already has {so_many(len(crowd), 'attackers')}."
            objections.remind("crowded", text, "melee.other")
    return objections


def opponents(fight: Fight, who: Character) -> list[Character]:
    """Those still up who are in melee with this character."""
    engaged = (fight.characters.get(c.other) for c in who.body.conditions if c.kind == "engaged")
    return [each for each in engaged if each and each.fighting]


def _long_reach(fight: Fight, who: Character, target: Character, held: Armament) -> int:
    """How far apart the blow leaves them, if that is beyond the usual reach, or else 0.

    On the map a referee may strike without bringing the tokens together.
    """
    on_the_map = position(fight, who) and position(fight, target)
    meters = max(held.reach, (on_the_map and range_between(fight, who, target)) or 0)
    return meters if meters > reach(fight.rulebook, who) else 0


def _commit(first: Shot, held: Armament, blows: int, dice: Dice, scene: Scene) -> Fight:
    aim = first.aim
    fight, attack = first.stage.commit(scene), aim.attack
    if held.fitted:
        # An attack of one's own is used up by a miss too.
        fight = spend_fitted(dice, fight, attack.by, held.fitted, aim.arm.use * blows, blows)
    book, who = fight.rulebook, fight.characters[attack.by]
    weapons, body = spend(dice, fight, who, attack.weapon, aim.arm.use * scene.paid_hits, 1)
    until = fight.turn + book.conditions["engaged"].turns
    if body.has("raging"):
        body = body.plus("raging", fight.turn + book.conditions["raging"].turns)
    for target in map(fight.characters.get, attack.targets):
        if target and target.body.active:
            apart = _long_reach(fight, who, target, held)
            body = body.plus("engaged", until, apart, target.id)
            fight = fight.put(
                target._replace(body=target.body.plus("engaged", until, apart, who.id))
            )
        if target and who.cover and (range_between(fight, who, target) or 0) > reach(book, who):
            who = who.out_of_cover()
        if target:
            fight = closing_in(fight, who, target, held.reach)
    return having_attacked(fight, who, attack, weapons, body)
