"""What there is to do after a fight, with what each thing would come to."""

from typing import NamedTuple

from sfcore.dice import Rehearsal
from sfcore.errors import BadInputError
from sfcore.model.action_limits import MOST_TURNS
from sfcore.model.actions import EndTurn, Loot, PatchUp, Rest
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.rulebook.condition_kinds import WITH_TRAIT
from sfcore.rules.activities.medicine import treatments_for
from sfcore.rules.care.company import most_skilled, people_in
from sfcore.rules.care.looting import Share, haul, takers
from sfcore.rules.care.patching import Line, helpers_of, overdone, plan_patch_up, proposal
from sfcore.rules.care.peril import lost_to, turns_to_live
from sfcore.rules.care.repairs import Damaged, damaged
from sfcore.rules.care.resting import earners, time_off
from sfcore.rules.care.restocking import refills
from sfcore.rules.care.spoils import Find, finds
from sfcore.rules.care.supplies import (
    Load,
    Shortage,
    loads_to_change,
    recharging_cost,
    run_down,
    run_dry,
)

__all__ = [
    "Damaged",
    "Line",
    "Load",
    "Offer",
    "Shortage",
    "ailing",
    "damaged",
    "earners",
    "loads_to_change",
    "medic_of",
    "offers",
    "overdone",
    "proposal",
    "recharging_cost",
    "refills",
    "run_down",
    "run_dry",
    "slipping",
    "takers",
    "too_long_for",
    "wait_for_a_medic",
]


class Offer(NamedTuple):
    """A line of the loot, and where taking it would send things. `problem` is why it cannot be."""

    find: Find
    action: Loot
    shares: dict[Share, int]
    problem: str = ""


def offers(fight: Fight, by: str = "") -> list[Offer]:
    people, lines = takers(fight, by), []
    for key, find in finds(fight, people[0].side).items() if people else ():
        action = Loot((key,), by)
        try:
            lines.append(Offer(find, action, haul(fight, action).shares))
        except BadInputError as error:
            lines.append(Offer(find, action, {}, error.sentence()))
    return lines


def medic_of(fight: Fight) -> Character | None:
    return most_skilled(helpers_of(fight, PatchUp()), "medical")


def ailing(fight: Fight) -> list[Character]:
    """Those of the party whom some treatment could still help."""
    people = (each for each in people_in(fight) if each.kind != "robot")
    living = (each for each in people if not each.is_dead or turns_to_live(fight, each) is not None)
    return [each for each in living if treatments_for(fight, each)]


def slipping(fight: Fight) -> list[tuple[Character, int]]:
    """Those who will be past saving, each with the turns that they have."""
    every = ((each, turns_to_live(fight, each)) for each in people_in(fight))
    return [(who, turns) for who, turns in every if turns is not None]


def too_long_for(fight: Fight, action: Rest | EndTurn | PatchUp) -> list[Character]:
    """Those who would die or go past reviving meanwhile, if no surgery worked."""
    if isinstance(action, PatchUp):
        return lost_to(fight, lambda dice: plan_patch_up(fight, action).run(dice))
    return lost_to(fight, time_off(fight, action))


def wait_for_a_medic(fight: Fight) -> tuple[Character, EndTurn] | None:
    """With no medic up, the first who will be, and the wait until then."""
    if medic_of(fight):
        return None
    holding = {*WITH_TRAIT["out-cold"], *WITH_TRAIT["cannot-act"]}
    medics = (each for each in people_in(fight) if each.skills.get("medical") and not each.is_dead)
    ends = {c.until for who in medics for c in who.conditions if c.kind in holding and c.until}
    for wait in (EndTurn(until + 1 - fight.turn) for until in sorted(ends)):
        if 0 < wait.turns <= MOST_TURNS and (medic := medic_of(time_off(fight, wait)(Rehearsal()))):
            return medic, wait
    return None
