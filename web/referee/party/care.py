"""After a fight: the Party screen's panel when no other is open. It shows only what applies."""

import json
from collections.abc import Iterable, Sequence

from referee.action.log import Log
from referee.ui.form import Chip, Control, Form
from referee.ui.html import render
from sfcore.errors import BadInputError
from sfcore.evening.party import on_loan
from sfcore.model.action_limits import MOST_AWARD, MOST_DAYS
from sfcore.model.actions import (
    Add,
    Award,
    EndTurn,
    Loot,
    PatchUp,
    Recharge,
    ReloadAll,
    RepairAll,
    Rest,
    Restock,
)
from sfcore.model.fields import listed, so_many
from sfcore.model.fight import Fight
from sfcore.play.choices import care
from sfcore.wording import after_a_fight as words
from sfcore.wording.lines import span

_RESTS = {
    "An hour": Rest(hours=1),
    "8 hours": Rest(hours=8),
    "A day": Rest(days=1),
    "A week": Rest(days=7),
}
_AWARDS = (1, 2, 3, 5)


def fill_care(form: Form, log: Log, last: Fight | None) -> None:
    """`last` is the fight that the party came from, if it is at hand."""
    _patch_up(form)
    _loot(form)
    if last:
        _lent(form, last)
    _supplies(form)
    _repairs(form, log)
    _rest(form)
    _experience(form)


def _rows(form: Form, label: str, chips: Sequence[Chip]) -> None:
    """Chips with a line each, for a list that is read down."""
    if chips:
        form.add(Control("part", label, text=render("party/rows.html", label=label, chips=chips)))


def _names(pieces: Iterable[care.Load | care.Shortage]) -> str:
    return listed(dict.fromkeys(each.owner.name for each in pieces))


def _time_chip(form: Form, label: str, action: Rest | EndTurn) -> Chip:
    return form.button(label, action, words.too_long(care.too_long_for(form.fight, action)))


def _patch_up(form: Form) -> None:
    fight = form.fight
    if not (ailing := care.ailing(fight)):
        return
    form.section("Patch up")
    unticked = form.draft.words("skip") if "skip" in form.draft.boxes else care.overdone(fight)
    action = PatchUp(skip=unticked, hospital=form.draft.is_on("hospital"))
    lines, medic = care.proposal(fight, action), care.medic_of(fight)
    skip = tuple(each.key for each in lines if each.skipped)
    form.note(words.round_of_treatment(fight, lines, medic, ailing))
    if waiting := care.wait_for_a_medic(fight):
        sleeper, wait = waiting
        form.chips("", [_time_chip(form, f"Wait {span(wait.turns)} for {sleeper.name}", wait)])

    def tick(line: care.Line) -> Chip:
        after = [key for key in skip if key != line.key] if line.skipped else [*skip, line.key]
        label, detail = words.treatment(fight, line, lines, medic)
        return Chip("skip", json.dumps(after), label, not line.skipped, detail)

    _rows(form, "Treatments", [*map(tick, lines)])
    if len(skip) < len(lines):
        form.action, form.verb = action._replace(skip=skip), "Patch up"
        if lost := care.too_long_for(fight, action):
            form.note(words.round_too_long(lines, lost))
    if any(fight.rulebook.treatments[each.treat.treatment].chance for each in lines):
        form.flag("hospital", "In a hospital")


def _loot(form: Form) -> None:
    fight = form.fight
    names = {"": "Share it out"} | {each.id: each.name for each in care.takers(fight)}
    taker = form.draft.choice("taker", "Who takes it", names)
    if not (offers := care.offers(fight, taker.value)):
        return
    form.section("Loot")
    form.show(taker)
    rows = [
        form.button(words.find(each), each.action, words.destination(fight, each))
        for each in offers
    ]
    _rows(form, "What the fallen carry", rows)
    if len(offers) > 1:
        form.chips("", [form.button("Take everything", Loot(by=taker.value))])


