"""When a turn is spent on reloading."""

from sfcore.model.character import Character
from sfcore.rules.combat.melee import reach
from sfcore.rules.people.ammunition import supply
from sfcore.tactics.battle import Battle
from sfcore.tactics.fitted import mounts_to_fire
from sfcore.tactics.settings import least_use


def gun_to_reload(battle: Battle, who: Character, meters: int, *, fair: bool) -> str:
    """Their mount or their main weapon if it is empty, or any if they have no fair attack.

    The main one is the referee's last choice, or else the first. Nobody reloads in melee.
    """
    fight = battle.fight
    for mount in mounts_to_fire(fight, who) if who.body.aboard else ():
        if mount.stock and mount.stock.spare and mount.left < least_use(mount.ranged):
            return mount.id
        if fair:
            return ""
    guns = who.weapons
    if fair:
        chosen = who.carried(who.last_setting.weapon) if who.last_setting else None
        guns = (chosen,) if chosen else guns[:1]
    for held in guns:
        if held.spare and supply(who, held) < battle.armory.empty_below(held.id):
            return held.id if meters > reach(fight.rulebook, who) else ""
    return ""


def is_getting_ready(battle: Battle, who: Character, meters: int) -> bool:
    """Whether someone with no fair attack need only reload, or wait for a slow weapon."""
    reloads = gun_to_reload(battle, who, meters, fair=False)
    return bool(reloads) or battle.armory.armed(battle.fight, who).resting
