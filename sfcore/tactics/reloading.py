"""When a turn is spent on reloading."""

from sfcore.model.character import Character
from sfcore.rules.combat.arsenal import armament
from sfcore.rules.combat.melee import reach
from sfcore.rules.people.ammunition import supply
from sfcore.tactics.battle import Battle
from sfcore.tactics.fitted import mounts_to_fire
from sfcore.tactics.settings import least_use
from sfcore.tactics.targets import Mark


def gun_to_reload(battle: Battle, who: Character, mark: Mark) -> str:
    """Their mount or their main weapon if it is empty, or any if they have no fair attack.

    The main one is the referee's last choice, or else the first. Nobody reloads in melee.
    """
    fight = battle.fight
    for mount in mounts_to_fire(fight, who) if who.body.aboard else ():
        if mount.stock and mount.stock.spare and mount.left < least_use(mount.ranged):
            return mount.id
        if mark.fair:
            return ""
    guns = who.weapons
    if mark.fair:
        chosen = who.carried(who.last_setting.weapon) if who.last_setting else None
        guns = (chosen,) if chosen else guns[:1]
    for held in guns:
        if held.spare and supply(who, held) < battle.armory.empty_below(held.id):
            return held.id if mark.meters > reach(fight.rulebook, who) else ""
    return ""


def is_content(battle: Battle, who: Character, mark: Mark) -> bool:
    """Whether they have something worth doing from where they are."""
    if mark.fair or gun_to_reload(battle, who, mark):
        return True
    fight = battle.fight
    if who.body.aboard and any(each.resting for each in mounts_to_fire(fight, who)):
        return True
    slow = battle.armory.kit(fight, who).slow
    return slow and any(armament(fight, who, each.id).resting for each in who.weapons)
