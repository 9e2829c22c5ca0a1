"""The one way a fight changes: an action and its dice give the next fight and what happened."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from sfcore.dice import Dice, Note, RecordedDice
from sfcore.errors import BadInputError, ForbiddenError, Objection
from sfcore.model import actions
from sfcore.model.actions import Action
from sfcore.model.events import Event
from sfcore.model.fight import Fight
from sfcore.play.limits import check_fight, check_values
from sfcore.rules.activities import deeds, medicine, skills
from sfcore.rules.care import looting, patching, repairs, resting, supplies
from sfcore.rules.combat import attacks, blasts, group_attacks
from sfcore.rules.combat.in_turn import aftermath
from sfcore.rules.core.plan import Plan
from sfcore.rules.people import abilities, hand_over
from sfcore.rules.referee import (
    change_rulebook,
    cues,
    dice_roller,
    editing,
    overrides,
    recruits,
    roster,
)
from sfcore.rules.space import auto_layout, distance, drawing, placing
from sfcore.rules.space.grid import plan_paint, plan_squad_move
from sfcore.rules.space.trails import concealed
from sfcore.rules.squads.attack import plan_squad_attack
from sfcore.rules.squads.muster import plan_muster
from sfcore.rules.turn import clock, initiative, progress
from sfcore.rules.vehicles import coasting, mishaps, moving


class Planned(Protocol):
    @property
    def objections(self) -> Sequence[Objection]: ...

    @property
    def run(self) -> Callable[[Dice], Fight]: ...


_PLANS: dict[type[Action], Callable[[Fight, Any], Planned]] = {
    actions.Attack: attacks.plan_attack,
    actions.GroupAttack: group_attacks.plan_group_attack,
    actions.Throw: attacks.plan_throw,
    actions.Blast: blasts.plan_blast,
    actions.Act: deeds.plan_act,
    actions.GroupAct: deeds.plan_group_act,
    actions.Treat: medicine.plan_treat,
    actions.Check: abilities.plan_check,
    actions.Skill: skills.plan_skill,
    actions.RollDice: dice_roller.plan_roll_dice,
    actions.Move: moving.plan_move,
    actions.StraightOn: coasting.plan_straight_on,
    actions.Walk: placing.plan_walk,
    actions.Place: placing.plan_place,
    actions.LayOut: auto_layout.plan_lay_out,
    actions.Draw: drawing.plan_draw,
    actions.Erase: drawing.plan_erase,
    actions.OpenDoor: drawing.plan_open_door,
    actions.Crash: mishaps.plan_crash,
    actions.Mishap: mishaps.plan_mishap,
    actions.Repair: mishaps.plan_repair,
    actions.Fall: mishaps.plan_fall,
    actions.Damage: overrides.plan_damage,
    actions.Heal: overrides.plan_heal,
    actions.Afflict: overrides.plan_afflict,
    actions.Cure: overrides.plan_cure,
    actions.Add: roster.plan_add,
    actions.Recruit: recruits.plan_recruit,
    actions.Remove: roster.plan_remove,
    actions.Edit: editing.plan_edit,
    actions.Revise: change_rulebook.plan_revise,
    actions.HandOver: hand_over.plan_hand_over,
    actions.PatchUp: patching.plan_patch_up,
    actions.Loot: looting.plan_loot,
    actions.ReloadAll: supplies.plan_reload_all,
    actions.Recharge: supplies.plan_recharge,
    actions.Restock: supplies.plan_restock,
    actions.RepairAll: repairs.plan_repair_all,
    actions.Award: resting.plan_award,
    actions.Rest: resting.plan_rest,
    actions.Range: distance.plan_range,
    actions.SquadAttack: plan_squad_attack,
    actions.SquadMove: plan_squad_move,
    actions.Paint: plan_paint,
    actions.Muster: plan_muster,
    actions.Surprise: initiative.plan_surprise,
    actions.Initiative: initiative.plan_initiative,
    actions.AddCue: cues.plan_add_cue,
    actions.Heed: cues.plan_heed,
    actions.PutOff: cues.plan_put_off,
    actions.DropCue: cues.plan_drop_cue,
    actions.NextStep: initiative.plan_next_step,
    actions.EndTurn: clock.plan_end_turn,
}
# These set pieces up, so they also reach the reinforcements who wait.
_SETTING_UP = (
    actions.Add, actions.Recruit, actions.Remove, actions.Edit, actions.Place, actions.Range,
)  # fmt: skip
# The facts of an event that hold an id.
_SUBJECTS = ("by", "target")


class Outcome(NamedTuple):
    fight: Fight
    events: tuple[Event, ...]


def plan(fight: Fight, action: Action) -> Planned:
    if not (fight.cues and isinstance(action, _SETTING_UP)):
        return _PLANS[type(action)](fight, action)
    planned = _PLANS[type(action)](fight.with_waiting(), action)
    return Plan(lambda dice: cues.mended(dice, fight, planned.run(dice)), [*planned.objections])


def objections(fight: Fight, action: Action) -> list[Objection]:
    """What the rules have against the action. Only a `binding` objection stops it."""
    return list(plan(fight, action).objections)


def resolve(
    fight: Fight, action: Action, dice: Dice | Iterable[int] | None = None, *, force: bool = False
) -> Outcome:
    """Carry out an action. The fight that was passed in is left as it is.

    `dice` is a source, or one number for each roll, or None to roll at random. Raises
    BadInputError, ForbiddenError unless `force` is set, and UnansweredError if dice run short.
    """
    if not isinstance(dice, Dice):
        given = RecordedDice.rolling() if dice is None else RecordedDice(dice)
        outcome = resolve(fight, action, given, force=force)
        if given.waiting:
            unused = ", ".join(str(each.shown) for each in reversed(given.waiting))
            raise BadInputError(f"left over: {unused}", "dice")
        return outcome
    told = len(dice.notes)
    after = carry_out(distance.up_to_date(fight), action, dice, force=force)
    after = progress.following(fight, action, after)
    events = events_of(dice.notes[told:], after, fight)
    try:
        check_fight(after, fight)
        check_values(events)
    except BadInputError as error:
        raise BadInputError(f"that would take the fight past its limits ({error})") from None
    return Outcome(after, events)


def carry_out(fight: Fight, action: Action, dice: Dice, *, force: bool = False) -> Fight:
    """The fight that `resolve` gives, without its events or the check of its limits."""
    planned = plan(fight, action)
    if binding := [each for each in planned.objections if each.binding]:
        if not force:
            raise ForbiddenError(binding)
        for objection in binding:
            dice.tell("overruled", "", text=objection.text, rule=objection.rule)
    return aftermath(dice, planned.run(dice))


def events_of(notes: Iterable[Note], *fights: Fight) -> tuple[Event, ...]:
    """The notes as events. Their subjects are looked up in each of the fights in turn."""
    whole = [each.with_waiting() for each in fights]
    return tuple(_event(note, whole) for note in notes)


def _event(note: Note, fights: Sequence[Fight]) -> Event:
    facts = dict(note.facts)
    modifiers = facts.pop("modifiers", ())
    subjects = [note.who, *(facts[key] for key in _SUBJECTS if key in facts)]
    subjects += [roll.who for roll in note.rolls]
    subjects += facts.get("chosen", "").split()
    if "targets" in facts:
        subjects += [each.id for each in facts["targets"]]
        facts["targets"] = " ".join(each.id for each in facts["targets"])
    names, secret = {}, False
    for ident in subjects:
        for fight in fights:
            if piece := fight.find(ident):
                names[ident] = piece.name
                secret = secret or concealed(fight, piece)
                break
    return Event(note.kind, note.who, facts, names, note.rolls, modifiers, secret)
