"""A medic's whole round of treatment, the most urgent first (`our.patch-up`)."""

from collections.abc import Iterator
from typing import NamedTuple

from sfcore.dice import Dice, Rehearsal
from sfcore.errors import one_of
from sfcore.model.actions import Ids, PatchUp, Treat
from sfcore.model.character import Character
from sfcore.model.fight import TURNS_A_MINUTE, Fight
from sfcore.rules.activities.medicine import plan_treat, surgery_chances, treatments_for, wounds
from sfcore.rules.care.company import most_skilled, people_in, time_passing
from sfcore.rules.combat.in_turn import aftermath
from sfcore.rules.core.plan import Objections, Plan, objections_to_acting
from sfcore.rules.people.limbs import disabled

_QUICK = ("antitox", "first-aid", "stimdose", "solvaway", "splint")
_SURGERY = ("minor-surgery", "major-surgery")
_SAVING = ("first-aid", "staydose", "freeze-field")


class Line(NamedTuple):
    """One treatment of the round. `chance` is in percent, and covers the diagnosis too.

    `patient` is as they would be by then if no surgery had worked. `stamina` is theirs after it.
    """

    treat: Treat
    patient: Character
    chance: int
    turns: int
    skipped: bool
    stamina: int

    @property
    def key(self) -> str:
        return _key(self.treat.target, self.treat.treatment)


def _key(patient: str, treatment: str) -> str:
    return f"{patient}.{treatment}"


def patients_of(fight: Fight, action: PatchUp) -> list[Character]:
    side = fight.character(action.by, "by").side if action.by else ""
    return [each for each in people_in(fight, action.targets, side) if not each.gone]


def helpers_of(fight: Fight, action: PatchUp) -> list[Character]:
    """Those who can give treatment now: whoever is named, or the patients' companions."""
    if action.by:
        people = [fight.character(action.by, "by")]
    else:
        sides = {each.side for each in patients_of(fight, action)}
        people = [each for each in fight.characters.values() if each.side in sides]
    people = [each for each in people if each.kind != "creature" and each.fighting]
    return [each for each in people if not objections_to_acting(fight, each)]


def _time_left(fight: Fight, who: Character) -> int:
    """The turns until the next treatment for the dead comes too late."""
    dead_for = 0 if who.died_on is None else fight.turn - who.died_on
    windows = (fight.rulebook.treatments[each].window - dead_for for each in _SAVING[1:])
    return next((each for each in windows if each >= 0), 0)


def _wanted(fight: Fight, patients: list[Character], operated: Ids) -> Iterator[tuple[str, str]]:
    """Each patient's id with a treatment to consider. The rules may yet object to it."""
    rows = fight.rulebook.treatments
    patients = [each for each in patients if not each.body.has_any("freeze-field")]
    slipping = [p for p in patients if p.is_dead and not p.body.has_any("keeps-revivable")]
    for who in sorted(slipping, key=lambda each: _time_left(fight, each)):
        revives = who.stamina + min(rows["first-aid"].heals, wounds(who)) > 0
        yield from ((who.id, each) for each in (_SAVING if revives else _SAVING[1:]))
    # Nothing more is spent on the dead who are not held.
    patients = [each for each in patients if each not in slipping]
    patients.sort(key=lambda each: (each.status != "coma", each.stamina))
    yield from ((who.id, each) for each in _QUICK for who in patients)
    for who in patients:
        if who.id not in operated:
            grave = wounds(who) > rows["minor-surgery"].heals and not disabled(who)
            yield from ((who.id, each) for each in (_SURGERY[::-1] if grave else _SURGERY))
        if who.status == "coma":
            yield who.id, "freeze-field"


def _allowed(fight: Fight, treat: Treat) -> bool:
    return not any(each.binding for each in plan_treat(fight, treat).objections)


