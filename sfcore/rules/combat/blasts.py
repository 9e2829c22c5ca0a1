"""Grenades and explosives going off."""

from collections.abc import Iterable
from typing import NamedTuple

from sfcore.dice import Dice, Pool
from sfcore.errors import BadInputError, UnfitValueError, one_of, within
from sfcore.model.action_limits import LONGEST_TIMER, MOST_GRAMS, MOST_ORDNANCE
from sfcore.model.actions import Blast
from sfcore.model.character import Body
from sfcore.model.fields import point, so_many
from sfcore.model.fight import Fight, Hazard, HazardKind
from sfcore.rulebook import Rulebook
from sfcore.rulebook.rows import Grenade
from sfcore.rules.combat.squad_losses import blast_squad
from sfcore.rules.combat.structures import damage_wall
from sfcore.rules.core.plan import Objections, Plan
from sfcore.rules.core.scene import Hit, Ride, Scene, Strike, Target, Victim, Wall, glancing
from sfcore.rules.people.abilities import passes
from sfcore.rules.people.ammunition import check_supply, spend
from sfcore.rules.people.defenses import keeps_out_gas
from sfcore.rules.people.hide import shrugs_off, through_hide
from sfcore.rules.people.wounds import PLAIN_HIT, knock_out, poison, wound
from sfcore.rules.space.blast_areas import (
    as_the_referee_says,
    blast_radius,
    on_stage,
    on_their_side,
    picked_up,
    with_burst,
)
from sfcore.rules.space.breaches import open_breaches, with_sections
from sfcore.rules.space.distance import position
from sfcore.rules.stage import Stage
from sfcore.rules.vehicles.damage import hit_vehicle


class Explosion(NamedTuple):
    """A blast and who it catches: `inside` it, `near` enough for half, or `far` enough to stun."""

    blast: Blast
    strike: Strike
    inside: tuple[Target, ...]
    near: tuple[Target, ...]
    far: tuple[Target, ...]

    def share(self, target: Target, points: int) -> int:
        return points if target in self.inside else points // 2

    def hit_on(self, target: Target, hit: Hit) -> Hit:
        """Only the one it was aimed at can be knocked out by the roll."""
        return hit if target.id in self.blast.targets[:1] else PLAIN_HIT


def charges(book: Rulebook, load: str, grams: int | None) -> int:
    """How many of the load go off together. TD-19 is counted in its smallest charges."""
    if load not in book.grenades or not book.grenades[load].charge or grams is None:
        return 1
    one = book.figure("charge-grams")
    if within(grams, one, MOST_GRAMS, "grams") % one:
        raise UnfitValueError(f"must be a multiple of {one}", "grams")
    return grams // one


def _strike(book: Rulebook, blast: Blast) -> Strike:
    if blast.load == "parabattery":
        kind = one_of(str(blast.battery), book.parabatteries, "battery", "parabattery type")
        number = int(kind) * book.figure("battery-dice")
        return Strike("blast", "inertia", Pool(number), number)
    if blast.load in book.ordnance:
        number = within(blast.number, 1, MOST_ORDNANCE, "number")
        device = book.ordnance[blast.load]
        return Strike("blast", "none", structure=number * device.points, structure_rule=device.rule)
    row = book.grenades[one_of(blast.load, (*book.grenades, *book.ordnance), "load", "grenade")]
    number = charges(book, row.id, blast.grams)
    pool = Pool(row.dice, 10, (number - 1) * book.figure("charge-extra"))
    structure = row.structure_placed if blast.placed else row.structure
    dice = row.dice * number or None
    return Strike("blast", row.defense, pool, dice, structure, burns=row.burns, grenade=row)


def _caught(stage: Stage, ids: Iterable[str]) -> tuple[Target, ...]:
    """A blast that reaches a vehicle or anyone in it reaches it, and those it does not shelter."""
    caught: dict[Target, None] = {}
    for target in (stage.target(each) for each in ids if each not in stage.fight.squads):
        ride = target.ride if isinstance(target, Victim) else target
        if isinstance(ride, Ride):
            caught[ride] = None
            caught |= dict.fromkeys(ride.riders if ride.exposed else ())
        else:
            caught[target] = None
    return tuple(t for t in caught if not (isinstance(t, Ride) and t.type.kind == "glider"))


def explosion(stage: Stage, blast: Blast) -> Explosion:
    inside = _caught(stage, blast.targets)
    near = tuple(each for each in _caught(stage, blast.near) if each not in inside)
    far = tuple(each for each in _caught(stage, blast.far) if each not in inside + near)
    book = stage.fight.rulebook
    return Explosion(blast, stage.steps.strike(book, _strike(book, blast)), inside, near, far)


