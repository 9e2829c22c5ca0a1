"""What an attacker may use, and with which settings.

The forms, Best shot, the tactics and the objections all ask here. A form shows all that a weapon
has, because the referee may overrule. `Armament.attacks` keeps to what the rules allow.
"""

from collections.abc import Iterator
from typing import NamedTuple

from sfcore.dice import Pool
from sfcore.errors import unknown
from sfcore.model.actions import Attack, Throw
from sfcore.model.armaments import Mount, OwnAttack
from sfcore.model.character import Carried, Character
from sfcore.model.fight import Fight
from sfcore.model.place import Point
from sfcore.model.spares import spares_for
from sfcore.model.weapons import ranged_row, weapon_name, weapon_names
from sfcore.rulebook import Rulebook
from sfcore.rulebook.rows import Grenade, MeleeWeapon, Weapon
from sfcore.rules.combat.modifiers import scope_helps
from sfcore.rules.people.abilities import attacks_wounded, has_trait
from sfcore.rules.people.ammunition import supply
from sfcore.rules.people.fittings import Fitting, fitting, fittings
from sfcore.rules.people.limbs import one_armed
from sfcore.rules.people.to_hit import band_of, usually_mounted
from sfcore.rules.vehicles.mounts import bears_on

# Whoever has a gun has its butt, and a bottle or a chair is there to be picked up.
AT_HAND = frozenset({"unarmed", "pistol-butt", "rifle-butt", "bottle", "chair"})


class Mode(NamedTuple):
    """One way to use a weapon: single, burst or stun, or in `melee`, melee, stun or wrestle.

    `rate` is its shots or blows a turn. Each needs `cost` ammunition, or else what its `dial` is
    set to. With `one_roll`, a single roll covers all its targets.
    """

    name: str
    rate: int
    cost: int
    dial: range = range(0)
    one_roll: bool = False
    melee: bool = False


class Hindrance(NamedTuple):
    """A reason for no careful aim. Unless it is `inherent`, a referee might well overlook it."""

    text: str
    inherent: bool


class Extras(NamedTuple):
    """Which of an attack's other settings apply.

    A `scope` needs careful aim, and a `compensator` does nothing on a `mount`. `mounted` is
    whether it is on one unless the referee says.
    """

    aim: bool
    scope: bool
    mount: bool
    mounted: bool
    compensator: bool
    two_weapons: bool
    crowd: bool
    backblast: bool
    timer: bool


def fire_modes(weapon: Weapon) -> dict[str, Mode]:
    """The usual one is first."""
    dial = range(weapon.dial[0], weapon.dial[-1] + 1) if weapon.dial else range(0)
    single = Mode("single", weapon.rate, dial.start or weapon.use, dial, weapon.grenades)
    modes = {}
    if weapon.dice or weapon.band_dice or weapon.grenades:
        modes["single"] = single
    if weapon.burst_dice:
        modes["burst"] = Mode("burst", 1, dial.start or weapon.burst_use, dial, one_roll=True)
    if weapon.stun:
        modes["stun"] = single._replace(name="stun")
    return modes or {"single": single}


def loads(book: Rulebook, weapon: str, row: Weapon) -> list[Grenade]:
    """What a launcher can be loaded with. A thrown grenade is its own load."""
    if weapon in book.grenades or not row.grenades:
        return []
    return [each for each in book.grenades.values() if not each.charge]


def goes_by_weight(book: Rulebook, weapon: str) -> bool:
    return weapon in book.grenades and book.grenades[weapon].charge


def takes_strength(fight: Fight, weapon: Weapon) -> bool:
    """Whether firing it by hand depends on STR, so that a mount would help."""
    return bool(weapon.hand_str) or _kicks(fight, weapon)


def _kicks(fight: Fight, weapon: Weapon) -> bool:
    return bool(weapon.recoil) and fight.is_on("house.recoil")


def _bare_attacks(book: Rulebook, who: Character) -> int:
    if who.kind == "creature":
        return 1
    by_limbs = who.kind == "robot" or has_trait(book, who, "elastic")
    pairs = who.limbs // 2 if by_limbs else book.figure("bare-attacks")
    return max(1, pairs - 1 if one_armed(book, who) else pairs)


