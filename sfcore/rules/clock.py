"""Ending a turn and starting the next: fires, poison, countdowns, fuses and forced moves."""

from sfcore.dice import Dice
from sfcore.errors import within
from sfcore.model.actions import Blast, EndTurn
from sfcore.model.character import Body, Character
from sfcore.model.conditions import Condition
from sfcore.model.fight import TURNS_A_MINUTE, Fight
from sfcore.model.vehicle import Vehicle
from sfcore.rules.blasts import plan_blast
from sfcore.rules.control import driver_score, lose_control
from sfcore.rules.crashes import crash_from_air
from sfcore.rules.defenses import screen_is_on
from sfcore.rules.gliding import glide, shed_parawings
from sfcore.rules.overrides import MOST_TURNS
from sfcore.rules.plan import Plan
from sfcore.rules.ranging import gap_change, member
from sfcore.rules.scene import Ride, Scene, Victim
from sfcore.rules.speed import speed_limits
from sfcore.rules.stage import Stage, with_body
from sfcore.rules.wounds import beyond_harm, lose, revival_turns

# These come and go every turn, so their end is not news.
_QUIET = frozenset({"engaged", "defending", "surprised", "shaken", "recovering", "reversing"})


def plan_end_turn(fight: Fight, action: EndTurn) -> Plan:
    last = fight.turn + within(action.turns, 1, MOST_TURNS, "turns")

    def run(dice: Dice) -> Fight:
        now = fight
        while now.turn < last:
            before, noted = now, len(dice.notes)
            now = _pass(dice, _end(dice, now), 1)
            if now.turn == last or len(dice.notes) > noted:
                dice.tell("turn", "", turn=now.turn)
            now = _start(dice, now)
            # After a turn in which nothing changed, nothing will until the next deadline.
            if (now.characters, now.vehicles) == (before.characters, before.vehicles):
                now = _pass(dice, now, max(0, min(last - 1, _next_deadline(now)) - now.turn))
        return now

    return Plan(run)


def _next_deadline(fight: Fight) -> int:
    """The first turn whose end does anything, for a fight at rest."""
    if fight.wind > 1 and any(_gliding(fight, each) for each in fight.vehicles.values()):
        return fight.turn  # In a strong wind a glider does not sink every turn.
    people = fight.characters.values()
    conditions = [c for each in people for c in each.body.conditions]
    conditions += [c for each in fight.vehicles.values() for c in each.craft.conditions]
    deadlines = [each.until for each in conditions if each.until is not None]
    deadlines += [each.until for each in fight.hazards.values()]
    deadlines += [
        fight.turn + t for each in people if (t := revival_turns(fight, each)) is not None
    ]
    return min(deadlines, default=fight.turn + MOST_TURNS)


def _pass(dice: Dice, fight: Fight, turns: int) -> Fight:
    """Move the clock on, with what grows steadily: gaps in a chase, and screens' idle drain."""
    if not turns:
        return fight
    gaps = dict(fight.gaps)
    for key, gap in fight.gaps.items():
        pieces = [member(fight, each) for each in gap.between]
        if change := gap_change(fight, gap):
            gaps[key] = gap = gap._replace(meters=gap.meters + change * turns)  # noqa: PLW2901
            if pieces[0] and pieces[1] and turns == 1 and gap.meters <= 0 < gap.meters - change:
                dice.tell("draws-level", pieces[0].id, target=pieces[1].id)
    minutes = (fight.turn + turns - 1) // TURNS_A_MINUTE - (fight.turn - 1) // TURNS_A_MINUTE
    drained = []
    for who in fight.characters.values() if minutes else ():
        if screen_is_on(who) and who.body.seu:
            screen = fight.rulebook.defenses[who.screen]
            if cost := min(who.body.seu, minutes * screen.seu_per_minute):
                left = who.body.seu - cost
                dice.tell("screen-idles", who.id, defense=screen.name, seu=cost, left=left)
                drained.append(who._replace(body=who.body._replace(seu=left)))
    vehicles = [
        each._replace(craft=each.craft._replace(moved=None, braked=0))
        for each in fight.vehicles.values()
        if each.craft.moved is not None or each.craft.braked
    ]
    fight = fight.put(*drained, *vehicles)
    return fight._replace(turn=fight.turn + turns, gaps=gaps, step=0, order=(), tied=())


def _gliding(fight: Fight, vehicle: Vehicle) -> bool:
    return fight.type_of(vehicle).kind == "glider" and vehicle.craft.altitude > 0


def _end(dice: Dice, fight: Fight) -> Fight:
    for hazard in [each for each in fight.hazards.values() if each.until <= fight.turn]:
        fight = fight._replace(hazards={k: v for k, v in fight.hazards.items() if k != hazard.id})
        if hazard.kind == "smoke":
            dice.tell("smoke-clears", "")
            continue
        targets = tuple(filter(fight.find, hazard.targets))
        blast = Blast(hazard.load, targets, grams=hazard.grams or None, placed=hazard.placed)
        fight = plan_blast(fight, blast._replace(at=hazard.at)).run(dice)
    for vehicle in list(fight.vehicles.values()):
        if vehicle.craft.conditions or _gliding(fight, vehicle):
            stage = Stage(fight, [vehicle.id])
            scene = _end_vehicle(dice, stage.rides[vehicle.id], stage.scene)
            fight = stage.commit(stage.settle(dice, scene))
    fight = shed_parawings(fight)
    people = [each for each in fight.characters.values() if each.body.conditions or each.died_on]
    return fight.put(*(_end_character(dice, fight, each) for each in people))


