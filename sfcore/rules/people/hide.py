"""Immunity and half damage, by kind of harm (`creature.hide`)."""

from collections.abc import Sequence

from sfcore.dice import Dice
from sfcore.rulebook.rows import Weapon
from sfcore.rules.core.scene import Strike, Victim
from sfcore.rules.people.fittings import own_attack_of

# The kinds of harm that go with what a screen or a suit would take it for.
_ENERGIES = {"albedo": "laser", "sonic": "sonic", "gauss": "electric"}


def harms_of(strike: Strike) -> list[str]:
    """It may be of several kinds, as a sonic sword is, or of none, as a crash is."""
    kinds, arm, grenade = [], strike.arm, strike.grenade
    if strike.source == "melee":
        kinds.append("melee")
    if strike.sleep == "stun":
        kinds.append("stun")
    if own := own_attack_of(arm):
        return [*kinds, own.harm] if own.harm else kinds
    if strike.defense in _ENERGIES:
        kinds.append(_ENERGIES[strike.defense])
    if strike.burns:
        kinds.append("fire")
    elif grenade and grenade.gas:
        kinds.append("gas")
    elif strike.source == "blast" and strike.pool.number:
        kinds.append("blast")
    elif strike.needles:
        kinds.append("needler")
    elif isinstance(arm, Weapon) and arm.gunfire and arm.skill in {"projectile", "gyrojet"}:
        kinds.append("projectile")
    return kinds


def declared_harms(defense: str, *, burns: bool) -> list[str]:
    """Of damage that the referee simply declares, for which only so much is known."""
    kinds = [_ENERGIES[defense]] if defense in _ENERGIES else []
    return [*kinds, "fire"] if burns else kinds


def _is_immune(dice: Dice, victim: Victim, harms: Sequence[str]) -> bool:
    if kind := next((each for each in harms if each in victim.character.immune), ""):
        dice.tell("immune", victim.id, harm=kind)
    return bool(kind)


def is_immune_to(victim: Victim, strike: Strike) -> bool:
    immune = victim.character.immune
    return bool(immune) and any(each in immune for each in harms_of(strike))


def shrugs_off(dice: Dice, victim: Victim, strike: Strike) -> bool:
    """Whether they are immune to it, so that none of its effects need be rolled."""
    return bool(victim.character.immune) and _is_immune(dice, victim, harms_of(strike))


def through_hide(dice: Dice, victim: Victim, points: int, harms: Sequence[str]) -> int:
    """The points that go on to any screen or suit. They are halved once, whatever their kinds."""
    if not points or _is_immune(dice, victim, harms):
        return 0
    if kind := next((each for each in harms if each in victim.character.half), ""):
        dice.tell("halved", victim.id, harm=kind, points=points // 2, was=points)
        return points // 2
    return points
