"""Weighing each attack that someone could make, by planning it with the real rules.

If every rule in play is safe for that, one plan serves for all who are alike.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable
from functools import cache
from itertools import count
from typing import NamedTuple

from sfcore.errors import BadInputError
from sfcore.model.actions import Attack, SquadAttack
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.orders import Setting
from sfcore.rules.combat.arsenal import Armament, armament
from sfcore.rules.combat.attacks import plan_attack
from sfcore.rules.combat.volley import Volley
from sfcore.rules.core.steps import ShortCut
from sfcore.rules.people.ammunition import supply
from sfcore.rules.people.fittings import fitting, fittings
from sfcore.rules.people.to_hit import hit_percent
from sfcore.rules.space.distance import position
from sfcore.rules.squads.attack import Fusillade, Salvo, fusillade, salvos_of
from sfcore.rules.variants.pipeline import steps_for
from sfcore.tactics.harm import Harm, Harms
from sfcore.tactics.likeness import (
    Builds,
    Mover,
    as_attacker,
    as_target,
    between,
    between_squads,
    brawlers,
    can_steady,
)
from sfcore.tactics.settings import as_before, gun_row, least_use, range_edges, settings

# Anyone whose best attack has a lower chance than this closes in.
FAIR_CHANCE = 20
# An attack with less must do this many times as much to be preferred to one that has it.
_LONG_SHOT = 2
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
    """The `options`, best first, with the wrestling `holds` apart.

    `as_before` is the referee's last choice, if the rules allow it.
    """

    options: list[Option]
    holds: list[Option]
    as_before: Option | None


class Armed(NamedTuple):
    """An attacker as they stand. Those who are alike have the same `likeness`.

    They have the same `readiness` if they could also fire the same shots. `edges` end the stretches
    of range in which their attacks are the same, and `arcs` are their mounts that do not turn.
    `empty` are the guns that they carry which have nothing to fire.
    """

    likeness: int
    readiness: int
    edges: tuple[int, ...]
    resting: bool
    empty: tuple[str, ...]
    arcs: tuple[Armament, ...] = ()


class Armory:
    """For the fights of one rulebook, system and options.

    With `reuse` off, or a rule that is not safe for it, every attack is planned afresh.
    """

    def __init__(self, fight: Fight, *, reuse: bool = True) -> None:
        safe = ShortCut.KEPT_PLANS in steps_for(fight.system, fight.options).short_cuts
        self._reuse = reuse and safe
        book = fight.rulebook
        self.empty_below = cache(lambda weapon: least_use(gun_row(book, weapon)))
        self._thrown = book.thrown
        self._slow = {each.id for each in book.weapons.values() if each.slow}
        self._builds = Builds()
        self._harms = Harms(self._builds)
        self._likenesses: defaultdict[Hashable, int] = defaultdict(count().__next__)
        # How each stood when last asked, which holds while they are the very same value.
        self._armed: dict[str, tuple[Character, object, Armed]] = {}
        self._ready: dict[Hashable, Armed] = {}
        self._options: dict[Hashable, dict[Setting, Option | None]] = {}
        self._rankings: dict[Hashable, Ranking] = {}
        self._salvos: dict[Hashable, tuple[Salvo, ...]] = {}

    def armed(self, fight: Fight, who: Character) -> Armed:
        ride = fight.vehicles[who.body.aboard] if who.body.aboard else None
        moment, seen = (fight.turn, fight.unwounded, ride), self._armed.get(who.id)
        if seen and seen[0] is who and seen[1] == moment:
            return seen[2]
        loads = [(each.id, supply(who, each)) for each in who.weapons]
        resting, arcs = [], []
        for weapon, _ in loads:
            if weapon in self._slow and armament(fight, who, weapon).resting:
                resting.append(weapon)
        for mount in fittings(fight, who) if ride else ():
            if mount.mount:
                gun = armament(fight, who, mount.id)
                loads.append((f"{gun.id} {gun.name}", gun.left))
                if gun.resting:
                    resting.append(gun.id)
                if mount.mount.arc != "all":
                    arcs.append(gun)
        alike = as_attacker(self._builds, fight, who)
        key = alike, can_steady(fight, who), who.last_setting, *loads, *resting
        armed = self._ready.get(key)
        if armed is None:
            likeness = self._likenesses[alike, *[weapon for weapon, _ in loads]]
            guns = (each for each in loads[: len(who.weapons)] if each[0] not in self._thrown)
            empty = tuple(weapon for weapon, left in guns if left < self.empty_below(weapon))
            armed = Armed(likeness, len(self._ready), range_edges(fight, who), bool(resting), empty)
            self._ready[key] = armed
        if arcs:
            armed = armed._replace(arcs=tuple(arcs))
        self._armed[who.id] = who, moment, armed
        return armed

    def ranking(self, fight: Fight, who: Character, foe: Mover, meters: int) -> Ranking:
        armed, target = self.armed(fight, who), as_target(self._builds, fight, foe)
        facing = target, bisect_left(armed.edges, meters), between(fight, who, foe)
        key: Hashable = armed.readiness, facing
        if armed.arcs:
            key = key, *[each.bears_on(position(fight, foe)) for each in armed.arcs]
        ranking = self._rankings.get(key)
        if ranking is None:
            ranking = self._ranked(fight, who, foe, meters, (armed.likeness, facing))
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

    def fusillade(self, fight: Fight, attack: SquadAttack) -> Fusillade:
        """The plan of a unit's attack that has no modifier or cover of the referee's."""
        squad, foe = fight.squads[attack.by], fight.squads[attack.target]
        key = between_squads(fight, squad, foe)
        salvos = self._salvos.get(key)
        if salvos is None:
            if len(self._salvos) > 10 * MOST_KEPT:
                self._salvos.clear()
            salvos = salvos_of(fight, attack)
            if self._reuse:
                self._salvos[key] = salvos
        return fusillade(fight, squad, foe, salvos)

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
        holds = [each for each in options if each.pattern.mode == "wrestle"]
        options = [each for each in options if each.pattern.mode != "wrestle"]
        return Ranking(options, holds, known[last] if last else None)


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
    worth = chance * len(volley.shots) * harm.share / (1 if chance >= FAIR_CHANCE else _LONG_SHOT)
    fitted = fitting(fight, who, setting.weapon) is not None
    return Option(attack, worth, chance, harm, melee, explodes, fitted, {}) if worth else None
