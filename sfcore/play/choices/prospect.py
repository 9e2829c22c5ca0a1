"""What can be said of a drafted action before any die is rolled."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sfcore.errors import Objection
from sfcore.model.actions import Action, GroupAttack
from sfcore.model.fight import Fight
from sfcore.play.choices.friendly_fire import friendly_fire
from sfcore.play.resolve import plan
from sfcore.rules.activities.skills import SkillCheck
from sfcore.rules.combat.arsenal import fired_row
from sfcore.rules.combat.group_attacks import first_attack
from sfcore.rules.combat.shooting import Lob
from sfcore.rules.combat.volley import Volley
from sfcore.rules.core.scene import ToHit
from sfcore.rules.people.to_hit import hit_percent
from sfcore.rules.squads.attack import Fusillade

__all__ = ["Prospect", "SkillCheck", "prospect"]


class Prospect(NamedTuple):
    """`to_hit` is of an attack's first roll. `hits` faces of d100 hit, or pass the `check`."""

    objections: Sequence[Objection]
    to_hit: ToHit | None = None
    hits: int = 0
    check: SkillCheck | None = None


def _warnings(fight: Fight, action: Action, first: Volley | Fusillade) -> Iterable[Objection]:
    """Of friendly fire. Of a group's later attacks, only the grenades are planned for it."""
    plans: list[object] = [first]
    if isinstance(action, GroupAttack):
        throws = (a for a in action.attacks[1:] if (row := fired_row(fight, a)) and row.grenades)
        plans += [plan(fight, each) for each in throws]
    shots = (each.shots[0] for each in plans if isinstance(each, Volley))
    return dict.fromkeys(w for each in shots if isinstance(each, Lob) for w in friendly_fire(each))


def prospect(fight: Fight, action: Action) -> Prospect:
    planned = plan(fight, action)
    first = planned
    if isinstance(action, GroupAttack):
        first = plan(fight, first_attack(fight, action))
    if isinstance(first, Volley | Fusillade):
        # A phone has room for only the first reminder.
        objections = [*_warnings(fight, action, first), *planned.objections]
        return Prospect(objections, first.to_hit, hit_percent(first.to_hit))
    if isinstance(planned, SkillCheck) and planned.modifiers:
        return Prospect(planned.objections, hits=planned.passes, check=planned)
    return Prospect(planned.objections)