def explode(dice: Dice, stage: Stage, bang: Explosion, scene: Scene, hit: Hit) -> Scene:
    """Damage is rolled once, and each victim saves."""
    strike, by = bang.strike, bang.blast.by
    charge = bool(strike.grenade and strike.grenade.charge)
    reached = [each for each in bang.inside + bang.near if dice.follows(each.id)]
    rolled = any(isinstance(t, Victim) or (charge and isinstance(t, Wall)) for t in reached)
    named = dict.fromkeys((*bang.blast.targets, *bang.blast.near))
    squads = [each for each in named if each in stage.fight.squads and dice.follows(each)]
    if bang.blast.load in stage.fight.rulebook.ordnance:
        squads = []
    points = stage.steps.damage(dice, by, strike, hit) if rolled or squads else 0
    row = strike.grenade or stage.fight.rulebook.ordnance.get(bang.blast.load)
    name = row.name if row else "Parabattery"
    dice.tell("explodes" if points else "goes-off", by, load=name, points=points)
    for target in reached:
        share = bang.share(target, points)
        if isinstance(target, Ride):
            scene = hit_vehicle(dice, by, target, scene, strike.dice)
        elif isinstance(target, Wall):
            blown = share if bang.blast.placed else share // 2
            scene = damage_wall(
                dice, target, scene, blown if charge else strike.structure, strike.structure_rule
            )
        else:
            body = scene.bodies[target.place]
            body = _catch(dice, target, body, share, strike, bang.hit_on(target, hit))
            if bang.blast.at and position(stage.fight, target.character):
                body = body.minus("in-smoke")  # The map says who is in this cloud.
            scene = scene.with_body(target, body)
    for target in bang.far:
        if isinstance(target, Victim) and dice.follows(target.id):
            scene = scene.with_body(target, _shake(dice, target, scene.bodies[target.place]))
    for ident in squads:
        share = points if ident in bang.blast.targets else points // 2
        scene = _catch_squad(dice, stage.fight, scene, ident, (share, strike.grenade))
    return scene


def _catch_squad(
    dice: Dice, fight: Fight, scene: Scene, ident: str, blow: tuple[int, Grenade | None]
) -> Scene:
    caught = {each.id: each for each in scene.squads}
    before = caught.get(ident, fight.squads[ident])
    after = blast_squad(dice, before, *blow)
    caught[ident] = after._replace(lost_on=fight.turn) if after.bodies < before.bodies else after
    return scene._replace(squads=tuple(caught.values()))


def _shake(dice: Dice, victim: Victim, body: Body) -> Body:
    if not body.active or victim.character.kind == "robot" or "blast" in victim.character.immune:
        return body
    if not passes(dice, "brace", victim, body, "rs"):
        return knock_out(victim, body, "shock-wave")
    dice.tell("resisted", victim.id)
    return body


def _catch(dice: Dice, victim: Victim, body: Body, points: int, strike: Strike, hit: Hit) -> Body:
    row = strike.grenade
    if row and row.condition == "smoke":
        body = body.plus("in-smoke", victim.fight.turn + row.turns)
    if shrugs_off(dice, victim, strike) or (row and row.gas and keeps_out_gas(dice, victim)):
        return body
    saved = row is not None and saves(dice, victim, body, row)
    if not strike.pool.number:
        if saved:
            dice.tell("dodged" if row and row.save == "rs" else "resisted", victim.id)
        return _afflict(dice, victim, body, row) if row and not saved else body
    points = after_saving(points, saved=saved)
    if saved:
        dice.tell("dives-clear", victim.id, points=points)
    body, pierced = wound(dice, victim, body, points, strike, hit)
    if row and row.condition == "alight":
        dice.tell("set-alight", victim.id, turns=row.turns, fire=str(victim.book.pool("fire")))
        body = body.plus("alight", victim.fight.turn + row.turns, amount=int(saved))
    return knock_out(victim, body, "knockout") if hit.knockout and pierced else body


def saves(dice: Dice, victim: Victim, body: Body, row: Grenade) -> bool:
    """Nobody who is down can dodge, but their lungs still resist."""
    if row.save == "rs":
        return body.active and passes(dice, "dodge", victim, body, "rs")
    return row.save == "sta" and body.stamina > 0 and passes(dice, "resist", victim, body, "sta")


def after_saving(points: int, *, saved: bool) -> int:
    return points // 2 if saved else points


def only_wounds(row: Grenade) -> bool:
    """Whether, as it goes off, it does damage and nothing else."""
    return bool(row.dice) and not row.gas


