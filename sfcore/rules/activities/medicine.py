"""First aid, drugs, surgery, rest, and bringing back the dead."""

from collections.abc import Callable
from typing import NamedTuple

from sfcore.dice import Dice
from sfcore.errors import BadInputError, one_of
from sfcore.event_kinds import EventKind
from sfcore.model.actions import Treat
from sfcore.model.character import Body, Character
from sfcore.model.fight import Fight
from sfcore.rulebook.condition_kinds import WITH_TRAIT, ConditionKind
from sfcore.rulebook.rows import Treatment
from sfcore.rules.core.plan import Objections, Plan, having_acted, objections_to_acting
from sfcore.rules.people.limbs import disabled
from sfcore.rules.people.wounds import revival_turns
from sfcore.rules.stage import with_body


class _Case(NamedTuple):
    fight: Fight
    action: Treat
    row: Treatment
    patient: Character

    def lasting(self, body: Body, kind: ConditionKind) -> Body:
        return body.plus(kind, self.fight.turn + self.fight.rulebook.conditions[kind].turns)


def heal(dice: Dice, patient: Character, body: Body, most: int) -> Body:
    """Restore up to `most` stamina."""
    full = patient.scores["sta"]
    points = max(0, min(most, full - body.stamina))
    left = body.stamina + points
    dice.tell("healed", patient.id, points=points, left=left, full=full)
    lost = max(0, full - left)
    after = body._replace(stamina=left, burns=min(body.burns, lost), poison=min(body.poison, lost))
    if body.stamina <= 0 < left:
        dice.tell("revived", patient.id)
        if body.burns * 2 > full and patient.kind != "robot":
            return after.plus("burned")
    return after


def wounds(patient: Character) -> int:
    """The stamina lost to wounds, which is all that aid and surgery can restore."""
    return max(0, patient.scores["sta"] - patient.stamina - patient.body.poison)


def _points_restored(case: _Case) -> int:
    """A treatment with no figure of its own mends every wound."""
    lost = wounds(case.patient)
    return min(case.row.heals or lost, lost)


def _wounds_closed(dice: Dice, case: _Case, body: Body) -> Body:
    """As far as the treatment goes. If only poison keeps it from going further, that is told."""
    points = _points_restored(case)
    body = heal(dice, case.patient, body, points)
    if body.poison and points != case.row.heals:
        dice.tell("poison-remains", case.patient.id, points=body.poison)
    return body


def _first_aid(dice: Dice, case: _Case) -> Body:
    return case.lasting(_wounds_closed(dice, case, case.patient.body), "had-first-aid")


def _asleep(body: Body) -> bool:
    return body.stamina > 0 and body.has("unconscious") is not None


def _stimdose(dice: Dice, case: _Case) -> Body:
    body = case.patient.body
    if _asleep(body):
        dice.tell("wakes", case.patient.id)
        return case.lasting(body.minus("unconscious"), "had-stimdose")
    points = 0 if body.has("poisoned") else min(case.row.heals, body.poison)
    body = heal(dice, case.patient, body._replace(poison=body.poison - points), points)
    return case.lasting(body, "had-stimdose")


def surgery_chances(fight: Fight, action: Treat) -> tuple[int, int]:
    """What d100 must not exceed for the diagnosis, and then for the surgery."""
    book = fight.rulebook
    bonus = book.figure("skill-bonus") * fight.characters[action.by].skills.get("medical", 0)
    if action.hospital:
        bonus += book.figure("hospital-bonus")
    if action.alien or fight.characters[action.target].kind == "creature":
        bonus += book.figure("alien-penalty")
    return book.figure("diagnosis") + bonus, book.treatments[action.treatment].chance + bonus


