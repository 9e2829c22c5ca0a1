"""The rule that plans each action, and carrying a plan out."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from sfcore.dice import Dice
from sfcore.errors import ForbiddenError, Objection
from sfcore.model import actions
from sfcore.model.actions import Action
from sfcore.model.fight import Fight
from sfcore.rules.activities import deeds, medicine, skills
from sfcore.rules.care import looting, patching, repairs, resting, restocking, supplies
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
    revealing,
    roster,
)
from sfcore.rules.space import (
    advancing,
    auto_layout,
    breaches,
    drawing,
    line,
    maps,
    placing,
    range_action,
    walking,
)
from sfcore.rules.space.grid import plan_paint, plan_squad_move
from sfcore.rules.squads.attack import plan_squad_attack
from sfcore.rules.squads.muster import plan_muster
from sfcore.rules.turn import initiative, passing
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
    actions.Walk: walking.plan_walk,
    actions.Place: placing.plan_place,
    actions.LayOut: auto_layout.plan_lay_out,
    actions.Draw: drawing.plan_draw,
    actions.UseMap: maps.plan_use_map,
    actions.Erase: drawing.plan_erase,
    actions.OpenDoor: drawing.plan_open_door,
    actions.SingleOut: breaches.plan_single_out,
    actions.Reveal: revealing.plan_reveal,
    actions.ResetFog: revealing.plan_reset_fog,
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
    actions.Restock: restocking.plan_restock,
    actions.RepairAll: repairs.plan_repair_all,
    actions.Award: resting.plan_award,
    actions.Rest: resting.plan_rest,
    actions.Range: range_action.plan_range,
    actions.Advance: advancing.plan_advance,
    actions.Shift: advancing.plan_shift,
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
    actions.Pass: passing.plan_pass,
    actions.EndTurn: resting.plan_waiting,
}
# These set pieces up, so they also reach the reinforcements who wait.
_SETTING_UP = (
    actions.Add, actions.Recruit, actions.Remove, actions.Edit, actions.Place, actions.Range,
    actions.UseMap,
)  # fmt: skip
# These may bring in newcomers, who stand where most of their side does.
_JOINING = (actions.Add, actions.Recruit, actions.Heed)


def plan(fight: Fight, action: Action) -> Planned:
    """For any action but `RunSide`, which is made of these."""
    if fight.places and isinstance(action, _JOINING):
        fight = line.mustered(fight)
    if not (fight.cues and isinstance(action, _SETTING_UP)):
        return _PLANS[type(action)](fight, action)
    planned = _PLANS[type(action)](fight.with_waiting(), action)
    return Plan(
        lambda dice: cues.mended(dice, fight, aftermath(dice, planned.run(dice))),
        [*planned.objections],
    )


def carry_out(fight: Fight, action: Action, dice: Dice, *, force: bool = False) -> Fight:
    """The fight that `resolve` gives, without its events or the check of its limits."""
    return follow_through(plan(fight, action), dice, force=force)


def follow_through(planned: Planned, dice: Dice, *, force: bool = False) -> Fight:
    if binding := [each for each in planned.objections if each.binding]:
        if not force:
            raise ForbiddenError(binding)
        for objection in binding:
            dice.tell("overruled", "", text=objection.text, rule=objection.rule)
    return aftermath(dice, planned.run(dice))