def _lent(form: Form, last: Fight) -> None:
    form.section("Lent by the encounter")
    lent = on_loan(form.fight, last)
    form.chips("", [form.button(f"Keep {each.name}", Add(vehicles=(each,))) for each in lent])


def _supplies(form: Form) -> None:
    fight, chips = form.fight, []
    low = care.loads_to_change(fight, ReloadAll())
    if low:
        chips.append(form.button("Reload everyone", ReloadAll(), _names(low)))
    if more := [e for e in care.loads_to_change(fight, ReloadAll(top_up=True)) if e not in low]:
        wasted = listed(f"{each.owner.name}'s {each.loaded} of {each.full}" for each in more)
        chips.append(form.button("Top up", ReloadAll(top_up=True), f"Throws away {wasted}"))
    if flat := care.run_down(fight):
        cost = care.recharging_cost(fight, flat)
        detail = f"{_names(flat)}, for {cost:,} Cr" if cost else _names(flat)
        chips.append(form.button("Recharge", Recharge(), detail))
    if short := care.refills(fight):
        wanted = ". ".join(f"{each.owner.name}: {each.things}" for each in short)
        chips.append(form.button("Restock", Restock(), wanted))
    form.section("Supplies")
    _rows(form, "Supplies", chips)


def _failed_repairs(log: Log) -> set[object]:
    """The ids of what could not be repaired since the party last came back or rested."""
    failed: set[object] = set()
    for number in reversed(range(log.cursor)):
        try:
            entry = log[number]
        except BadInputError:
            break
        if any(each.kind in {"comes-back", "rests"} for each in entry.events):
            break
        if isinstance(entry.attempt.action, RepairAll):
            failed |= {e.facts.get("target") for e in entry.events if e.kind == "skill-fails"}
    return failed


def _repairs(form: Form, log: Log) -> None:
    jobs = care.damaged(form.fight)
    form.section("Repair")
    chips = {
        each.piece.id: form.button(
            each.piece.name,
            RepairAll((each.piece.id,)),
            f"{form.fight.piece(each.check.by).name}, {each.chance}%",
        )
        for each in jobs
        if each.check
    }
    failed = _failed_repairs(log) if chips else set()
    untried = tuple(each for each in chips if each not in failed)
    tries = [chips[each] for each in untried]
    if len(tries) > 1:
        tries.append(form.button("Try them all", RepairAll(untried)))
    form.chips("By skill", tries)
    form.chips("Failed. A second try, by your say", [chips[k] for k in chips if k in failed])
    says = [
        form.button(words.damage(each), RepairAll((each.piece.id,), outright=True)) for each in jobs
    ]
    if len(says) > 1:
        says.append(form.button("All of it", RepairAll(outright=True)))
    form.chips("As new, by your say", says)


def _rest(form: Form) -> None:
    fight = form.fight
    if not fight.characters:
        return
    form.section("Rest")
    ailing = care.ailing(fight)
    hospital = bool(ailing) and form.draft.is_on("hospital")
    for who, turns in care.slipping(fight):
        form.note(words.time_to_save(who, turns))

    def chip(label: str, rest: Rest) -> Chip:
        return _time_chip(form, label, rest._replace(hospital=hospital))

    form.chips("", [chip(label, rest) for label, rest in _RESTS.items()])
    if ailing:
        form.flag("hospital", "In a hospital")
    form.section("Rest for longer", folded=True)
    unit = form.choice("rest_unit", "Counted in", {"days": "Days", "hours": "Hours"})
    number = form.number("rest", "How many", 30, (1, MOST_DAYS))
    rest = Rest(days=number) if unit == "days" else Rest(hours=number)
    form.chips("", [chip(f"Rest {so_many(number, unit)}", rest)])


def _experience(form: Form) -> None:
    if not care.earners(form.fight):
        return
    form.section("Experience for each")
    form.chips("", [form.button(f"+{points}", Award(points)) for points in _AWARDS])
    form.section("More experience", folded=True)
    points = form.number("award", "Points", 10, (1, MOST_AWARD))
    form.chips("", [form.button(f"Give {points} to each", Award(points))])
