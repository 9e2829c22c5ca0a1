"""The Range action, between any two of a piece, a group and a side."""

from itertools import product

from sfcore.dice import Dice
from sfcore.errors import BadInputError, within
from sfcore.event_kinds import EventKind
from sfcore.model.actions import Range
from sfcore.model.fields import FARTHEST
from sfcore.model.fight import Fight
from sfcore.rules.core.plan import Plan
from sfcore.rules.space.distance import (
    BY_SIDE,
    along,
    is_side,
    name_of_side,
    party,
    position,
)
from sfcore.rules.space.line import carried, mustered
from sfcore.rules.space.parties import main_body, named, parties_of, pieces_of
from sfcore.rules.space.ranges import between_sides, remembering, without_exceptions


def _from_a_side(fight: Fight, name: str, side: str, meters: int) -> Fight:
    """A piece or a group stands so far from where most of that side is."""
    fight = mustered(fight)
    fight = without_exceptions(fight, pieces_of(fight, name), pieces_of(fight, side))
    other = main_body(fight, side)
    for one in parties_of(fight, name):
        if was := along(fight, one, other, since=BY_SIDE):
            fight = carried(fight, party(fight, one), was.meters - was.way * meters)
        fight = remembering(fight, one, other, meters)
    return fight


def _with_range(fight: Fight, action: Range) -> Fight:
    """Its names are as `named` gives them."""
    by, target, meters = action.by, action.target, action.meters
    if action.chases or action.ends or not (is_side(by) or is_side(target)):
        for first, second in product(parties_of(fight, by), parties_of(fight, target)):
            chaser = party(fight, first) if action.chases else "" if action.ends else None
            fight = remembering(fight, first, second, meters, chaser)
        return fight
    if is_side(by) and is_side(target):
        fight = mustered(fight)
        return between_sides(fight, main_body(fight, by), main_body(fight, target), meters)
    name, side = (target, by) if is_side(by) else (by, target)
    return _from_a_side(fight, name, side, meters)


def plan_range(fight: Fight, action: Range) -> Plan:
    by, target = named(fight, action.by, "by"), named(fight, action.target, "target")
    within(action.meters, 0, FARTHEST, "meters")
    ours, theirs = pieces_of(fight, by), pieces_of(fight, target)
    if not ours or not theirs:
        raise BadInputError("a range is for those on foot or in vehicles", "target")
    if by == target or len({party(fight, each) for each in (*ours, *theirs)}) == 1:
        one, other = (fight.find(by) or ours[0]), (fight.find(target) or theirs[0])
        raise BadInputError(f"{one.name} and {other.name} are together", "target")
    if all(position(fight, each) for each in (*ours, *theirs)):
        raise BadInputError("both are on the map, which gives their range", "meters")
    if action.chases and action.ends:
        raise BadInputError("a chase cannot both start and end", "ends")

    def run(dice: Dice) -> Fight:
        kind: EventKind = "chase-set" if action.chases else "range-set"
        kind = "chase-ends" if action.ends else kind
        who, whom = (name_of_side(each) for each in (by, target))
        dice.tell(kind, who, target=whom, meters=action.meters)
        return _with_range(fight, action._replace(by=by, target=target))

    return Plan(run)
