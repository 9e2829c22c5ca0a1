"""Why someone holds fire. Only Up next asks, so a forecast never pays for it."""

from sfcore.model.actions import Act, Attack
from sfcore.model.character import Character
from sfcore.rules.combat.arsenal import Armament, arsenal
from sfcore.rules.combat.attacks import plan_attack
from sfcore.rules.people.fittings import mounts_aboard
from sfcore.tactics.attack_choice import best_attack
from sfcore.tactics.battle import Battle, Proposal
from sfcore.tactics.grenades import is_safe
from sfcore.tactics.likeness import Mover, brawlers
from sfcore.tactics.reloading import can_be_fired
from sfcore.tactics.settings import least_use

# By the code of the rules' objection to the shot.
_STOPPED_BY = {
    "out-of-range": "out of range",
    "too-close": "too close",
    "out-of-arc": "out of the mount's arc",
    "plugging-in": "the cord is not in yet",
    "slow": "the weapon is not ready",
    "closed": "the doors or canopy are shut",
    "canopy": "the canopy is open",
    "driving": "busy driving",
    "manned": "another has the mount",
    "wrecked": "the mount is wrecked",
    "engaged": "in melee",
    "crowded": "in melee",
    "too-heavy": "too heavy to fire by hand",
    "shaken": "too shaken",
}


def explained(battle: Battle, proposal: Proposal) -> Proposal:
    """With its reason, if it is to hold fire."""
    if proposal.actions != (Act(proposal.who, "wait"),):
        return proposal
    return proposal._replace(why=_reason(battle, battle.fight.characters[proposal.who]))


def _reason(battle: Battle, who: Character) -> str:
    if who.id not in battle.aims:
        return "nobody to attack"
    meters, ident = battle.aims[who.id]
    foe = battle.mover(ident)
    if not battle.sees(who, foe):
        return f"{foe.name} is out of sight"
    running = ""
    if who.moving == "running" and not who.aboard:
        running = "running away" if battle.stance(who) == "flee" else "running in"
    if choice := best_attack(battle, who, foe, meters):
        return running or f"saving ammunition at {choice.option.chance}%"
    held = arsenal(battle.fight, who, improvised=False).values()
    shooting = [each for each in held if each.ranged and not each.melee]
    # Grenades are the reason only for someone who has no gun.
    guns = [each for each in shooting if each.id not in battle.fight.rulebook.grenades] or shooting
    if not guns:
        if who.kind != "creature" and mounts_aboard(battle.fight, who):
            return _STOPPED_BY["manned"]
        near = any(meters <= each.reach for each in held) and who.aboard == foe.aboard
        return f"cannot harm {foe.name}" if near else running or "out of reach"
    if loaded := [each for each in guns if each.left >= least_use(each.ranged)]:
        return _against_firing(battle, loaded[0], foe, meters)
    if not any(
        each.stock and can_be_fired(battle, who, each.stock) for each in guns if not each.fitted
    ):
        return "no ammunition"
    return "cannot reload at a run" if running else "too close to reload"


def _against_firing(battle: Battle, gun: Armament, foe: Mover, meters: int) -> str:
    fight, who = battle.fight, gun.who
    if gun.ranged and meters > max(gun.ranged.ranges):
        return _STOPPED_BY["out-of-range"]
    shot = Attack(who.id, (foe.id,), gun.id, shots=1)
    for objection in plan_attack(fight, shot).objections:
        if objection.code in _STOPPED_BY:
            return _STOPPED_BY[objection.code]
    explodes = gun.ranged and gun.ranged.grenades
    if explodes and (brawlers(fight, who, foe) or not is_safe(battle, who, foe, meters, shot)):
        return "the blast could catch a friend"
    if battle.stance(who) == "capture":
        return f"no safe way to take {foe.name} alive"
    return f"cannot harm {(fight.ride(foe) or foe).name}"
