"""Choosing an attack, by planning each one with the real rules and keeping the plans.

If every rule in play is safe for that, a plan is used again while its `situation` is the same.
"""

from bisect import bisect_left
from collections.abc import Hashable, Iterator
from math import dist
from typing import NamedTuple

from sfcore.dice import RandomDice
from sfcore.model.actions import Attack, Blast
from sfcore.model.character import Body, Character
from sfcore.model.conditions import find
from sfcore.model.fight import Fight
from sfcore.model.vehicle import Craft, Vehicle
from sfcore.model.weapons import ranged_row
from sfcore.rulebook import Rulebook
from sfcore.rulebook.rows import Weapon
from sfcore.rules.combat.arsenal import Armament, armament, arsenal, fire_modes
from sfcore.rules.combat.attacks import plan_attack
from sfcore.rules.combat.ground_cover import lie_of_the_ground
from sfcore.rules.combat.in_turn import aftermath
from sfcore.rules.combat.melee import opponents, reach
from sfcore.rules.combat.volley import Volley
from sfcore.rules.combat.weapon_settings import USUAL_LOAD
from sfcore.rules.core.scene import coloured
from sfcore.rules.core.steps import ShortCut
from sfcore.rules.people.abilities import attacks_wounded
from sfcore.rules.people.ammunition import supply
from sfcore.rules.people.defenses import works
from sfcore.rules.people.fittings import fittings
from sfcore.rules.people.limbs import OUT
from sfcore.rules.people.to_hit import hit_percent
from sfcore.rules.space.blast_areas import behind_smoke, picked_up
from sfcore.rules.space.distance import heading_straight, position
from sfcore.rules.variants.pipeline import steps_for
from sfcore.tactics.battle import Battle
from sfcore.tactics.setup import Mover

# The trial hits that tell how much harm an attack does.
TRIALS = 12
# What these are worth, where dropping the target is 1.
DAMAGED_VEHICLE, HELD, WORN_DEFENSE = 0.5, 0.25, 0.01
# Past so many situations, or ten times as many rankings, all are forgotten.
MOST_KEPT = 3000
# The rules only remind a referee of these, and the forecast obeys them.
_OBEYED = frozenset({"engaged", "crowded"})


class RatedAttack(NamedTuple):
    """`worth` is the harm to expect. A `volley` is there if it can be used again."""

    worth: float
    chance: int
    attack: Attack
    explodes: bool
    volley: Volley | None


class Use(NamedTuple):
    """A way to use a weapon this turn."""

    weapon: str
    mode: str
    shots: int
    seu: int | None = None
    # Whom a miss may hit, when the target is in melee with someone else.
    bystander: str = ""


def least_use(gun: Weapon | None) -> int:
    return min(mode.cost for mode in fire_modes(gun).values()) if gun else 0


def gun_row(book: Rulebook, weapon: str) -> Weapon | None:
    """Knives, axes and spears are kept for melee."""
    return None if weapon in book.melee_weapons else ranged_row(book, weapon)


