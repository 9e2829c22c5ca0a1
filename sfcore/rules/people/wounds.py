"""Losing stamina: wounds, knock-outs, burns, poison and death."""

from typing import Literal

from sfcore.dice import Dice
from sfcore.model.character import Body, Character, wounded_at
from sfcore.model.conditions import UNROLLED
from sfcore.model.fight import Fight
from sfcore.rulebook.condition_kinds import WITH_TRAIT
from sfcore.rules.core.scene import Hit, Share, Strike, Victim
from sfcore.rules.people.abilities import is_wounded, passes
from sfcore.rules.people.defenses import defend, ward_off
from sfcore.rules.people.to_hit import modifier

Cause = Literal["hurt", "burnt", "poison", "concussed"]
PLAIN_HIT = Hit()
# A body, and what has got through to each of its locations.
_Landed = tuple[Body, tuple[Share, ...]]


def lose(dice: Dice, victim: Victim, body: Body, points: int, cause: Cause = "hurt") -> Body:
    """Take points straight off stamina."""
    character, before = victim.character, body.stamina
    full, left = character.scores["sta"], before - points
    robot = character.kind == "robot"
    if robot:
        left = max(0, left)
    body = body._replace(stamina=left)
    dice.tell(cause, victim.id, points=points, left=left, full=full)
    if cause == "poison":
        body = body._replace(poison=body.poison + points)
    elif cause == "burnt":
        body = body._replace(burns=body.burns + points)
        if body.burns * 2 > full and left > 0 and not robot and not body.has("burned"):
            dice.tell("badly-burned", victim.id, burns=body.burns)
            body = body.plus("burned")
    if dice.listens:
        _tell_plight(dice, victim, body, before)
    return body


def _tell_plight(dice: Dice, victim: Victim, body: Body, before: int) -> None:
    """Tell of any threshold that stamina has just passed."""
    left, full = body.stamina, victim.character.scores["sta"]
    if left > 0:
        if before > wounded_at(full) and is_wounded(victim.character, body):
            penalty = victim.steps.express(victim.book, modifier(victim.book, "wounded"))
            dice.tell("wounded", victim.id, penalty=penalty.shown)
    elif left < victim.book.figure("revivable") <= before:
        dice.tell("past-reviving", victim.id, limit=victim.book.figure("revivable"))
    elif before > 0:
        tell_death(dice, victim)


def tell_death(dice: Dice, victim: Victim) -> None:
    if victim.character.kind == "robot":
        dice.tell("destroyed", victim.id)
        return
    treatments = victim.book.treatments
    staydose, freeze = treatments["staydose"].window, treatments["freeze-field"].window
    dice.tell("dead", victim.id, staydose=staydose, freeze=freeze)


def unharmed(dice: Dice, victim: Victim, body: Body) -> Body:
    dice.tell("unharmed", victim.id)
    return body


def _land(dice: Dice, landed: _Landed, part: tuple[Victim, Strike, int]) -> _Landed:
    (body, shares), (victim, strike, points) = landed, part
    share = victim.steps.locate(dice, victim, points)
    body, through = victim.steps.armor(dice, victim, body, share, strike)
    if not through:
        return body, shares
    if not shares:
        return body, (share if through == share.points else Share(through, *share[1:]),)
    through += sum([each.points for each in shares if each[1:] == share[1:]])
    others = [each for each in shares if each[1:] != share[1:]]
    # Kept in one order, so that odds can merge the ways of reaching the same wounds.
    return body, tuple(sorted([*others, Share(through, *share[1:])], key=_place))


def _place(share: Share) -> tuple[int, int]:
    return share.location.low if share.location else 0, share.limb


