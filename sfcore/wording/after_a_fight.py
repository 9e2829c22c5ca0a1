"""What there is to do after a fight, in words."""

from collections.abc import Sequence

from sfcore.model.character import Character
from sfcore.model.fields import listed
from sfcore.model.fight import Fight
from sfcore.model.weapons import weapon_name
from sfcore.play.choices.care import Damaged, Line, Load, Offer
from sfcore.rules.activities.medicine import wounds
from sfcore.rules.care.spoils import counted
from sfcore.wording.lines import span
from sfcore.wording.status import time_left


def round_of_treatment(
    fight: Fight, lines: Sequence[Line], medic: Character | None, ailing: Sequence[Character]
) -> str:
    """Who treats them and what it costs, or why nothing can be done."""
    hurt = listed(each.name for each in ailing)
    if medic is None:
        skilled = any(each.skills.get("medical") for each in fight.characters.values())
        why = "No medic is up" if skilled else "Nobody has Medical skill"
        return f"{why}, so {'little' if lines else 'nothing'} can be done here for {hurt}."
    if not lines:
        return f"{medic.name} can do no more today for {hurt}. {_what_is_left(medic, ailing)}"
    ticked = [each for each in lines if not each.skipped]
    if not ticked:
        return "Every line is left out. Tap one to put it back."
    rows = [(each, fight.rulebook.treatments[each.treat.treatment]) for each in ticked]
    about = "up to " if any(row.chance for _, row in rows) else ""
    text = f"{medic.name}, Medical {medic.skills['medical']}, takes "
    text += f"{about}{span(sum(each.turns for each in ticked))}"
    doses = sum(row.doses for each, row in rows if each.treat.by == medic.id)
    if medic.doses and doses > medic.doses:
        text += f" and {doses} doses, but has only {medic.doses}"
    elif medic.doses and doses:
        text += f" and {doses} of {medic.doses} doses"
    return f"{text}. Tap a line to leave it out."


def _what_is_left(medic: Character, ailing: Sequence[Character]) -> str:
    """Why not, where the rows do not show it, and what else would help."""
    said = [
        f"{each.name} is {each.body.poison} short from poison, which surgery does not mend."
        for each in ailing
        if each.body.poison
    ]
    if medic in ailing and wounds(medic):
        said.append("Nobody operates on themselves.")
    if grave := [e.name for e in ailing if e.is_dead or e.body.has_any("hospital-cures")]:
        return " ".join([*said, f"It will take a hospital for {listed(grave)}."])
    return " ".join([*said, "Rest or a hospital can do more."])


def too_long(lost: Sequence[Character]) -> str:
    return f"Too long for {listed(each.name for each in lost)}" if lost else ""


def round_too_long(lines: Sequence[Line], lost: Sequence[Character]) -> str:
    hope = any(e.chance < 100 and not e.skipped for e in lines)
    return f"{too_long(lost)}{', if no surgery works' if hope else ''}."


def treatment(
    fight: Fight, line: Line, lines: Sequence[Line], medic: Character | None
) -> tuple[str, str]:
    """Who gets what, and what it would do."""
    rows = fight.rulebook.treatments
    row, patient = rows[line.treat.treatment], line.patient
    parts = []
    if row.chance:
        parts += [f"{line.chance}%", f"up to +{row.heals}" if row.heals else "all wounds"]
        if patient.body.poison and not 0 < row.heals <= wounds(patient):
            parts.append(f"not the {patient.body.poison} lost to poison")
    elif row.id == "first-aid":
        parts.append(f"{patient.stamina} to {line.stamina}")
    elif row.window:
        held = fight.rulebook.conditions["staydose" if row.id == "staydose" else "frozen"]
        parts.append(f"holds for {span(held.turns)}")
    earlier = (each for each in lines[: lines.index(line)] if not each.skipped)
    if any(e.patient.id == patient.id and rows[e.treat.treatment].chance for e in earlier):
        parts.append("if need be")
    if medic is None or line.treat.by != medic.id:
        parts.append(f"by {fight.characters[line.treat.by].name}")
    return f"{patient.name}: {row.name.lower()}", ", ".join(parts)


def find(offer: Offer) -> str:
    return counted(offer.find.name, offer.find.number)


def destination(fight: Fight, offer: Offer) -> str:
    """Where the thing itself would go, whatever ammunition goes with it."""
    shares = {k: v for k, v in offer.shares.items() if k.name == offer.find.name}
    users = [fight.characters[each.taker].name for each in shares if not each.packed]
    parts = [f"to {listed(users)}"] if users else []
    for share, number in shares.items():
        if share.packed:
            some = f" {number:,}" if users else ""
            parts.append(f"{fight.characters[share.taker].name} packs{some}")
    return offer.problem or "; ".join(parts)


def damage(job: Damaged) -> str:
    name = job.piece.name
    return name if job.broken else f"{name}'s {listed(job.worn.values()).lower()}"


def time_to_save(who: Character, turns: int) -> str:
    return f"{who.name} can be saved for {time_left(turns)}."


def empty_weapons(fight: Fight, loads: Sequence[Load]) -> str:
    names = (f"{k.owner.name}'s {weapon_name(fight.rulebook, k.weapon).lower()}" for k in loads)
    return f"{listed(names)} {'are' if loads[1:] else 'is'} empty."