def _surgery(dice: Dice, case: _Case) -> Body:
    book, action = case.fight.rulebook, case.action
    diagnosis, surgery = surgery_chances(case.fight, action)
    if not dice.check("diagnosis", action.by, diagnosis):
        dice.tell("no-diagnosis", action.by)
        return case.patient.body
    body = case.lasting(case.patient.body, "had-surgery")
    if not dice.check("surgery", action.by, surgery):
        dice.tell("surgery-fails", action.by)
        return body
    points = _points_restored(case)
    dice.tell("surgery-works", action.by, biocort=-(-points // book.figure("biocort-points")))
    return _wounds_closed(dice, case, _mended(case, body.minus("coma")))


def _mended(case: _Case, body: Body) -> Body:
    return body.minus(*(each.kind for each in disabled(case.patient)))


def _hospital(dice: Dice, case: _Case) -> Body:
    """Whoever can still be revived is, on the first day (`our.hospital`)."""
    body = case.patient.body
    after = heal(dice, case.patient, body, max(case.row.heals, 1 - body.stamina))
    book = case.fight.rulebook
    cost = book.figure("hospital-day") + after.stamina - body.stamina
    if body.has("frozen"):
        cost += book.figure("field-removal")
    dice.tell("hospital-bill", case.patient.id, cost=cost)
    return _mended(case, after._replace(burns=0).minus(*WITH_TRAIT["hospital-cures"]))


def _curing(kind: ConditionKind) -> Callable[[Dice, _Case], Body]:
    def treat(dice: Dice, case: _Case) -> Body:
        row = case.fight.rulebook.conditions[kind]
        dice.tell("cured", case.patient.id, what=row.name, means=row.note)
        return case.patient.body.minus(kind)

    return treat


def _giving(
    kind: ConditionKind, in_place_of: ConditionKind | None = None
) -> Callable[[Dice, _Case], Body]:
    def treat(dice: Dice, case: _Case) -> Body:
        row, body = case.fight.rulebook.conditions[kind], case.patient.body
        dice.tell("afflicted", case.patient.id, what=row.name, means=row.note)
        until = None
        if in_place_of and (old := body.has(in_place_of)):
            # A Dralasite's leg mends when it would have, splinted or not.
            body, until = body.minus(old.kind), old.until
        return case.lasting(body, kind) if row.turns else body.plus(kind, until)

    return treat


_TREAT: dict[str, Callable[[Dice, _Case], Body]] = {
    "first-aid": _first_aid,
    "stimdose": _stimdose,
    "antitox": _curing("poisoned"),
    "anesthetic": _giving("numbed"),
    "staydose": _giving("staydose"),
    "freeze-field": _giving("freezing"),
    "minor-surgery": _surgery,
    "major-surgery": _surgery,
    "splint": _giving("splinted", in_place_of="broken-leg"),
    "solvaway": _curing("entangled"),
    "rest": lambda dice, case: heal(dice, case.patient, case.patient.body, case.row.heals),
    "hospital": _hospital,
}
_NEEDS: dict[str, ConditionKind] = {
    "antitox": "poisoned",
    "splint": "broken-leg",
    "solvaway": "entangled",
}
_ONCE: dict[str, ConditionKind] = {
    "first-aid": "had-first-aid",
    "stimdose": "had-stimdose",
    "staydose": "staydose",
}


def _dead_for(fight: Fight, patient: Character) -> int:
    return 0 if patient.died_on is None else fight.turn - patient.died_on


def only_freezing_helps(fight: Fight, patient: Character) -> bool:
    """Dead for longer than a staydose allows, and given nothing to hold them (`our.late-aid`)."""
    late = _dead_for(fight, patient) > fight.rulebook.treatments["staydose"].window
    return late and not patient.body.has_any("keeps-revivable")


def _helps(row: Treatment, patient: Character) -> bool:
    body = patient.body
    if row.id in _NEEDS:
        return body.has(_NEEDS[row.id]) is not None
    if row.window:
        return body.status in {"dead", "coma"}
    if row.id == "stimdose":
        return _asleep(body) or (body.poison > 0 and not body.has("poisoned"))
    if (row.chance or row.id == "hospital") and disabled(patient):
        return True
    if row.id == "first-aid" or row.chance:
        return wounds(patient) > 0 or (row.chance > 0 and body.status == "coma")
    if row.id == "hospital" and body.has_any("hospital-cures"):
        return True
    return body.stamina < patient.scores["sta"]


def treatments_for(fight: Fight, patient: Character) -> list[Treatment]:
    """The treatments that could do this patient any good, the most pressing first."""
    rows = [row for row in fight.rulebook.treatments.values() if _helps(row, patient)]
    if only_freezing_helps(fight, patient):
        rows.sort(key=lambda row: row.id != "freeze-field")
    return rows


def _objections(case: _Case) -> Objections:
    fight, row, patient = case.fight, case.row, case.patient
    medic = fight.characters.get(case.action.by)
    objections = objections_to_acting(fight, medic) if medic else Objections()
    if row.medic and not (medic and medic.skills.get("medical")):
        objections.forbid("no-medic", f"{row.name} needs someone with Medical skill.", row.rule)
    if patient.kind == "robot" and row.id != "solvaway":
        objections.forbid("robot", f"{patient.name} needs a technician.", "robot.combat")
    if not _helps(row, patient):
        objections.forbid("needless", f"That would do {patient.name} no good.", row.rule)
    if row.id in _ONCE and patient.body.has(_ONCE[row.id]):
        objections.forbid("again", f"{patient.name} has had that too recently.", row.rule)
    if patient.stamina <= 0:
        dead_for = _dead_for(fight, patient)
        if revival_turns(fight, patient) is None or (row.window and dead_for > row.window):
            objections.forbid("too-late", f"It is too late for {patient.name}.", "dmg.death")
        elif row.id != "freeze-field" and only_freezing_helps(fight, patient):
            text = f"Only a freeze field can still save {patient.name}."
            objections.forbid("too-late", text, "our.late-aid")
        elif row.id == "rest":
            objections.forbid("dead", f"{patient.name} is dead.", "dmg.death")
    return objections


def plan_treat(fight: Fight, action: Treat) -> Plan:
    row = fight.rulebook.treatments[one_of(action.treatment, _TREAT, "treatment")]
    case = _Case(fight, action, row, fight.character(action.target, "target"))
    if action.by:
        fight.character(action.by, "by")
    elif row.chance:
        raise BadInputError("surgery needs a surgeon", "by")

    def run(dice: Dice) -> Fight:
        kind: EventKind = "treats" if action.by else "treated"
        dice.tell(kind, action.target, by=action.by, treatment=row.name.lower(), rule=row.rule)
        after = fight.put(with_body(fight, case.patient, _TREAT[row.id](dice, case)))
        if not action.by:
            return after
        medic = after.characters[action.by]
        if row.doses and medic.doses:
            medic = medic._replace(doses=max(0, medic.doses - row.doses))
            dice.tell("doses-left", medic.id, left=medic.doses)
        return having_acted(after.put(medic), medic.id)

    return Plan(run, _objections(case))
