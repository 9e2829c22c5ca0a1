"""What is known of the drafted action before it is rolled: its chance, or what it will do."""

from collections.abc import Mapping
from typing import NamedTuple

from referee.action.state import Desk
from referee.odds.figures import Foreseeable, driver_of
from referee.ui.form import Form
from sfcore.analysis.map import move_preview
from sfcore.analysis.odds.control import odds_of_control
from sfcore.dice import Question
from sfcore.errors import BadInputError, Objection
from sfcore.model.actions import Action, Attack, Crash, Fall, GroupAttack, Mishap, Move, SquadAttack
from sfcore.model.fight import Fight
from sfcore.play.attempt import Attempt, Prompt, advance
from sfcore.play.choices.candidates import Remedy
from sfcore.play.choices.prospect import SkillCheck, prospect
from sfcore.play.choices.remedies import remedy
from sfcore.rules.combat.group_attacks import first_attack
from sfcore.rules.core.scene import ToHit
from sfcore.wording import line_for
from sfcore.wording.questions import question_words

_PREVIEW_LINES = 2


class Foresight(NamedTuple):
    """`asked` is the question for the odds. `remedies` are by the objection's code.

    `hits` is the dial: to hit, to keep `control`, or to pass a skill `check`.
    """

    ready: bool = False
    rolls: bool = False
    hint: str = ""
    objections: tuple[Objection, ...] = ()
    remedies: Mapping[str, Remedy] = {}
    to_hit: ToHit | None = None
    hits: int = 0
    # What the dial says instead, where rounding would promise a certainty that is not one.
    nearly: str = ""
    control: bool = False
    check: SkillCheck | None = None
    first_of_group: bool = False
    names: tuple[str, str] = "", ""
    preview: tuple[str, ...] = ()
    asked: tuple[Fight, Foreseeable] | None = None


def foresee(desk: Desk, form: Form) -> Foresight:
    waiting = Foresight(rolls=form.verb == "Roll", hint=form.hint)
    if desk.roll and desk.roll.attempt.action != form.action:
        # The chance of what was drafted would stand over a prompt that needs another.
        wanted = "a roll" if desk.roll.prompt.question.pool else "your choice"
        return waiting._replace(hint=f"Waiting for {wanted}.")
    if form.to_mend:
        return waiting._replace(hint=f"Mend “{form.to_mend}” first.")
    if form.action is None:
        return waiting
    try:
        fight = desk.ready_for(form.action)
        seen = _foreseen(fight, form.action)
        return seen._replace(remedies=_remedies(fight, form, form.action, seen.objections))
    except BadInputError as error:
        return waiting._replace(hint=error.sentence())


def _remedies(
    fight: Fight, form: Form, action: Action, raised: tuple[Objection, ...]
) -> dict[str, Remedy]:
    """Those that are an action of their own, or that this form has the control for."""
    codes = dict.fromkeys(each.code for each in raised)
    found = ((code, remedy(fight, action, code, raised)) for code in codes)
    return {k: v for k, v in found if v and (v.first or form.sets(next(iter(v.settings))))}


def _foreseen(fight: Fight, action: Action) -> Foresight:
    objections, to_hit, hits, check = prospect(fight, action)
    seen = Foresight(ready=True, rolls=True, objections=tuple(objections), to_hit=to_hit, hits=hits)
    if check:
        return seen._replace(check=check)
    if isinstance(action, GroupAttack):
        action, seen = first_attack(fight, action), seen._replace(first_of_group=True)
    if isinstance(action, Attack | SquadAttack):
        target = action.targets[0] if isinstance(action, Attack) else action.target
        names = fight.piece(action.by).name, fight.piece(target).name
        return seen._replace(names=names, asked=(fight, action))
    if to_hit:
        return seen._replace(names=("", "the spot"))
    if isinstance(action, Move) and (chance := odds_of_control(fight, action)) < 1:
        hits = round(chance * 100)
        nearly = {0: "<1", 100: ">99"}.get(hits, "") if chance else ""
        return seen._replace(asked=(fight, action), control=True, hits=hits, nearly=nearly)
    if isinstance(action, Crash | Fall | Mishap) or (
        isinstance(action, Move) and _hits(fight, action)
    ):
        who = fight.piece(action.by if isinstance(action, Fall) else action.vehicle)
        if isinstance(action, Crash):
            who = driver_of(fight, fight.vehicles[who.id]) or who
        return seen._replace(asked=(fight, action), names=("", who.name))
    return _previewed(seen, fight, action)


def _hits(fight: Fight, move: Move) -> bool:
    return bool(fight.obstacles and move_preview.preview(fight, move).impact)


def _previewed(seen: Foresight, fight: Fight, action: Action) -> Foresight:
    """What an action with no chance will do, or else the first roll that it needs."""
    _, result = advance(fight, Attempt(action, force=True), lambda asked: asked.ask == "runs-into")
    if isinstance(result, Prompt):
        question, roller = result.question, fight.find(result.question.who)
        first = [question_words(fight, question), roller and roller.name]
        dice = question.pool and question.pool.dice
        if (most := needs(question)) is not None:
            dice = f"{dice}, needing {most} or less"
        return seen._replace(preview=(": ".join(filter(None, first)), *filter(None, [dice])))
    lines = [line_for(each) for each in result.events if each.kind != "overruled"]
    chief = [each for each in lines if each.tone != "quiet"] or lines
    preview = tuple(each.text for each in chief[:_PREVIEW_LINES])
    return seen._replace(rolls=False, preview=preview, hint="It needs no roll.")


def needs(question: Question) -> int | None:
    """The highest d100 that succeeds, for a roll that simply succeeds or fails."""
    few = len(question.results) <= 3 or question.ask == "to-hit"
    hits = [band.top for band in question.bands if band.outcome]
    return max(hits) if few and question.pool == (1, 100, 0) and hits else None
