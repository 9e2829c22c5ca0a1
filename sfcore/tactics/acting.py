"""What someone spends their turn on, once everyone has moved."""

from sfcore.model.actions import Act, Action, Edit
from sfcore.model.character import Character
from sfcore.rules.combat.wrestling import held_by
from sfcore.rules.core.plan import objections_to_acting
from sfcore.rules.turn.progress import has_moved
from sfcore.tactics.attack_choice import attacks_for, or_a_grenade
from sfcore.tactics.battle import Battle, Proposal
from sfcore.tactics.crews import crew_duty
from sfcore.tactics.escape import getting_away, spun_out
from sfcore.tactics.first_aid import at_hand, call_for
from sfcore.tactics.reloading import reloading
from sfcore.tactics.targets import Mark, no_range_to, pick
from sfcore.tactics.thrift import HOPELESS, sparingly


def action_of(battle: Battle, who: Character) -> Proposal | None:
    """None if they cannot act. With nothing worth doing, they wait."""
    fight, body = battle.fight, who.body
    if body.conditions:
        if body.has("pinned"):
            return Proposal(who.id, (Act(who.id, "break-free"),))
        if objections_to_acting(fight, who):
            return None
    if body.aboard and (duty := crew_duty(battle, who)):
        return Proposal(who.id, duty)
    if body.aboard and (end := spun_out(battle, who)):
        return end
    if battle.stance(who) == "flee" and (escape := getting_away(battle, who)):
        return Proposal(who.id, (escape,), gets_away=True)
    if who.attacks and any(each.hold for each in who.attacks) and _has_prey(battle, who):
        return Proposal(who.id, (Act(who.id, "squeeze"),))
    mark = pick(battle, who)
    if who.skills.get("medical") and (call := call_for(battle, who, mark, at_hand)):
        return Proposal(who.id, (call.treat,))
    if mark is None and (unknown := no_range_to(battle, who)):
        return Proposal(who.id, no_range_to=unknown)
    return (mark and _against(battle, who, mark)) or Proposal(who.id, (Act(who.id, "wait"),))


def _has_prey(battle: Battle, who: Character) -> bool:
    held = held_by(battle.fight, who)
    return bool(held) and held[0].id in battle.up and battle.stance(who) != "capture"


def _against(battle: Battle, who: Character, mark: Mark) -> Proposal | None:
    if who.body.aboard or battle.armory.armed(battle.fight, who).empty:
        reload = reloading(battle, who, mark.foe, mark.meters, mark.worth)
        if reload and (steps := _at_a_walk(battle, who, reload)):
            return Proposal(who.id, steps)
    choice = mark.choice
    # Whoever is running in holds fire until they have a fair chance.
    if choice is None or not (mark.fair or who.moving != "running" or who.body.aboard):
        return None
    choice = or_a_grenade(battle, who, choice, mark.meters)
    if choice.option.chance < HOPELESS:
        choice = sparingly(battle, who, choice, mark.meters)
    return choice and Proposal(who.id, attacks_for(battle, who, choice, mark.meters), choice.option)


def _at_a_walk(battle: Battle, who: Character, reload: Act) -> tuple[Action, ...]:
    """A load is changed at a walk, so not by anyone who has run this turn."""
    if reload.deed == "plug" or who.moving not in {"running", "dodging"} or who.body.aboard:
        return (reload,)
    return () if has_moved(battle.fight, who) else (Edit((who.id,), {"moving": "walking"}), reload)
