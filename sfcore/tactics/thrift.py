"""Keeping the last of one's ammunition for a better chance."""

from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.rules.combat.arsenal import armament
from sfcore.tactics.armory import Option
from sfcore.tactics.attack_choice import Choice, suited
from sfcore.tactics.battle import Battle
from sfcore.tactics.likeness import Mover
from sfcore.tactics.stances import STAY_PUT

# Below this chance nobody spends their last load, or what would last only so many turns.
HOPELESS, _RESERVE = 10, 3
# After this turn they give up waiting, so that a fight still ends.
_LAST_THRIFTY_TURN = 20


def _is_on_the_move(fight: Fight, piece: Mover) -> bool:
    if not isinstance(piece, Character):
        return piece.craft.under_way
    ride = fight.ride(piece)
    return ride.craft.under_way if ride else piece.moving == "running"


def _is_scarce(fight: Fight, who: Character, option: Option) -> bool:
    shot = option.pattern
    gun = armament(fight, who, shot.weapon)
    if option.melee or gun.ranged is None:
        return False
    a_turn = (shot.seu or gun.shots[shot.mode].cost) * (shot.shots or 1)
    load = gun.ranged.ammo
    return a_turn > 0 and gun.left + gun.spares * load <= max(load, _RESERVE * a_turn)


def sparingly(battle: Battle, who: Character, hopeless: Choice, meters: int) -> Choice | None:
    """That attack, or else one with what they have plenty of. None is to hold fire.

    Shots are saved only while either is on the move, and grenades in any case.
    """
    fight, (best, foe) = battle.fight, hopeless
    stance = battle.stance(who)
    if fight.turn > _LAST_THRIFTY_TURN or stance in STAY_PUT:
        return hopeless
    may_improve = _is_on_the_move(fight, who) or _is_on_the_move(fight, foe)

    def is_wasteful(option: Option) -> bool:
        waits = option.chance < HOPELESS and (may_improve or option.explodes)
        return waits and _is_scarce(fight, who, option)

    if not is_wasteful(best):
        return hopeless
    others = suited(battle.armory.ranking(fight, who, foe, meters), foe, stance)
    return next((Choice(o, foe) for o in others if not (o.explodes or is_wasteful(o))), None)
