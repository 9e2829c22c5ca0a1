"""The obvious way round an objection: the least change that works."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from sfcore.errors import BadInputError, Objection
from sfcore.model.actions import (
    Act,
    Action,
    Advance,
    Attack,
    Edit,
    GroupAct,
    GroupAttack,
)
from sfcore.model.fight import Fight
from sfcore.play.choices.candidates import FOR_GROUPS, Remedy, candidates
from sfcore.rules.plans import plan

A = TypeVar("A", bound=Action)


def amended(action: A, settings: Mapping[str, Any]) -> A:
    changed: Any = action._replace(**settings)
    if isinstance(changed, Attack) and "shots" in settings and changed.mode != "burst":
        changed = changed._replace(targets=changed.targets[: changed.shots])
    mended: A = changed
    return mended


def codes_of(objections: Sequence[Objection], *, binding: bool = False) -> set[str]:
    return {each.code for each in objections if each.binding or not binding}


def _works(fight: Fight, action: Action, code: str, remedy: Remedy, known: set[str]) -> bool:
    """It must bring on no binding objection of its own. New settings must also end this one."""
    try:
        left = plan(fight, remedy.first or amended(action, remedy.settings)).objections
    except BadInputError:
        return False
    if remedy.first:
        return not codes_of(left, binding=True)
    return code not in codes_of(left) and codes_of(left, binding=True) <= known


def _together(firsts: Sequence[Action]) -> Action | None:
    """One action for what each member would do first, if it is of a kind that they can share."""
    match firsts[0]:
        case Act():
            return GroupAct(tuple(each for each in firsts if isinstance(each, Act)))
        case Edit() as edit:
            alike = (each for each in firsts if isinstance(each, Edit))
            return edit._replace(targets=tuple({k: 0 for e in alike for k in e.targets}))
        case Advance() as step:
            steps = [each for each in firsts if isinstance(each, Advance)]
            ids = tuple(each.by[0] for each in steps)
            return step._replace(by=ids, meters=max(each.meters for each in steps))
        case _:
            return None


def _of_a_group(fight: Fight, members: Sequence[Attack | Act], code: str) -> Remedy | None:
    """All who need to do something first do it together. Or else one setting serves them all."""
    raised = ((each, plan(fight, each).objections) for each in members)
    stopped = [(each, found) for each, found in raised if code in codes_of(found)]
    own = [found for each, met in stopped if (found := remedy(fight, each, code, met))]
    firsts = [each.first for each in own if each.first]
    if firsts and (first := _together(firsts)):
        shared = next(each for each in own if each.first)._replace(first=first)
        if _works(fight, first, code, shared, set()):
            return shared
    tries = candidates(fight, stopped[0][0], code) if own else ()
    for each in (each for each in tries if each.settings):
        if all(_works(fight, member, code, each, codes_of(met)) for member, met in stopped):
            return each
    return None


def remedy(fight: Fight, action: Action, code: str, raised: Sequence[Objection]) -> Remedy | None:
    """The least change that gets round the one of this code, among the objections `raised`."""
    if isinstance(action, GroupAttack | GroupAct):
        members = action.attacks if isinstance(action, GroupAttack) else action.acts
        return _of_a_group(fight, members, code) if code in FOR_GROUPS else None
    tries = candidates(fight, action, code)
    return next(
        (each for each in tries if _works(fight, action, code, each, codes_of(raised))), None
    )