def _gun_uses(gun: Armament, *, heavy: bool) -> Iterator[Use]:
    """As many shots as it can fire, at half the dial, or at all of it on a `heavy` target."""
    for mode in gun.shots.values():
        seu = None
        if dial := mode.dial:
            seu = max(dial[0], min(gun.left, dial[-1] if heavy else dial[-1] // 2))
        if shots := gun.most(mode, seu):
            yield Use(gun.id, mode.name, shots, seu)


def _melee_uses(held: Armament) -> Iterator[Use]:
    for mode in held.blows.values():
        if mode.name != "wrestle" and (blows := held.most(mode)):
            yield Use(held.id, mode.name, blows)


def _uses(fight: Fight, who: Character, foe: Mover, meters: int, bystander: str) -> list[Use]:
    heavy = isinstance(foe, Vehicle)
    own = arsenal(fight, who, improvised=False).values()
    guns = [each for each in own if not (each.melee or each.resting)]
    if who.body.aboard:
        guns = [each for each in guns if each.bears_on(position(fight, foe))]
    if bystander:
        guns = [each for each in guns if not (each.ranged and each.ranged.grenades)]
    uses = [use for gun in guns for use in _gun_uses(gun, heavy=heavy)]
    if bystander:
        uses = [use._replace(bystander=bystander) for use in uses]
    if not heavy and who.body.aboard == _aboard(foe):
        near = (each for each in own if each.melee and meters <= each.reach)
        uses += [use for each in near for use in _melee_uses(each)]
    return uses


def _fitted_state(fight: Fight, who: Character, foe: Mover) -> Iterator[Hashable]:
    """What decides the uses of their own attacks, and of the mounts that they can fire."""
    for fitted in fittings(fight, who):
        held = armament(fight, who, fitted.id)
        bears = held.mount and held.bears_on(position(fight, foe))
        yield fitted.id, held.left, held.resting, bears


def _brawlers(fight: Fight, who: Character, foe: Mover) -> list[str]:
    """The others who are in melee with the foe."""
    if isinstance(foe, Character) and foe.body.conditions:
        return [each.id for each in opponents(fight, foe) if each.id != who.id]
    return []


def _kinds(state: Body | Craft) -> Hashable:
    """Its conditions, but not how long they last. An amorphous body's limbs are numbered."""
    return frozenset(
        [c.kind + c.other if c.kind.endswith(OUT) else c.kind for c in state.conditions]
    )


def _ride_stance(fight: Fight, piece: Mover) -> Hashable:
    ride = piece if isinstance(piece, Vehicle) else fight.ride(piece)
    if ride is None:
        return None
    craft, kind = ride.craft, fight.type_of(ride)
    limits = 0, fight.rulebook.figure("fast-vehicle"), kind.open_speed
    speeds = tuple([craft.speed > each for each in limits])
    return ride.id, ride.driver, ride.open, speeds, craft.altitude > 0, _kinds(craft)


def situation(fight: Fight, who: Character, foe: Mover, band: int, brawlers: int) -> Hashable:
    """All that can change in a fight and bears on the plan of an attack, but for its `Use`.

    A test changes each field of a character in turn, and fails if one that matters is not here.
    """
    hurt, mine = attacks_wounded(fight, who), who.body.conditions and _kinds(who.body)
    around = None
    if fight.vehicles or fight.hazards:
        rides = _ride_stance(fight, who), _ride_stance(fight, foe)
        around = rides, behind_smoke(fight, who, foe.id)
    ground = lie_of_the_ground(fight, who, foe) if fight.obstacles else None
    theirs: Hashable
    if isinstance(foe, Character):
        crowded = brawlers and brawlers >= fight.rulebook.figure("melee-crowd")
        spent = (foe.suit or foe.screen) and _spent(fight.rulebook, foe)
        theirs = (
            foe.moving,
            foe.prone,
            foe.cover,
            foe.body.conditions and _kinds(foe.body),
            crowded,
            spent,
        )
    else:
        theirs = heading_straight(fight, who, foe)
    return (
        who.id,
        foe.id,
        band,
        who.moving,
        who.prone,
        who.limbs,
        hurt,
        mine,
        around,
        ground,
        theirs,
    )


class Armory:
    """With `reuse` off, or a rule that is not safe for it, every attack is planned afresh."""

    def __init__(self, start: Fight, *, reuse: bool = True) -> None:
        self._start = start
        safe = ShortCut.KEPT_PLANS in steps_for(start.system, start.options).short_cuts
        self._reuse = reuse and safe
        self.book = book = start.rulebook
        carried = {held.id for each in start.characters.values() for held in each.weapons}
        # The supply below which each weapon is empty. One that is no gun never is.
        self.least_use = {each: least_use(gun_row(book, each)) for each in carried}
        self._slow_guns = any((gun := gun_row(book, each)) and gun.slow for each in carried)
        mounted = [book.weapons[m.weapon] for v in start.vehicles.values() for m in v.mounts]
        self._edges = {each.id: _edges(book, each, mounted) for each in start.characters.values()}
        self._options: dict[Hashable, dict[Use, RatedAttack | None]] = {}
        self._rankings: dict[Hashable, list[RatedAttack]] = {}
        self._harms: dict[Hashable, float] = {}

    def best(self, fight: Fight, who: Character, foe: Mover, meters: int) -> RatedAttack | None:
        """The attack that should do the most harm to the foe, or to the foe's vehicle."""
        best = self._best_at(fight, who, foe, meters)
        if fight.vehicles and isinstance(foe, Character) and _rides_apart(who, foe):
            other = self._best_at(fight, who, fight.vehicles[foe.body.aboard], meters)
            if other and (not best or other.worth > best.worth):
                return other
        return best

    def strike(self, battle: Battle, option: RatedAttack) -> None:
        volley, dice = option.volley, battle.dice
        if volley is None:
            battle.attempt(option.attack)
        else:
            stage = volley.stage
            stage.reset(battle.fight)
            scene = volley.roll(dice)
            after = volley.commit(dice, scene)
            if scene is stage.scene:  # Every shot missed.
                battle.go_on(after, ())
            else:
                battle.go_on(aftermath(dice, after), stage.victims)

    def _best_at(self, fight: Fight, who: Character, foe: Mover, meters: int) -> RatedAttack | None:
        brawlers = _brawlers(fight, who, foe)
        bystander = brawlers[0] if brawlers else ""
        band = bisect_left(self._edges[who.id], meters)
        facing = situation(fight, who, foe, band, len(brawlers))
        ready = [supply(who, each) for each in who.weapons]
        if self._slow_guns:
            ready += [armament(fight, who, each.id).resting for each in who.weapons]
        key: Hashable = facing, bystander, *ready
        if who.attacks or who.body.aboard:
            key = key, *_fitted_state(fight, who, foe)
        ranking = self._rankings.get(key) if self._reuse else None
        if ranking is None:
            uses = _uses(fight, who, foe, meters, bystander)
            ranking = self._rankings[key] = self._ranked(fight, who, foe, facing, uses)
        for option in ranking:
            if not option.explodes or _clear_of_friends(fight, who, foe, meters):
                return option
        return None

    def _ranked(
        self, fight: Fight, who: Character, foe: Mover, facing: Hashable, uses: list[Use]
    ) -> list[RatedAttack]:
        full = len(self._options) > MOST_KEPT or len(self._rankings) > 10 * MOST_KEPT
        if full or not self._reuse:
            self._options.clear()
            self._rankings.clear()
            self._harms.clear()
        options = self._options.setdefault(facing, {})
        options |= {use: self._rated(fight, who, foe, use) for use in uses if use not in options}
        return sorted(filter(None, map(options.get, uses)), key=lambda option: -option.worth)

    def _rated(self, fight: Fight, who: Character, foe: Mover, use: Use) -> RatedAttack | None:
        attack = Attack(who.id, (foe.id,), use.weapon, None, use.shots, use.seu, use.mode)
        if use.bystander:
            attack = attack._replace(crowd=True, bystander=use.bystander)
        volley = plan_attack(fight, attack)
        if any(each.binding or each.code in _OBEYED for each in volley.objections):
            return None
        chance, harm = hit_percent(volley.to_hit), self._harm(volley, foe, use)
        # A stage with a vehicle on it, or a blast on the map, may hold others the next time.
        explodes = volley.shots[0].strike.grenade is not None
        lasts = not (fight.vehicles or (explodes and position(fight, foe)))
        kept = volley if self._reuse and lasts else None
        return (
            RatedAttack(chance * use.shots * harm, chance, attack, explodes, kept) if harm else None
        )

    def _harm(self, volley: Volley, foe: Mover, use: Use) -> float:
        """What a hit does on average to the foe as they began, less any defense that is spent."""
        shot, stage, book = volley.shots[0], volley.stage, self._start.rulebook
        spent = _spent(book, foe) if isinstance(foe, Character) else None
        sheltered = stage.fight.vehicles and _ride_stance(stage.fight, foe)
        # More poison or another hold adds nothing to one that they already have.
        lasting = (shot.strike.venom[0] or shot.strike.holder) and _afflictions(foe)
        key = (
            use.weapon,
            shot.aim.arm,
            lasting,
            use.mode,
            shot.strike.pool,
            shot.strike.venom,
            foe.id,
            spent,
            sheltered or 0,
        )
        if key not in self._harms:
            scene, hit = stage.scene, coloured(book, "green")
            if isinstance(foe, Character):
                victim, body = stage.victims[foe.id], self._as_at_start(foe)
                scene = scene.with_body(victim, body)
            after = [shot.hit(RandomDice(seed), scene, hit) for seed in range(TRIALS)]
            if isinstance(foe, Character):
                bodies = (each.bodies[victim.place] for each in after)
                harms = [
                    _share_lost(body, each, lasting or (), stage.fight.turn) for each in bodies
                ]
            else:
                place = stage.rides[foe.id].place
                harms = [DAMAGED_VEHICLE if each.worst[place] else 0.0 for each in after]
            self._harms[key] = sum(harms) / TRIALS
        return self._harms[key]

    def _as_at_start(self, foe: Character) -> Body:
        body = self._start.characters[foe.id].body._replace(aboard=foe.body.aboard)
        suit, screen = _spent(self._start.rulebook, foe)
        body = body._replace(suit_wear=foe.body.suit_wear) if suit else body
        return body._replace(seu=0) if screen else body


def _rides_apart(who: Character, foe: Character) -> bool:
    return foe.body.aboard not in {"", who.body.aboard}


def _aboard(piece: Mover) -> str:
    return piece.body.aboard if isinstance(piece, Character) else piece.id


def _spent(book: Rulebook, who: Character) -> tuple[bool, bool]:
    """Whether the suit, and whether the screen, has stopped working."""
    suit, screen = who.suit, who.screen
    return (
        bool(suit) and not works(book.defenses[suit], who.body),
        bool(screen) and not works(book.defenses[screen], who.body),
    )


def _afflictions(foe: Mover) -> tuple[str, ...]:
    return tuple(kind for kind in ("poisoned", "pinned") if find(foe.conditions, kind))


def _share_lost(before: Body, after: Body, already: tuple[str, ...], turn: int) -> float:
    """Poison that is yet to work counts too, unless it is among what they have `already`."""
    if not after.active or after.has("entangled"):
        return 1
    worn = after._replace(conditions=()) != before._replace(conditions=())
    lost, poison = before.stamina - after.stamina, after.has("poisoned")
    if poison and poison.until and "poisoned" not in already and not before.has("poisoned"):
        lost += poison.amount * (poison.until - turn)
    held = (
        HELD if after.has("pinned") and "pinned" not in already and not before.has("pinned") else 0
    )
    return max(min(1, lost / before.stamina + held), WORN_DEFENSE * worn)


def _edges(book: Rulebook, who: Character, mounted: list[Weapon]) -> list[int]:
    """The last meter of each stretch of range in which the character's attacks are the same."""
    guns = [gun for each in who.weapons if (gun := gun_row(book, each.id))]
    bands = (m for gun in (*guns, *mounted) for m in (*gun.ranges, gun.minimum - 1))
    own = (m for each in who.attacks for m in (each.reach, *each.ranges))
    return sorted({reach(book, who), *bands, *own})


def _clear_of_friends(fight: Fight, who: Character, foe: Mover, meters: int) -> bool:
    radius, there = fight.rulebook.figure("blast-radius"), position(fight, foe)
    if meters <= radius or not there:
        return meters > radius
    units = picked_up(fight, Blast(USUAL_LOAD, at=there)).targets if fight.squads else ()
    if any(each in fight.squads and fight.side_of(each) == who.side for each in units):
        return False
    friends = (each for each in fight.characters.values() if each.side == who.side)
    return all(dist(at, there) > radius for each in friends if (at := position(fight, each)))
