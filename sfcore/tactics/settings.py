"""The ways of using their weapons that someone would think of."""

from collections.abc import Iterator

from sfcore.model.actions import Attack
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.orders import Setting
from sfcore.model.vehicle import Vehicle
from sfcore.model.weapons import ranged_row
from sfcore.rulebook import Rulebook
from sfcore.rulebook.rows import Weapon
from sfcore.rules.combat.arsenal import Armament, arsenal, fire_modes
from sfcore.rules.combat.melee import reach
from sfcore.rules.space.distance import position
from sfcore.tactics.likeness import Mover, can_steady


def least_use(gun: Weapon | None) -> int:
    """The supply below which it is empty. What is no gun never is."""
    return min(mode.cost for mode in fire_modes(gun).values()) if gun else 0


def gun_row(book: Rulebook, weapon: str) -> Weapon | None:
    """Knives, axes and spears are kept for melee."""
    return None if weapon in book.melee_weapons else ranged_row(book, weapon)


def range_edges(fight: Fight, who: Character) -> tuple[int, ...]:
    """The last meter of each stretch of range in which their attacks are the same."""
    book, ride = fight.rulebook, fight.ride(who)
    guns = [gun for each in who.weapons if (gun := ranged_row(book, each.id))]
    guns += [book.weapons[each.weapon] for each in ride.mounts] if ride else []
    bands = (meters for gun in guns for meters in (*gun.ranges, gun.minimum - 1))
    own = (meters for each in who.attacks for meters in (each.reach, *each.ranges))
    return tuple(sorted({reach(book, who), *bands, *own}))


def _may_aim(gun: Armament, mode: str) -> bool:
    shot = Attack(gun.who.id, (), gun.id, shots=1, mode=mode)
    return can_steady(gun.fight, gun.who) and not gun.hindrances(shot)


def _shots(gun: Armament, *, heavy: bool) -> Iterator[Setting]:
    """Its full rate or one aimed shot, at half the dial, or all of it on a `heavy` target."""
    for mode in gun.shots.values():
        if gun.who.one_shot and mode.name == "burst" and len(gun.shots) > 1:
            continue
        seu = None
        if dial := mode.dial:
            seu = max(dial[0], min(gun.left, dial[-1] if heavy else dial[-1] // 2))
        if shots := gun.most(mode, seu):
            yield Setting(gun.id, mode.name, 1 if gun.who.one_shot else shots, seu)
            if _may_aim(gun, mode.name):
                yield Setting(gun.id, mode.name, 1, seu, aimed=True)


def _can_fire(gun: Armament, foe: Mover) -> bool:
    return not gun.resting and gun.bears_on(position(gun.fight, foe))


def _can_strike(held: Armament, foe: Mover, meters: int) -> bool:
    return isinstance(foe, Character) and held.who.aboard == foe.aboard and meters <= held.reach


def settings(fight: Fight, who: Character, foe: Mover, meters: int) -> Iterator[Setting]:
    for held in arsenal(fight, who, improvised=False).values():
        if not held.melee:
            if _can_fire(held, foe):
                yield from _shots(held, heavy=isinstance(foe, Vehicle))
        elif _can_strike(held, foe, meters):
            blows = ((mode.name, held.most(mode)) for mode in held.blows.values())
            yield from (Setting(held.id, mode, number) for mode, number in blows if number)


def as_before(fight: Fight, who: Character, foe: Mover, meters: int) -> Setting | None:
    """The referee's last choice for them, cut down to what their wounds and ammunition allow."""
    last = who.last_setting
    held = arsenal(fight, who).get(last.weapon) if last else None
    if last is None or held is None:
        return None
    strikes = _can_strike(held, foe, meters) and (last.mode or "melee") in held.blows
    modes = held.blows if strikes else held.shots if _can_fire(held, foe) else {}
    mode = modes.get(last.mode) if last.mode else next(iter(modes.values()), None)
    # A knife that was last used to stab is not thrown.
    if mode is None or (held.melee and not (strikes or last.mode)):
        return None
    seu = last.seu and max(mode.cost, min(last.seu, held.left))
    wanted = 1 if who.one_shot and not strikes else last.shots or 1
    shots = min(wanted, held.most(mode, seu))
    aimed = last.aimed and _may_aim(held, mode.name)
    now = last._replace(mode=mode.name, shots=shots, seu=seu, aimed=aimed)
    return now._replace(scope=aimed and last.scope) if shots else None