def _afflict(dice: Dice, victim: Victim, body: Body, row: Grenade) -> Body:
    if row.condition == "poisoned":
        amount = through_hide(dice, victim, row.amount, ["gas"] if row.gas else [])
        return poison(dice, victim, body, amount, row.turns) if amount else body
    if row.condition != "entangled":
        return knock_out(victim, body, row.condition)
    mighty = victim.character.kind == "creature" and body.stamina > victim.book.figure(
        "tangler-stamina"
    )
    turns = 1 if mighty else row.turns
    dice.tell("entangled", victim.id, turns=turns)
    return body.plus("entangled", victim.fight.turn + turns)


def left_behind(dice: Dice, fight: Fight, blast: Blast) -> Fight:
    """The fight with the blast's lit fuse, or with its cloud of smoke."""
    row = fight.rulebook.grenades.get(blast.load)
    if row and blast.at and not blast.timer and row.condition != "smoke":
        return with_burst(fight, blast.at, blast_radius(fight.rulebook, row.id, blast.grams))
    if row is None or not (blast.timer or row.condition == "smoke"):
        return fight
    kind: HazardKind = "fuse" if blast.timer else "smoke"
    turns = blast.timer or row.turns
    dice.tell(kind, blast.by, load=row.name, turns=turns)

    def named(ids: Iterable[str]) -> tuple[str, ...]:
        """Those on the map are caught by where they stand when it goes off."""
        return tuple(t for t in ids if not (blast.at and position(fight, fight.piece(t))))

    hazard = Hazard(
        fight.free_id(kind), kind, row.id, fight.turn, fight.turn + turns, blast.by,
        named(blast.targets), blast.grams or 0, blast.placed, blast.at,
        named(blast.near), named(blast.far),
    )  # fmt: skip
    return fight._replace(hazards={**fight.hazards, hazard.id: hazard})


def check_blast(book: Rulebook, blast: Blast, objections: Objections) -> None:
    row = book.grenades.get(blast.load)
    if (blast.near or blast.far) and row and not row.charge:
        text = f"A grenade does nothing beyond {book.figure('blast-radius')} m."
        objections.forbid("no-fringe", text, "gren.basics")
    longest = book.figure("longest-fuse")
    if within(blast.timer, 0, LONGEST_TIMER, "timer") and blast.load not in book.grenades:
        raise BadInputError("only a grenade or a charge has a timer", "timer")
    if blast.timer > longest and not book.grenades[blast.load].charge:
        text = f"A grenade's timer runs {so_many(longest, 'turns')} at most."
        objections.forbid("long-timer", text, "gren.basics")


def with_walls_in_reach(fight: Fight, blast: Blast) -> Fight:
    """A charge strikes the walls and doors that it reaches, even those not singled out."""
    row = fight.rulebook.grenades.get(blast.load)
    if not (fight.obstacles and blast.at and row and row.charge) or blast.timer:
        return fight
    return with_sections(fight, blast.at, blast_radius(fight.rulebook, row.id, blast.grams))


def plan_blast(fight: Fight, blast: Blast) -> Plan:
    point(blast.at)
    blast = on_their_side(fight, blast)
    fight = with_walls_in_reach(fight, blast)
    caught = picked_up(fight, blast)
    stage = Stage(fight, on_stage(fight, caught), "targets")
    bang = explosion(stage, caught)
    objections = Objections()
    check_blast(fight.rulebook, blast, objections)
    if blast.load in fight.rulebook.ordnance and (stage.victims or stage.rides):
        text = "Only its damage to structures is known, so settle the rest yourself."
        objections.remind("structures-only", text, "house.structure")
    hit = glancing(fight.rulebook) if blast.stray else PLAIN_HIT
    by = fight.character(blast.by, "by") if blast.by else None
    setter = by if blast.placed and blast.load in fight.rulebook.grenades else None
    used = charges(fight.rulebook, blast.load, blast.grams)
    if setter:
        check_supply(fight, setter, blast.load, used, objections)

    def run(dice: Dice) -> Fight:
        after = fight
        if not blast.timer:
            after = stage.play(dice, lambda scene: explode(dice, stage, bang, scene, hit))
        if setter:
            who = after.characters[setter.id]
            weapons, body = spend(dice, after, who, blast.load, used, 1)
            after = after.put(who._replace(weapons=weapons, body=body))
        return left_behind(dice, open_breaches(dice, after), blast)

    return Plan(run, objections)


def set_off_fuse(dice: Dice, fight: Fight, fuse: Hazard) -> Fight:
    """People move while a timer runs, so the referee says who is there, unless the map can."""
    targets, near, far = (tuple(filter(fight.find, r)) for r in (fuse.targets, fuse.near, fuse.far))
    blast = Blast(fuse.load, targets, near, far, fuse.grams or None, placed=fuse.placed, at=fuse.at)
    if fuse.at is None or targets or near or far:
        dice.tell("timer-ends", "", load=fight.rulebook.grenades[fuse.load].name)
        blast = as_the_referee_says(dice, fight, blast)
    return plan_blast(fight, blast).run(dice)
