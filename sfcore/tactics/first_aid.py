"""Whom a medic sees to in the middle of a fight, and with what."""

from collections.abc import Callable
from typing import NamedTuple

from sfcore.model.actions import Treat
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.rules.activities.medicine import wounds
from sfcore.rules.combat.melee import opponents
from sfcore.rules.people.abilities import is_wounded, pace
from sfcore.rules.people.wounds import revival_turns
from sfcore.tactics.battle import Battle
from sfcore.tactics.going import apart
from sfcore.tactics.targets import Mark

# A staydose is put off while there is fighting to do, until so few turns are left for it.
_LAST_MINUTE = 3


class Call(NamedTuple):
    """A treatment that is wanted. The lowest `rank` is the most pressing."""

    rank: int
    meters: int
    treat: Treat


def _wanted(fight: Fight, patient: Character, *, idle: bool) -> tuple[int, str] | None:
    """First come those who can be put back in the fight."""
    body, treatments = patient.body, fight.rulebook.treatments
    if patient.kind == "robot" or (body.stamina <= 0 and revival_turns(fight, patient) is None):
        return None
    heals = 0 if body.has("had-first-aid") else min(treatments["first-aid"].heals, wounds(patient))
    if body.stamina <= 0 < body.stamina + heals:
        return 0, "first-aid"
    if body.stamina <= 0:
        left = (patient.died_on or 0) + treatments["staydose"].window - fight.turn
        due = left >= 0 and (idle or left <= _LAST_MINUTE)
        return (2, "staydose") if due and not body.has_any("keeps-revivable") else None
    if body.has("unconscious"):
        return None if body.has("had-stimdose") else (1, "stimdose")
    failing = body.stamina <= heals or (idle and is_wounded(patient))
    return (3, "first-aid") if heals and failing else None


def call_for(
    battle: Battle, medic: Character, mark: Mark | None, within: Callable[[Fight, Character], int]
) -> Call | None:
    """The most pressing treatment for a friend `within` so many meters whom no other medic has."""
    fight, calls, idle = battle.fight, [], not (mark and mark.fair)
    aid = fight.rulebook.treatments["first-aid"].heals
    farthest = None
    for patient in map(fight.characters.get, battle.sides[medic.side]):
        if patient is None or not (idle or patient.body.stamina <= aid or patient.body.conditions):
            continue
        wanted = _wanted(fight, patient, idle=idle)
        if wanted and not patient.gone and patient.aboard == medic.aboard:
            meters = apart(battle, medic, patient, mark.foe if mark else None)
            farthest = farthest or within(fight, medic)
            if meters <= farthest:
                calls.append(Call(wanted[0], meters, Treat(patient.id, wanted[1], medic.id)))
    if not calls or battle.stance(medic) in {"flee", "charge"} or opponents(fight, medic):
        return None
    possible = (each for each in sorted(calls, key=lambda c: c[:2]) if battle.allows(each.treat))
    return next((each for each in possible if battle.claim(medic.id, each.treat.target)), None)


def within_a_run(fight: Fight, medic: Character) -> int:
    return at_hand(fight, medic) + pace(fight, medic, "running")


def at_hand(fight: Fight, medic: Character) -> int:
    """How near a patient must be. With no map, a few steps are taken for granted."""
    arm = fight.rulebook.figure("reach")
    return arm if medic.at else max(arm, pace(fight, medic, "walking") // 2)