def wound(
    dice: Dice, victim: Victim, body: Body, points: int, strike: Strike, hit: Hit
) -> tuple[Body, bool]:
    """Damage meets each layer in turn (`house.order`). Also gives whether any got through."""
    steps = victim.steps
    body, points = defend(dice, victim, body, points, strike)
    if points and strike.source == "crash":
        # Like a fall, it shakes the whole body.
        body, points = steps.cushion(dice, victim, body, points)
        return lose(dice, victim, body, points), True
    if not points:
        return unharmed(dice, victim, body), False
    places = steps.places(victim.book, strike, hit)
    start: _Landed = body, ()
    if places > 1:
        dice.tell("spread", victim.id, points=points, places=places)
        each, extra = divmod(points, places)
        parts = tuple([(victim, strike, each + (number < extra)) for number in range(places)])
        body, shares = dice.chain(_land, start, parts)
    else:
        body, shares = _land(dice, start, (victim, strike, points))
    if not shares:
        return steps.stopped(dice, victim, body, points, strike), False
    total = sum([share.points for share in shares])
    body = lose(dice, victim, body, total, "burnt" if strike.burns else "hurt")
    if body.stamina > 0:
        body = steps.aftermath(dice, victim, body, shares)
    return body, True


def hurt(
    dice: Dice, victim: Victim, body: Body, points: int, strike: Strike, hit: Hit = PLAIN_HIT
) -> Body:
    return wound(dice, victim, body, points, strike, hit)[0]


def suffer(dice: Dice, victim: Victim, body: Body, points: int, strike: Strike, hit: Hit) -> Body:
    """All that a shot or a blow does to a character."""
    if (safe := ward_off(dice, victim, body, strike)) is not None:
        return safe
    if strike.holder and body.stamina > 0:
        dice.tell("pinned", victim.id, by=strike.holder)
        body = body.plus("pinned", other=strike.holder)
    if (strike.venom[0] or strike.holder) and not (strike.pool.number or strike.pool.bonus):
        # With no damage there is nothing for a defense to stop, and no knock-out.
        return after_effects(dice, victim, body, strike, PLAIN_HIT)
    if points or not strike.sleep:
        body, pierced = wound(dice, victim, body, points, strike, hit)
        if not pierced:
            return body
    return after_effects(dice, victim, body, strike, hit)


def after_effects(dice: Dice, victim: Victim, body: Body, strike: Strike, hit: Hit) -> Body:
    """What a strike that has got through does besides its damage."""
    if strike.venom[0]:
        body = poison(dice, victim, body, *strike.venom)
    if strike.sleep and victim.character.kind == "robot":
        dice.tell("robot-immune", victim.id)
    elif strike.sleep and body.stamina > 0:
        if not passes(dice, "resist", victim, body, "sta"):
            return knock_out(victim, body, strike.sleep)
        dice.tell("resisted", victim.id)
    return knock_out(victim, body, "knockout") if hit.knockout else body


def knock_out(victim: Victim, body: Body, duration: str, times: int = 0) -> Body:
    """Give the condition of a row of the durations table, so many `times` over.

    How long it lasts is rolled later.
    """
    if body.stamina <= 0 or victim.character.kind == "robot":
        return body
    return body.plus(victim.book.durations[duration].condition, UNROLLED, times, duration)


def poison(dice: Dice, victim: Victim, body: Body, strength: int, turns: int) -> Body:
    """The first dose is taken at once, and counts as one of the turns."""
    if victim.character.kind == "robot" or body.stamina <= 0:
        return body
    dice.tell("poisoned", victim.id, strength=strength, turns=turns)
    body = body.plus("poisoned", victim.fight.turn + turns - 1, strength)
    return lose(dice, victim, body, strength, "poison")


def beyond_harm(victim: Victim, body: Body) -> bool:
    """Whether more damage can no longer matter, so that nobody need roll it."""
    if victim.character.kind == "robot":
        return body.stamina <= 0
    return body.stamina < victim.book.figure("revivable")


def revival_turns(fight: Fight, character: Character) -> int | None:
    """How many more turns the dead can wait for help, or None if it is too late."""
    book, body = fight.rulebook, character.body
    if body.stamina > 0 or character.kind == "robot" or body.stamina < book.figure("revivable"):
        return None
    if body.has("past-reviving"):
        return None
    died = fight.turn if character.died_on is None else character.died_on
    last = died + book.treatments["freeze-field"].window
    for held in body.conditions:
        if held.kind in WITH_TRAIT["keeps-revivable"] and held.until is not None:
            last = max(last, held.until)
    return last - fight.turn if last >= fight.turn else None
