"""When a turn is spent on reloading, or on plugging into a pack."""

from sfcore.model.actions import Act
from sfcore.model.character import Carried, Character
from sfcore.model.spares import spares_for
from sfcore.model.weapons import arm
from sfcore.rules.combat.melee import reach
from sfcore.rules.people.ammunition import can_plug_in, supply
from sfcore.tactics.attack_choice import best_attack
from sfcore.tactics.battle import Battle
from sfcore.tactics.fitted import mounts_to_fire
from sfcore.tactics.likeness import Mover
from sfcore.tactics.settings import least_use

# Reloading costs a turn, so another gun must do more than so many times what they can do now.
_WORTH_A_TURN = 2


def _readying(battle: Battle, who: Character, empty: Carried) -> Act | None:
    """A spare clip is used before the pack, which a screen may need."""
    book, least = battle.fight.rulebook, battle.armory.empty_below(empty.id)
    if empty.on_pack and empty.loaded >= least:
        return Act(who.id, "plug", item=empty.id)
    if empty.spare or spares_for(book, who, empty.id):
        return Act(who.id, "reload", item=empty.id)
    plugs_in = who.body.seu >= least and can_plug_in(book, who, empty)
    return Act(who.id, "plug", item=empty.id) if plugs_in else None


def can_be_fired(battle: Battle, who: Character, gun: Carried) -> bool:
    """Now, or once it is reloaded or plugged in."""
    if gun.spare or supply(who, gun) >= battle.armory.empty_below(gun.id):
        return True
    return _readying(battle, who, gun) is not None


def _empty_mount(battle: Battle, who: Character, *, fair: bool) -> Act | None:
    for mount in mounts_to_fire(battle.fight, who)[: 1 if fair else None]:
        if mount.left < least_use(mount.ranged) and mount.spares:
            return Act(who.id, "reload", item=mount.id)
    return None


def _ways_to_reload(battle: Battle, who: Character, meters: int) -> list[Act]:
    """One for each empty gun that they have anything for. Nobody reloads in melee."""
    empty = battle.armory.armed(battle.fight, who).empty
    if not empty or meters <= reach(battle.fight.rulebook, who):
        return []
    return [a for each in who.weapons if each.id in empty and (a := _readying(battle, who, each))]


def _worth_when_loaded(battle: Battle, who: Character, gun: str, foe: Mover, meters: int) -> float:
    full = Carried(gun, arm(battle.fight.rulebook, gun).ammo)
    ready, supposed = who.carrying(full)._replace(last_setting=None), battle.afresh(battle.dice)
    supposed.fight = battle.fight.put(ready)
    choice = best_attack(supposed, ready, foe, meters)
    return choice.option.worth if choice and choice.option.pattern.weapon == gun else 0


def reloading(battle: Battle, who: Character, foe: Mover, meters: int, worth: float) -> Act | None:
    """Of their mount, of the gun that matters against this foe, or else of their main one.

    `worth` is that of the fair attack that they could make instead. With none, any gun will do.
    The main one is the referee's last choice, which is never passed over, or else the first.
    """
    if who.body.aboard and battle.fight.vehicles[who.body.aboard].mounts:
        mount = _empty_mount(battle, who, fair=worth > 0)
        if mount or (worth and mounts_to_fire(battle.fight, who)):
            return mount
    if not (ways := _ways_to_reload(battle, who, meters)):
        return None
    chosen = who.carried(who.last_setting.weapon) if who.last_setting else None
    main = next((each for each in ways if each.item == (chosen or who.weapons[0]).id), None)
    usual = main or (None if worth else ways[0])
    if (chosen and (main or worth)) or ways == [usual]:
        return usual
    worths = {each: _worth_when_loaded(battle, who, each.item, foe, meters) for each in ways}
    best = max(ways, key=worths.__getitem__)
    return best if worths[best] > _WORTH_A_TURN * worth else usual


def is_getting_ready(battle: Battle, who: Character, meters: int) -> bool:
    """Whether someone with no fair attack need only reload, or wait for a slow weapon or a cord."""
    if who.body.aboard and _empty_mount(battle, who, fair=False):
        return True
    armed = battle.armory.armed(battle.fight, who)
    if armed.resting or (who.body.conditions and who.body.has("plugging-in")):
        return True
    return bool(armed.empty and _ways_to_reload(battle, who, meters))
