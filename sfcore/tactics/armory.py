"""Weighing each attack that someone could make, by planning it with the real rules.

If every rule in play is safe for that, one plan serves for all who are in the same `situation`.
"""

from bisect import bisect_left
from collections.abc import Hashable, Iterator
from functools import cache
from typing import NamedTuple

from sfcore.errors import BadInputError
from sfcore.model.actions import Attack
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.orders import Setting
from sfcore.rules.combat.arsenal import armament
from sfcore.rules.combat.attacks import plan_attack
from sfcore.rules.combat.melee import opponents
from sfcore.rules.combat.volley import Volley
from sfcore.rules.core.steps import ShortCut
from sfcore.rules.people.ammunition import supply
from sfcore.rules.people.fittings import fitting, mounts_aboard
from sfcore.rules.people.to_hit import hit_percent
from sfcore.rules.space.distance import position
from sfcore.rules.variants.pipeline import steps_for
from sfcore.tactics.harm import Harm, Harms
from sfcore.tactics.likeness import Builds, Mover, can_steady, situation
from sfcore.tactics.settings import as_before, gun_row, least_use, range_edges, settings

# Past so many situations, or ten times as many rankings, all are forgotten.
MOST_KEPT = 3000
# The rules only remind a referee of these, and the tactics obey them.
_OBEYED = frozenset({"engaged", "crowded"})


class Option(NamedTuple):
    """An attack by nobody yet. `worth` is the harm to expect, and `chance` the first shot's.

    `volleys` are its kept plans: one for all, or if the weapon is `fitted`, one for each attacker.
    """

    pattern: Attack
    worth: float
    chance: int
    harm: Harm
    melee: bool
    explodes: bool
    fitted: bool
    volleys: dict[Hashable, Volley]

    def attack(self, by: str, foe: str, bystander: str = "") -> Attack:
        attack = Attack(by, (foe,), *self.pattern[2:])
        return attack._replace(bystander=bystander) if attack.crowd else attack


class Ranking(NamedTuple):
    """The `options`, best first, and the referee's last choice if the rules allow it."""

    options: list[Option]
    as_before: Option | None


class _Kit(NamedTuple):
    """What follows from the weapons that someone has. Like kits have the same `number`."""

    edges: tuple[int, ...]
    number: int
    slow: bool


def brawlers(fight: Fight, who: Character, foe: Mover) -> list[str]:
    """The others who are in melee with the foe."""
    if isinstance(foe, Character) and foe.body.conditions:
        return [each.id for each in opponents(fight, foe) if each.id != who.id]
    return []


class Armory:
    """For the fights of one rulebook, system and options.

    With `reuse` off, or a rule that is not safe for it, every attack is planned afresh.
    """

    def __init__(self, fight: Fight, *, reuse: bool = True) -> None:
        safe = ShortCut.KEPT_PLANS in steps_for(fight.system, fight.options).short_cuts
        self._reuse = reuse and safe
        self.empty_below = cache(lambda weapon: least_use(gun_row(fight.rulebook, weapon)))
        self._builds = Builds()
        self._harms = Harms(self._builds)
        self._kits: dict[Hashable, _Kit] = {}
        self._options: dict[Hashable, dict[Setting, Option | None]] = {}
        self._rankings: dict[Hashable, Ranking] = {}

    def kit(self, fight: Fight, who: Character) -> _Kit:
        ride = fight.vehicles[who.body.aboard] if who.body.aboard else None
        mounts = ride and tuple([each.weapon for each in ride.mounts])
        key = mounts, who.reach, who.attacks, *[each.id for each in who.weapons]
        kit = self._kits.get(key)
        if kit is None:
            guns = (gun_row(fight.rulebook, each.id) for each in who.weapons)
            slow = any(gun.slow for gun in guns if gun)
            kit = self._kits[key] = _Kit(range_edges(fight, who), len(self._kits), slow)
        return kit

    def ranking(self, fight: Fight, who: Character, foe: Mover, meters: int) -> Ranking:
        kit, others = self.kit(fight, who), brawlers(fight, who, foe)
        band = kit.number, bisect_left(kit.edges, meters)
        facing = situation(self._builds, fight, who, foe, band, len(others))
        ready: list[Hashable] = [supply(who, each) for each in who.weapons]
        if kit.slow:
            ready += [armament(fight, who, each.id).resting for each in who.weapons]
        if who.body.aboard:
            ready += _mounts_ready(fight, who, foe)
        key = facing, can_steady(fight, who), who.last_setting, *ready
        ranking = self._rankings.get(key)
        if ranking is None:
            ranking = self._ranked(fight, who, foe, meters, facing)
            if self._reuse:
                self._rankings[key] = ranking
        return ranking

    def volley(self, fight: Fight, option: Option, attack: Attack) -> Volley:
        """The plan of an attack made from this option, in the situation that it was ranked for."""
        # A blast may catch others the next time.
        if not self._reuse or option.explodes:
            return plan_attack(fight, attack)
        who = fight.characters[attack.by]
        key = (who.id, who.body.aboard) if option.fitted else None
        kept = option.volleys.get(key)
        volley = kept and kept.recast(fight, attack, None if option.fitted else who)
        if not volley:
            volley = option.volleys[key] = plan_attack(fight, attack)
        return volley

    def _ranked(
        self, fight: Fight, who: Character, foe: Mover, meters: int, facing: Hashable
    ) -> Ranking:
        if len(self._options) > MOST_KEPT or len(self._rankings) > 10 * MOST_KEPT:
            self._options.clear()
            self._rankings.clear()
        known = self._options.setdefault(facing, {}) if self._reuse else {}
        harms = self._harms if self._reuse else Harms(self._builds)
        usual, last = [*settings(fight, who, foe, meters)], as_before(fight, who, foe, meters)
        for setting in [*usual, last] if last else usual:
            if setting not in known:
                known[setting] = _option(harms, fight, who, foe, setting)
        options = sorted(filter(None, map(known.get, usual)), key=lambda each: -each.worth)
        return Ranking(options, known[last] if last else None)


def _mounts_ready(fight: Fight, who: Character, foe: Mover) -> Iterator[Hashable]:
    for fitted in mounts_aboard(fight, who):
        if fitted.mount and fitted.mount.gunner in {"", who.id}:
            held = armament(fight, who, fitted.id)
            yield fitted.id, held.left, held.resting, held.bears_on(position(fight, foe))


def _option(
    harms: Harms, fight: Fight, who: Character, foe: Mover, setting: Setting
) -> Option | None:
    attack = Attack(who.id, (foe.id,), proposed=True, **setting._asdict())
    held, others = armament(fight, who, setting.weapon), brawlers(fight, who, foe)
    melee = setting.mode in held.blows and not (held.ranged and setting.mode in held.shots)
    explodes = not melee and bool(held.ranged and held.ranged.grenades)
    if others and not melee:
        if explodes:
            return None
        attack = attack._replace(crowd=True, bystander=others[0])
    try:
        volley = plan_attack(fight, attack)
    except BadInputError:
        # The referee's last choice may be for a weapon that has since been changed.
        return None
    if any(each.binding or each.code in _OBEYED for each in volley.objections):
        return None
    chance, harm = hit_percent(volley.to_hit), harms.of(volley, foe)
    worth = chance * len(volley.shots) * harm.share
    fitted = fitting(fight, who, setting.weapon) is not None
    return Option(attack, worth, chance, harm, melee, explodes, fitted, {}) if worth else None
