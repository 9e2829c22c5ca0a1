"""What people do when nobody gives them orders. `sfcore.wording.forecast` says it in words."""

from math import dist

from sfcore.model.actions import Act, Walk
from sfcore.model.character import Character, Gait
from sfcore.model.fight import Fight
from sfcore.model.place import ahead, bearing
from sfcore.model.vehicle import Vehicle
from sfcore.rules.combat.arsenal import armament
from sfcore.rules.combat.melee import reach
from sfcore.rules.core.plan import objections_to_acting
from sfcore.rules.people.abilities import pace
from sfcore.rules.people.ammunition import supply
from sfcore.rules.space.distance import height, position
from sfcore.rules.space.walking import walked
from sfcore.rules.vehicles.control import is_driven
from sfcore.tactics.attack_choice import Armory, RatedAttack, least_use
from sfcore.tactics.battle import Battle, Foe
from sfcore.tactics.fitted import mounts_to_fire, reach_of_best_blow
from sfcore.tactics.setup import Mover, still_counts

# Anyone whose best attack has a lower chance than this closes in.
FAIR_CHANCE = 20
# How far ahead of every enemy those who flee have got away.
GETAWAY = 500

# The range and id of an enemy, and the best attack on them.
Aiming = tuple[int, str, RatedAttack | None]


def take_aim(battle: Battle, armory: Armory, who: Character) -> Aiming | None:
    foe = battle.pick(who.id)
    if foe is None:
        return None
    meters, ident = foe
    return meters, ident, armory.best(battle.fight, who, battle.mover(ident), meters)


def is_fair(option: RatedAttack | None) -> bool:
    return option is not None and option.chance >= FAIR_CHANCE


def gun_to_reload(fight: Fight, armory: Armory, who: Character, meters: int, *, fair: bool) -> str:
    """Their mount or first weapon if it is empty, or any if they have no fair attack.

    Nobody reloads a weapon of their own in melee.
    """
    for mount in mounts_to_fire(fight, who) if who.body.aboard else ():
        if mount.stock and mount.stock.spare and mount.left < least_use(mount.ranged):
            return mount.id
        if fair:
            return ""
    for held in who.weapons:
        if held.spare and supply(who, held) < armory.least_use[held.id]:
            return held.id if meters > reach(armory.book, who) else ""
        if fair:
            break
    return ""


def is_content(battle: Battle, armory: Armory, who: Character, aiming: Aiming) -> bool:
    """Whether they have something worth doing from where they are."""
    if is_fair(aiming[2]) or gun_to_reload(battle.fight, armory, who, aiming[0], fair=False):
        return True
    if who.body.aboard and any(each.resting for each in mounts_to_fire(battle.fight, who)):
        return True
    return any(armament(battle.fight, who, each.id).resting for each in who.weapons)


def move_on_foot(battle: Battle, armory: Armory, who: Character) -> None:
    """Flee, close in or stay."""
    target = battle.pick(who.id)
    if target is None:
        return
    stride = 0
    if battle.start.fleeing and battle.is_fleeing(who) and not who.body.has("engaged"):
        stride = -pace(battle.fight, who, "running")
    elif who.id in battle.start.chasing or not _stays(battle, armory, who, target):
        least = max(
            reach(battle.fight.rulebook, who), height(battle.fight, battle.mover(target[1]))
        )
        gap = max(0, target[0] - least)
        stride = gap and min(gap, pace(battle.fight, who, "running"))
    if stride:
        _go(battle, who, battle.mover(target[1]), stride)
    elif who.moving == "running":
        battle.fight = battle.fight.put(who._replace(moving="walking"))


def _stays(battle: Battle, armory: Armory, who: Character, target: Foe) -> bool:
    if who.attacks and target[0] > reach_of_best_blow(battle.fight, who):
        return False
    if battle.busy_with.get(who.id) == target:
        return True
    if gun_to_reload(battle.fight, armory, who, target[0], fair=False):
        return True
    best = armory.best(battle.fight, who, battle.mover(target[1]), target[0])
    return is_content(battle, armory, who, (*target, best))


def _go(battle: Battle, who: Character, foe: Mover, stride: int) -> None:
    """Go this many meters toward the foe."""
    fight, there = battle.fight, position(battle.fight, foe)
    if who.at and there:
        left = int(pace(fight, who, "running") - walked(fight, who))
        stride = max(-left, min(stride, left, int(dist(who.at, there))))
        battle.attempt(Walk((who.id,), ahead(who.at, bearing(who.at, there), stride)))
    else:
        gait: Gait = "running" if abs(stride) > pace(fight, who, "walking") else "walking"
        battle.fight = fight.put(who.out_of_cover()._replace(moving=gait))
    battle.moved(who.id, battle.shift(who, -stride))


def get_away_if_clear(battle: Battle, ident: str) -> None:
    mover, nearest = battle.fight.find(ident), []
    if isinstance(mover, Vehicle):
        crew = [
            each.id for each in battle.fight.occupants(mover) if still_counts(battle.fight, each)
        ]
        nearest = battle.nearest(crew[0] if crew else ident) if mover.craft.under_way else []
    elif isinstance(mover, Character) and still_counts(battle.fight, mover):
        nearest = battle.nearest(ident)
    if nearest and nearest[0][0] > GETAWAY:
        battle.get_away(battle.mover(ident))


def act(battle: Battle, armory: Armory, who: Character) -> None:
    """Spend the turn: break free, take the controls, reload or attack."""
    fight, body = battle.fight, who.body
    if body.conditions:
        if body.has("pinned"):
            battle.attempt(Act(who.id, "break-free"))
        if objections_to_acting(fight, who):
            return
    if body.aboard and _needs_a_driver(battle, who):
        battle.attempt(Act(who.id, "take-over"))
        return
    target = battle.pick(who.id)
    if target is None:
        return
    meters, foe = target
    # An empty first weapon is reloaded whatever else they could do, so no attack need be weighed.
    gun = gun_to_reload(battle.fight, armory, who, meters, fair=True)
    option = None if gun else armory.best(fight, who, battle.mover(foe), meters)
    fair = is_fair(option)
    if not (gun or fair):
        gun = gun_to_reload(battle.fight, armory, who, meters, fair=False)
    # A throw or a dart may be their last, so they think again before the next move.
    keeps_on = gun or (fair and option and not option.explodes and not who.attacks)
    battle.busy_with[who.id] = target if keeps_on else (0, "")
    if gun:
        if who.moving in {"running", "dodging"} and not body.aboard:
            battle.fight = fight.put(who._replace(moving="walking"))
        battle.routine(Act(who.id, "reload", item=gun))
    elif option and (fair or who.moving != "running" or body.aboard):
        armory.strike(battle, option)


def _needs_a_driver(battle: Battle, who: Character) -> bool:
    ride = battle.fight.vehicles[who.body.aboard]
    return not (ride.craft.crashed or ride.craft.has("going-down") or is_driven(battle.fight, ride))