def _next(fight: Fight, action: PatchUp, operated: Ids, listed: set[str]) -> Treat | None:
    patients, helpers = patients_of(fight, action), helpers_of(fight, action)
    helps = {each.id: {row.id for row in treatments_for(fight, each)} for each in patients}
    for patient, treatment in _wanted(fight, patients, operated):
        if treatment not in helps[patient] or _key(patient, treatment) in listed:
            continue
        surgery = treatment in _SURGERY
        hands = [each for each in helpers if each.id != patient or not surgery]
        if giver := most_skilled(hands, "medical") or next(iter(hands), None):
            treat = Treat(patient, treatment, giver.id, action.hospital and surgery)
            if _allowed(fight, treat):
                return treat
    return None


def _turns(fight: Fight, treatment: str) -> int:
    book = fight.rulebook
    if treatment in _SURGERY:
        return max(1, book.figure(f"{treatment}-time") * TURNS_A_MINUTE)
    # The field is on once the turn that started it and its own countdown have ended.
    return book.conditions["freezing"].turns + 1 if treatment == "freeze-field" else 1


def _percent(fight: Fight, treat: Treat) -> int:
    if treat.treatment not in _SURGERY:
        return 100
    diagnosis, surgery = (max(0, min(each, 100)) for each in surgery_chances(fight, treat))
    return round(diagnosis * surgery / 100)


def _time_taken(dice: Dice, fight: Fight, treat: Treat, ids: Ids) -> Fight:
    return time_passing(dice, aftermath(dice, fight), ids, _turns(fight, treat.treatment))


def proposal(fight: Fight, action: PatchUp) -> list[Line]:
    """The round, found by rehearsing it, so that each deadline is met as it will be in play."""
    patients = patients_of(fight, action)
    ids = tuple(each.id for each in patients)
    operated = tuple(each.id for each in patients if each.body.has("had-surgery"))
    lines: list[Line] = []
    # Failing every check reaches each treatment that might be needed.
    dice = Rehearsal(passing=False)
    while treat := _next(fight, action, operated, {each.key for each in lines}):
        skipped = _key(treat.target, treat.treatment) in action.skip
        chance, turns = _percent(fight, treat), _turns(fight, treat.treatment)
        patient, treated = fight.characters[treat.target], plan_treat(fight, treat).run(dice)
        stamina = treated.characters[patient.id].stamina
        lines.append(Line(treat, patient, chance, turns, skipped, stamina))
        if not skipped:
            fight = _time_taken(dice, treated, treat, ids)
    return lines


def overdone(fight: Fight) -> tuple[str, ...]:
    """The keys of major surgery for a scratch, which is no more than first aid would heal."""
    scratch = fight.rulebook.treatments["first-aid"].heals
    major = (e for e in proposal(fight, PatchUp()) if e.treat.treatment == "major-surgery")
    return tuple(
        each.key
        for each in major
        if wounds(each.patient) <= scratch
        and each.patient.status not in {"coma", "dead"}
        and not disabled(each.patient)
    )


def plan_patch_up(fight: Fight, action: PatchUp) -> Plan:
    for each in action.skip:
        patient, _, treatment = each.rpartition(".")
        fight.character(patient, "skip")
        one_of(treatment, fight.rulebook.treatments, "skip", "treatment")
    treats = [each.treat for each in proposal(fight, action) if not each.skipped]
    objections = Objections()
    if not treats:
        medic = most_skilled(helpers_of(fight, action), "medical")
        text = "No treatment would help." if medic else "No medic is up."
        objections.forbid("needless" if medic else "no-medic", text, "our.patch-up")

    def run(dice: Dice) -> Fight:
        if not treats:
            return fight
        ids, after = tuple(each.id for each in patients_of(fight, action)), fight
        treated = [fight.characters[each] for each in dict.fromkeys(t.target for t in treats)]
        dice.tell("patches-up", treats[0].by, targets=treated)
        for treat in treats:
            # Surgery that works leaves nothing for the next to do.
            if _allowed(after, treat):
                after = _time_taken(dice, plan_treat(after, treat).run(dice), treat, ids)
        dice.tell("time-taken", "", turns=after.turn - fight.turn)
        return after

    return Plan(run, objections)
