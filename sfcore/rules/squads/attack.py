"""A unit's attack: one roll for each weapon type, with the damage multiplied by the bodies."""

from collections.abc import Iterator
from typing import NamedTuple

from sfcore.dice import Dice
from sfcore.errors import BadInputError, Objection, one_of, within
from sfcore.model.action_limits import COVERS, MOST_MODIFIER
from sfcore.model.actions import Attack, SquadAttack
from sfcore.model.character import ABILITIES, SKILLS, Body, Character
from sfcore.model.fight import Fight
from sfcore.model.squad import Squad
from sfcore.rulebook.rows import BANDS, Weapon
from sfcore.rules.combat.ground_cover import blocked, cover_from_ground
from sfcore.rules.combat.melee import melee_modifiers
from sfcore.rules.combat.modifiers import shooter_modifiers
from sfcore.rules.combat.squad_losses import take_losses
from sfcore.rules.combat.volley import roll_to_hit
from sfcore.rules.combat.weapon_settings import set_weapon, strike_of
from sfcore.rules.core.plan import Objections
from sfcore.rules.core.scene import Aim, Strike, ToHit
from sfcore.rules.core.steps import Steps
from sfcore.rules.people.to_hit import band_of, modifier
from sfcore.rules.space.blast_areas import behind_smoke
from sfcore.rules.space.grid import ground, objections_to_ordering, squares_apart
from sfcore.rules.squads.muster import most_carriers
from sfcore.rules.variants.pipeline import steps_for


class Salvo(NamedTuple):
    """The bodies of a unit that use one weapon type."""

    weapon: str
    bodies: int
    to_hit: ToHit
    strike: Strike
    in_range: bool


class Losses(NamedTuple):
    bodies: int
    wounds: int


class Fusillade(NamedTuple):
    """A planned squad attack."""

    fight: Fight
    steps: Steps
    squad: Squad
    target: Squad
    salvos: tuple[Salvo, ...]
    objections: list[Objection]

    @property
    def to_hit(self) -> ToHit:
        return self.salvos[0].to_hit

    def roll(self, dice: Dice) -> Losses:
        losses = Losses(self.target.bodies, self.target.wounds)
        for salvo in self.salvos:
            losses = _fire(dice, self, salvo, losses)
        return losses

    def run(self, dice: Dice) -> Fight:
        target, turn, (bodies, wounds) = self.target, self.fight.turn, self.roll(dice)
        lost_on = turn if bodies < target.bodies else target.lost_on
        return self.fight.put(
            target._replace(bodies=bodies, wounds=wounds, lost_on=lost_on),
            self.squad._replace(acted_on=turn, hidden=False),
        )


def _fire(dice: Dice, plan: Fusillade, salvo: Salvo, losses: Losses) -> Losses:
    by, target = plan.squad.id, plan.target
    hit = roll_to_hit(dice, by, (target,), salvo.weapon, salvo.to_hit)
    if hit is None:
        return losses
    each = max(0, plan.steps.damage(dice, by, salvo.strike, hit) - target.protection)
    points = each * salvo.bodies
    before = target._replace(bodies=losses.bodies, wounds=losses.wounds)
    after = take_losses(dice, before, "squad-hurt", points, each=each, firing=salvo.bodies)
    return Losses(after.bodies, after.wounds)


def typical_member(squad: Squad) -> Character:
    """A typical member, for the steps that work out one character's chance."""
    scores = dict.fromkeys(ABILITIES, squad.sta) | {"dex": squad.dex, "str": squad.strength}
    skills = dict.fromkeys(SKILLS, squad.level)
    return Character(
        squad.id,
        squad.name,
        scores,
        Body(squad.sta),
        skills=skills,
        moving=squad.moving,
        blow=squad.blow,
        printed={"rw": squad.rw, "m": squad.m} if squad.rw or squad.m else {},
    )


def _weapon_types(squad: Squad) -> Iterator[tuple[str, int]]:
    """Those who carry the heavy weapons are the last to fall."""
    carriers = min(squad.carriers, squad.bodies) if squad.heavy else 0
    if squad.bodies > carriers or not carriers:
        yield squad.weapon, squad.bodies - carriers
    if carriers:
        yield squad.heavy, carriers


