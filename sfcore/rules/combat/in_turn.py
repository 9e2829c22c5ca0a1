"""A group's action is its members' actions, one after another, each planned by the usual code."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from sfcore.dice import Dice
from sfcore.errors import BadInputError, Objection
from sfcore.event_kinds import EventKind
from sfcore.model.action_limits import MOST_ATTACKERS
from sfcore.model.actions import Act, Attack
from sfcore.model.fight import Fight
from sfcore.rules.combat.lasting_cover import left_to_the_ground
from sfcore.rules.combat.wrestling import loosen_holds, part_melees
from sfcore.rules.core.plan import Plan
from sfcore.rules.space.breaches import open_breaches
from sfcore.rules.vehicles.gliding import shed_parawings
from sfcore.rules.vehicles.mounts import leave_mounts

Own = TypeVar("Own", Attack, Act)


def aftermath(dice: Dice, fight: Fight) -> Fight:
    """What follows every action."""
    fight = shed_parawings(part_melees(loosen_holds(dice, fight)))
    if fight.obstacles:
        fight = open_breaches(dice, fight)
        for who in left_to_the_ground(fight):
            dice.tell("ground-decides", who.id)
            fight = fight.put(who)
    return leave_mounts(dice, fight) if fight.vehicles else fight


def in_turn(
    fight: Fight, actions: Sequence[Own], plan: Callable[[Fight, Own], Plan], left_out: EventKind
) -> Plan:
    """Whoever the rules stop is left out. Only if they stop everyone is the group stopped.

    Overruling that sets aside what stood in the way at the start, and nothing that comes up later.
    """
    if not 1 <= len(actions) <= MOST_ATTACKERS:
        raise BadInputError(f"name from 1 to {MOST_ATTACKERS:,} who act", "by")
    raised = [plan(fight, each).objections for each in actions]
    overruled = [{each.code for each in own if each.binding} for own in raised]
    objections = list(raised[0])
    if not all(overruled):
        overruled = [set() for _ in actions]
        every = dict.fromkeys(each for own in raised for each in own)
        objections = [each._replace(binding=False) for each in every]

    def run(dice: Dice) -> Fight:
        after = fight
        for action, waived in zip(actions, overruled, strict=True):
            # Each is planned again, because those before it change the fight.
            try:
                planned = plan(after, action)
            except BadInputError as error:
                dice.tell(left_out, action.by, why=error.sentence())
                continue
            if why := _stopped_by(planned.objections, waived):
                dice.tell(left_out, action.by, why=why)
            else:
                after = aftermath(dice, planned.run(dice))
        return after

    return Plan(run, objections)


def _stopped_by(objections: Sequence[Objection], waived: set[str]) -> str:
    return next((each.text for each in objections if each.binding and each.code not in waived), "")