class Armament(NamedTuple):
    """One thing to attack with, in one attacker's hands. `id` is an attack's `weapon`.

    It is fired or thrown by its `ranged` row, and strikes by its `melee` row. A knife has both.
    It is `fitted` if it is a mount, or an attack of their own.
    """

    fight: Fight
    who: Character
    id: str
    ranged: Weapon | None
    melee: MeleeWeapon | None
    fitted: Fitting | None = None

    @property
    def own(self) -> OwnAttack | None:
        return self.fitted.own if self.fitted else None

    @property
    def mount(self) -> Mount | None:
        return self.fitted.mount if self.fitted else None

    @property
    def stock(self) -> Carried | None:
        """What it is loaded with, or None if they do not have it."""
        return self.fitted.stock if self.fitted else self.who.carried(self.id)

    @property
    def attacker(self) -> Character:
        """As the chance to hit sees them. An attack's own chance outranks all other figures."""
        own = self.own
        return (
            self.who._replace(attack=own.chance, level=0, printed={})
            if own and own.chance
            else self.who
        )

    @property
    def reach(self) -> int:
        own = self.fitted and self.fitted.own
        return (own and own.reach) or self.who.reach or self.fight.rulebook.figure("reach")

    def bears_on(self, there: Point | None) -> bool:
        """Whether a mount's arc takes in this place. Anything else can be pointed anywhere."""
        mount, ride = self.mount, self.fight.ride(self.who)
        return not (mount and ride) or bears_on(self.fight, ride, mount, there)

    @property
    def name(self) -> str:
        if self.fitted:
            return self.fitted.name
        if self.id == "unarmed":
            return {"person": "Bare hands", "robot": "Limbs"}.get(self.who.kind, "Natural")
        return weapon_name(self.fight.rulebook, self.id)

    @property
    def improvised(self) -> bool:
        return self.id in AT_HAND and self.id != "unarmed" and not self.stock

    @property
    def shots(self) -> dict[str, Mode]:
        return fire_modes(self.ranged) if self.ranged else {}

    @property
    def blows(self) -> dict[str, Mode]:
        if self.melee is None:
            return {}
        if own := self.own:
            return {"melee": Mode("melee", own.rate, self.melee.use, melee=True)}
        # One that can be thrown must still be in hand.
        strike = Mode("melee", 1, self.melee.use or int(self.ranged is not None), melee=True)
        modes = {"melee": strike}
        if self.melee.stun:
            modes["stun"] = strike._replace(name="stun")
        if self.id == "unarmed":
            modes["melee"] = strike._replace(rate=_bare_attacks(self.fight.rulebook, self.who))
            modes["wrestle"] = strike._replace(name="wrestle")
        return modes

    @property
    def left(self) -> int:
        """The ammunition or power that it can draw on."""
        carried = self.stock
        return supply(self.who, carried) if carried else 0

    @property
    def spares(self) -> int:
        """The spare loads that fit it."""
        if self.fitted:
            return self.fitted.stock.spare
        return spares_for(self.fight.rulebook, self.who, self.id) if self.stock else 0

    @property
    def resting(self) -> bool:
        """A slow weapon fires every other turn."""
        carried = self.stock if self.ranged and self.ranged.slow else None
        return carried is not None and carried.fired_on == self.fight.turn - 1

    def rate(self, mode: Mode) -> int:
        """The mode's rate, as wounds leave it."""
        if not mode.melee and attacks_wounded(self.fight, self.who):
            return min(mode.rate, self.fight.rulebook.figure("wounded-shots"))
        return mode.rate

    def most(self, mode: Mode, seu: int | None = None) -> int:
        """The most shots or blows that the rules allow now, which is 0 with nothing to fire."""
        if mode.melee and self.id in AT_HAND and not self.fitted:
            return mode.rate
        if not self.stock:
            return 0
        cost = seu or mode.cost
        return min(self.rate(mode), self.left // cost) if cost else self.rate(mode)

    def hindrances(self, attack: Attack) -> list[Hindrance]:
        """All that stands in the way of careful aim, in an attack whose mode and shots are set."""
        fight, who, ride = self.fight, self.who, self.fight.ride(self.who)
        several = (attack.shots or 1) > 1
        hurries = not ride and who.moving in {"running", "dodging"}
        reasons = [
            (ride and ride.craft.under_way, "from a moving or hovering vehicle", True),
            (hurries, f"while {who.moving}", False),
            (several or attack.two_weapons, "with more than one shot", several),
            (attack.mode == "burst", "with a burst", True),
            (self.ranged and self.ranged.skill == "thrown", "with a thrown weapon", True),
            (attack.opportunity, "on an opportunity shot", False),
            (who.hit_on == fight.turn, "after being hit this turn", False),
        ]
        return [Hindrance(text, inherent) for holds, text, inherent in reasons if holds]

    def extras(self, attack: Attack, meters: int) -> Extras:
        """For a shot at this range, whose mode and shots are set."""
        weapon = self.ranged
        if weapon is None:
            return Extras(*[False] * len(Extras._fields))
        return Extras(
            aim=not any(each.inherent for each in self.hindrances(attack)),
            scope=scope_helps(band_of(weapon, meters) or "extreme"),
            mount=takes_strength(self.fight, weapon) and not self.fitted,
            mounted=usually_mounted(self.who, weapon) or bool(self.mount),
            compensator=_kicks(self.fight, weapon) and attack.mode == "burst" and not self.fitted,
            two_weapons=weapon.pistol and not self.fitted,
            crowd=not weapon.grenades,
            backblast=bool(weapon.backblast),
            timer=weapon.grenades,
        )

    def attacks(self, base: Attack, mode: Mode) -> Iterator[Attack]:
        """Each dial, number of shots and aim that the rules allow, with the rest as in `base`."""
        for seu in mode.dial or (None,):
            plain = base._replace(weapon=self.id, mode=mode.name, seu=seu, aimed=False, scope=False)
            most = self.most(mode, seu)
            yield from (plain._replace(shots=shots) for shots in range(1, most + 1))
            single = plain._replace(shots=1)
            if most and not mode.melee and not self.hindrances(single):
                yield single._replace(aimed=True, scope=base.scope)


def armament(fight: Fight, who: Character, weapon: str) -> Armament:
    """The weapon of this id in their hands, whether or not they have one."""
    if (who.attacks or who.body.aboard) and (fitted := fitting(fight, who, weapon)):
        return _fitted(fight, who, fitted)
    book = fight.rulebook
    ranged, melee = ranged_row(book, weapon), book.melee_weapons.get(weapon)
    if ranged is None and melee is None:
        names = [*(each.id for each in fittings(fight, who)), *weapon_names(book)]
        raise unknown("weapon", weapon, names, "weapon")
    return Armament(fight, who, weapon, ranged, melee)


def _fitted(fight: Fight, who: Character, fitted: Fitting) -> Armament:
    if isinstance(row := fitted.row, Weapon):
        return Armament(fight, who, fitted.id, row, None, fitted)
    return Armament(fight, who, fitted.id, None, row, fitted)


def in_hand(fight: Fight, attack: Attack | Throw) -> Armament:
    """What the attack is made with."""
    return armament(fight, fight.character(attack.by, "by"), attack.weapon)


def fired_row(fight: Fight, attack: Attack) -> Weapon | None:
    """The row by which its weapon is fired or thrown. None too if there is no such weapon."""
    who = fight.characters.get(attack.by)
    if who and (fitted := fitting(fight, who, attack.weapon)):
        return fitted.row if isinstance(fitted.row, Weapon) else None
    return ranged_row(fight.rulebook, attack.weapon)


def arsenal(fight: Fight, who: Character, *, improvised: bool = True) -> dict[str, Armament]:
    """All that they can attack with, by id, with the likeliest first.

    That is a mount that is theirs, their own attacks, what they carry, a mount that they could
    take, their body, and what is at hand.
    """
    ids = [each.id for each in who.weapons]
    if fitted := fittings(fight, who):
        free = [each.id for each in fitted if each.mount and not each.mount.gunner]
        ids = [*(each.id for each in fitted if each.id not in free), *ids, *free]
    # A creature whose attacks are listed has no other, unless it has a blow as well.
    if not (who.attacks and who.kind == "creature") or who.blow != Pool(0):
        ids.append("unarmed")
    if improvised and who.kind == "person":
        ids += sorted(AT_HAND)
    return {each: armament(fight, who, each) for each in ids}
