"""The cover that a character has taken, which counts in every shot at them (`our.cover-lasts`)."""

from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.rules.core.scene import Aim, Target, Victim
from sfcore.rules.space.sight import ground_decides


def against(aim: Aim, target: Target) -> Aim:
    """The aim with the target's own cover, unless the attack names cover for this one shot."""
    if not isinstance(target, Victim) or not (who := target.character).cover:
        return aim
    attack = aim.attack
    if attack.cover or who.aboard or ground_decides(aim.fight, who):
        return aim
    if who.cover == "soft":
        attack = attack._replace(obscured=attack.obscured or who.cover_thickness)
    elif attack.hidden is None and who.cover_percent:
        attack = attack._replace(hidden=who.cover_percent)
    return aim._replace(attack=attack._replace(cover=who.cover))


def left_to_the_ground(fight: Fight) -> list[Character]:
    """Those whose cover no longer counts, as they are without it, so that nothing shows it."""
    covered = (each for each in fight.characters.values() if each.cover)
    return [each.out_of_cover() for each in covered if ground_decides(fight, each)]