def _expired(fight: Fight, conditions: tuple[Condition, ...]) -> list[Condition]:
    return [each for each in conditions if each.until is not None and 0 <= each.until <= fight.turn]


def _end_vehicle(dice: Dice, ride: Ride, scene: Scene) -> Scene:
    fight, craft = ride.fight, scene.crafts[ride.place]
    if _gliding(fight, ride.vehicle) and craft.moved is None:
        scene = glide(dice, ride, scene, "", ())
    ending = {each.kind for each in _expired(fight, craft.conditions)}
    if ending & {"going-down", "forced-landing"} and ride.type.kind != "ground":
        dice.tell("out-of-time", ride.id)
        scene = crash_from_air(dice, ride, scene)
    craft = scene.crafts[ride.place]
    for condition in _expired(fight, craft.conditions):
        craft = craft.minus(condition.kind)
        if condition.kind == "reversing":
            craft = craft._replace(speed=0)
        elif condition.kind == "stalled" and not (craft.has("wrecked") or craft.has("overturned")):
            dice.tell("restarts", ride.id)
            craft = craft._replace(crashed=False)
        elif condition.kind not in _QUIET:
            dice.tell("wears-off", ride.id, what=ride.book.conditions[condition.kind].name)
    return scene.with_craft(ride, craft)


def _end_character(dice: Dice, fight: Fight, who: Character) -> Character:
    book, body = fight.rulebook, who.body
    last_chance = revival_turns(fight, who) == 0 and not body.has("freezing")
    for condition in _expired(fight, body.conditions):
        body = body._replace(conditions=tuple(c for c in body.conditions if c != condition))
        if condition.kind == "freezing":
            dice.tell("frozen", who.id, turns=book.conditions["frozen"].turns)
            body = body.plus("frozen", fight.turn + book.conditions["frozen"].turns)
        elif condition.kind == "growing-limb":
            who = who._replace(limbs=max(0, who.limbs + condition.amount))
            dice.tell("limbs", who.id, limbs=who.limbs)
        elif condition.kind == "coma" and body.stamina > 0:
            body = _coma_ends(dice, who, body)
        elif body.stamina > 0 and condition.kind not in _QUIET:
            kind = "wakes" if condition.kind == "unconscious" else "wears-off"
            dice.tell(kind, who.id, what=book.conditions[condition.kind].name)
    if last_chance:
        dice.tell("too-late", who.id)
    return who if body is who.body else with_body(fight, who, body)


def _coma_ends(dice: Dice, who: Character, body: Body) -> Body:
    if body.has("frozen") or body.has("freezing"):
        return body.plus("coma")
    dice.tell("dies-in-coma", who.id)
    return body._replace(stamina=0)


def _start(dice: Dice, fight: Fight) -> Fight:
    burning = [each for each in fight.vehicles.values() if each.craft.burning]
    for who in [occupant.id for each in burning for occupant in fight.occupants(each)]:
        fight = Stage(fight, [who]).change(dice, who, lambda v, body: _burn(dice, v, body, 1))
    for character in list(fight.characters.values()):
        if character.body.has("alight") or character.body.has("poisoned"):
            stage = Stage(fight, [character.id])
            fight = stage.change(dice, character.id, lambda v, body: _fester(dice, v, body))
    for vehicle in list(fight.vehicles.values()):
        if vehicle.craft.under_way and fight.type_of(vehicle).kind != "glider":
            stage = Stage(fight, [vehicle.id])
            scene = _forced_move(dice, stage.rides[vehicle.id], stage.scene)
            fight = stage.commit(stage.settle(dice, scene))
    return fight


def _burn(dice: Dice, victim: Victim, body: Body, divisor: int) -> Body:
    if beyond_harm(victim, body):
        return body
    points = dice.total("fire", victim.id, victim.book.pool("fire")) // divisor
    return lose(dice, victim, body, points, "burnt")


def _fester(dice: Dice, victim: Victim, body: Body) -> Body:
    if alight := body.has("alight"):
        # The amount marks a passed save, which halves the later dice too.
        body = _burn(dice, victim, body, 2 if alight.amount else 1)
    if (poisoned := body.has("poisoned")) and body.stamina > 0:
        body = lose(dice, victim, body, poisoned.amount, "poison")
    return body


def _forced_move(dice: Dice, ride: Ride, scene: Scene) -> Scene:
    craft = scene.crafts[ride.place]
    if craft.has("going-down") or ride.vehicle.gone:
        return scene
    fastest = speed_limits(ride.fight, ride.vehicle)[1]
    if craft.speed > fastest:
        dice.tell("forced-to-slow" if fastest else "stops", ride.id, speed=fastest)
        craft = craft._replace(speed=fastest, braked=craft.speed - fastest)
    if craft.under_way and driver_score(ride, scene) is None:
        dice.tell("no-driver", ride.id)
        unmoved = craft._replace(moved=0) if ride.type.kind == "ground" else craft
        return lose_control(dice, ride, scene.with_craft(ride, unmoved))
    return scene.with_craft(ride, craft)