def _shots(fight: Fight, steps: Steps, action: SquadAttack, weapon: Weapon, bodies: int) -> Salvo:
    book, squad, target = fight.rulebook, fight.squads[action.by], fight.squads[action.target]
    dial = max(weapon.dial[0], min(squad.seu, weapon.dial[-1])) if weapon.dial else None
    mode = "burst" if squad.burst and weapon.burst_dice else ""
    attack = Attack(
        squad.id,
        (target.id,),
        weapon.id,
        seu=dial,
        mode=mode,
        modifier=action.modifier,
        cover=action.cover,
    )
    firing = set_weapon(book, attack, weapon)
    band = band_of(weapon, squares_apart(squad.square, target.square) * book.figure("square"))
    aim = Aim(
        fight,
        attack,
        typical_member(squad),
        weapon,
        weapon.skill,
        band or BANDS[-1],
        firing.mode.name == "burst",
    )
    cover = ground(fight, target.square)
    if cover != "hard" and behind_smoke(fight, squad, target.id):
        cover = "soft"
    cover = action.cover or cover
    covers = (
        steps.cover(aim, cover if cover in {"soft", "hard"} else ""),
        cover_from_ground(aim, steps, target.id),
    )
    best = min(filter(None, covers), key=lambda line: line.value, default=None)
    theirs = modifier(book, f"target-{target.moving}"), best
    lines = [*shooter_modifiers(aim, steps), *(each for each in theirs if each and each.value)]
    strike = strike_of(book, firing, aim.band, 1)
    return Salvo(weapon.name, bodies, steps.to_hit(aim, lines), strike, band is not None)


def _blows(fight: Fight, steps: Steps, action: SquadAttack, bodies: int) -> Salvo:
    squad, target = fight.squads[action.by], fight.squads[action.target]
    hands = fight.rulebook.melee_weapons["unarmed"]
    attack = Attack(squad.id, (target.id,), modifier=action.modifier)
    aim = Aim(fight, attack, typical_member(squad), hands, "melee")
    to_hit = steps.to_hit(aim, list(melee_modifiers(aim, None)))
    strike = Strike("melee", hands.defense, squad.blow, arm=hands)
    adjacent = squares_apart(squad.square, target.square) <= 1
    return Salvo("Hand to hand", bodies, to_hit, strike, adjacent)


def salvos_of(fight: Fight, action: SquadAttack) -> tuple[Salvo, ...]:
    """One for each weapon type, in range or not."""
    book, steps = fight.rulebook, steps_for(fight.system, fight.options)
    return tuple(
        _shots(fight, steps, action, book.weapons[weapon], bodies)
        if weapon
        else _blows(fight, steps, action, bodies)
        for weapon, bodies in _weapon_types(fight.squads[action.by])
    )


def plan_squad_attack(fight: Fight, action: SquadAttack) -> Fusillade:
    squad, target = fight.squad(action.by, "by"), fight.squad(action.target, "target")
    within(action.modifier, -MOST_MODIFIER, MOST_MODIFIER, "modifier")
    one_of(action.cover, COVERS, "cover")
    if squad is target:
        raise BadInputError("a unit cannot be its own target", "target")
    return fusillade(fight, squad, target, salvos_of(fight, action))


def fusillade(fight: Fight, squad: Squad, target: Squad, salvos: tuple[Salvo, ...]) -> Fusillade:
    """The plan of firing those of these salvos that are in range."""
    steps = steps_for(fight.system, fight.options)
    firing = [each for each in salvos if each.in_range]
    objections = _objections(fight, squad, target)
    for salvo in salvos:
        if not salvo.in_range:
            text = f"{salvo.weapon} does not reach {target.name}."
            objections.append(Objection("out-of-range", text, "house.squad.attack", not firing))
    return Fusillade(fight, steps, squad, target, tuple(firing or salvos), objections)


def _objections(fight: Fight, squad: Squad, target: Squad) -> Objections:
    objections = objections_to_ordering(fight, squad)
    if fight.obstacles:
        objections.extend(blocked(fight, squad.id, target.id))
    if squad.broken:
        objections.forbid("broken", f"{squad.name} is broken.", "house.squad.morale")
    if not target.is_up:
        objections.forbid("gone", f"{target.name} is no longer on the map.", "house.squad.losses")
    if squad.heavy and squad.carriers > (most := most_carriers(fight.rulebook, squad)):
        text = f"A unit of {squad.started} may carry {most} heavy weapons."
        objections.forbid("heavies", text, "house.squad.heavy")
    if squad.acted_on == fight.turn:
        objections.remind("acted", f"{squad.name} has already attacked.", "house.squad.turn")
    return objections
