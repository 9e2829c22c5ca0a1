"""Characters' countdowns. Each runs out by itself, whatever the others do."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush

from sfcore.dice import Dice
from sfcore.event_kinds import EventKind
from sfcore.model.character import Body, Character
from sfcore.model.conditions import Conditions
from sfcore.model.fight import Fight
from sfcore.rulebook.condition_kinds import WITH_TRAIT
from sfcore.rules.people.fittings import renewed
from sfcore.rules.people.wounds import revival_turns
from sfcore.rules.stage import with_body


def expired(fight: Fight, conditions: Conditions) -> Conditions:
    return tuple([c for c in conditions if c.until is not None and 0 <= c.until <= fight.turn])


def deadlines(fight: Fight, who: Character) -> Iterator[int]:
    """The turns whose ends do something to them."""
    yield from (each.until for each in who.conditions if each.until is not None)
    if who.died_on and (turns := revival_turns(fight, who)) is not None:
        yield fight.turn + turns


def counted_down(dice: Dice, fight: Fight, who: Character) -> Character:
    """The character as this turn ends."""
    ended = who.body.conditions and expired(fight, who.body.conditions)
    after = _end_character(dice, fight, who, ended) if ended else who
    if dice.listens and revival_turns(fight, who) == 0 and not who.body.has("freezing"):
        dice.tell("too-late", who.id)
    return after


def worn_off(dice: Dice, fight: Fight, until: int, *, counted: bool) -> Fight:
    """Everyone as they will be when turn `until` starts, if nothing else happens meanwhile.

    Only those who are due are looked at. The log names the turns only if they are `counted`.
    """
    people = [*fight.characters.values()]
    due = [(_next(fight, who, until), place) for place, who in enumerate(people)]
    heapify(due)
    while due and (turn := due[0][0]) < until:
        now, then, noted = fight._replace(turn=turn), fight._replace(turn=turn + 1), len(dice.notes)
        while due[0][0] == turn:
            _, place = heappop(due)
            people[place] = counted_down(dice, now, people[place])
            heappush(due, (_next(then, people[place], until), place))
        if counted and len(dice.notes) > noted:
            dice.tell("turn", "", turn=turn + 1)
    return fight.put(*people)


def _next(fight: Fight, who: Character, never: int) -> int:
    return max(fight.turn, min(deadlines(fight, who), default=never))


def _end_character(dice: Dice, fight: Fight, who: Character, ended: Conditions) -> Character:
    book, body = fight.rulebook, who.body
    for condition in ended:
        body = body._replace(conditions=tuple([c for c in body.conditions if c != condition]))
        if condition.kind == "freezing":
            dice.tell("frozen", who.id, turns=book.conditions["frozen"].turns)
            body = body.plus("frozen", fight.turn + book.conditions["frozen"].turns)
        elif condition.kind == "growing-limb":
            who = who._replace(limbs=max(0, who.limbs + condition.amount))
            dice.tell("limbs", who.id, limbs=who.limbs)
        elif condition.kind == "renewing":
            who = renewed(who, condition)
            if body.stamina > 0:
                dice.tell("renewed", who.id)
        elif condition.kind == "coma" and body.stamina > 0:
            body = _coma_ends(dice, who, body)
        elif body.stamina > 0 and condition.kind not in WITH_TRAIT["ends-quietly"]:
            kind: EventKind = "wakes" if condition.kind == "unconscious" else "wears-off"
            dice.tell(kind, who.id, what=book.conditions[condition.kind].name)
    return with_body(fight, who, body)


def _coma_ends(dice: Dice, who: Character, body: Body) -> Body:
    if body.has_any("freeze-field"):
        return body.plus("coma")
    dice.tell("dies-in-coma", who.id)
    return body._replace(stamina=0)
