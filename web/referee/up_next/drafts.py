"""A proposed action as the draft that gives it, so that it can be changed in the panel."""

from collections.abc import Sequence

from referee.fight.state import GROUP, FightDesk
from referee.ui.draft import Draft
from sfcore.model import actions
from sfcore.model.actions import Action, Attack
from sfcore.model.fight import Fight
from sfcore.play.up_next import Line
from sfcore.rules.combat.arsenal import armament
from sfcore.rules.space.distance import party

# These only make ready for what a line is about.
_PRELUDES = (actions.Edit, actions.Range)


def opened(desk: FightDesk, lines: Sequence[Line]) -> FightDesk:
    """Several lines open as their group, set as the first of them is."""
    first = lines[0]
    action = next((each for each in first.actions if not isinstance(each, _PRELUDES)), None)
    group = desk.fight.piece(first.who).group if lines[1:] else ""
    actor = GROUP + group if group else first.who
    if not isinstance(action, Attack):
        blank = Draft(actor, panel=first.kind, boxes=desk.habits.get(actor, {}))
        return desk.drafting(blank.setting(_controls(desk.fight, action)))
    desk = desk.drafting(Draft(actor, panel="attack")).aiming_like(_as_chosen(desk.fight, action))
    attacks = (each for line in lines for each in line.actions if isinstance(each, Attack))
    targets = [*dict.fromkeys(t for each in attacks for t in each.targets)] if group else None
    more = {"targets": targets or action.targets, "scope": action.scope, "grams": action.grams}
    return desk.drafting(desk.draft.setting(more | {"wrong_hand": action.wrong_hand}))


def _as_chosen(fight: Fight, attack: Attack) -> Attack:
    """With the dial that a low clip has cut down. The panel lowers it again, for one attack."""
    who = fight.characters[attack.by]
    last = who.last_setting
    if not (last and last.seu and last.weapon == attack.weapon):
        return attack
    cut = attack.seu == armament(fight, who, attack.weapon).left < last.seu
    return attack._replace(seu=last.seu, shots=last.shots) if cut else attack


def _controls(fight: Fight, action: Action | None) -> dict[str, object]:
    match action:
        case actions.Act():
            return {"panel": "act", "deed": action.deed, "item": action.item, "ride": action.target}
        case actions.Treat(patient, treatment):
            return {"panel": "act", "deed": "treat", "patient": patient, "treatment": treatment}
        case actions.Move():
            names = "speed", "turns", "slips", "climb", "maneuver"
            plot = [f"{leg.move} {leg.after}" for leg in action.route]
            return {n: getattr(action, n) for n in names} | {"other": action.target, "plot": plot}
        case actions.Walk() | actions.Throw():
            return _to_a_spot(action)
        case actions.Advance():
            goal = fight.find(action.toward)
            return {"meters": action.meters, "toward": party(fight, goal) if goal else ""}
        case actions.SquadMove(_, (x, y)):
            return {"x": x, "y": y}
        case actions.SquadAttack():
            return {"targets": [action.target]}
        case _:
            return {}


def _to_a_spot(action: actions.Walk | actions.Throw) -> dict[str, object]:
    if isinstance(action, actions.Walk):
        return {"spot": action.to}
    return {"spot": action.at, "weapon": action.weapon, "load": action.load}
