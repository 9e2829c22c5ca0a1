"""The controls for a creature's or robot's own attacks, and for a vehicle's mounts."""

import json
from collections.abc import Sequence
from itertools import count

from referee.ui.form import Chip, Form, sheet_key
from sfcore.model.actions import Edit
from sfcore.model.character import Character
from sfcore.model.fields import slug
from sfcore.model.listed import MOST_ENTRIES, mountable, written
from sfcore.model.sheets import read
from sfcore.model.switches import is_switched_on
from sfcore.model.vehicle import Vehicle
from sfcore.play.choices import seats
from sfcore.play.choices.mounts import adding_mount
from sfcore.rulebook.rows import Weapon


def _removal(form: Form, pieces: Sequence[Character | Vehicle], field: str, place: int) -> None:
    entries = read(pieces[0], field)
    rest, label = entries[:place] + entries[place + 1 :], f"Remove this {field.removesuffix('s')}"
    form.chips("", [Chip(sheet_key(pieces, field), json.dumps(rest), label)])


def _are_alike(people: Sequence[Character]) -> bool:
    """Whether they have the same attacks, so that one list will do for all."""
    return len({each.attacks for each in people}) == 1


def offer_attack(form: Form, people: Sequence[Character]) -> None:
    attacks = people[0].attacks
    if not _are_alike(people):
        form.note("Their attacks differ, so add one to each member alone.")
    elif len(attacks) < MOST_ENTRIES:
        taken = {slug(own.name) for own in attacks}
        names = (f"Attack {number}" for number in count(len(attacks) + 1))
        new = {"name": next(each for each in names if slug(each) not in taken), "damage": "1d10"}
        edit = Edit(tuple(each.id for each in people), {"attacks": [*written(attacks), new]})
        form.chips("Its own attacks", [form.button("Add an attack", edit)])


def fill_attack(form: Form, every: Sequence[Character], place: int) -> None:
    people, stem = [each for each in every if place < len(each.attacks)], f"attacks.{place + 1}"
    if not people:
        return
    own = people[0].attacks[place]
    form.sheet(people, f"{stem}.name")
    form.sheet(people, f"{stem}.damage", "Damage dice")
    form.sheet(people, f"{stem}.chance", step=5, unit="0 is its ATT")
    form.sheet(people, f"{stem}.rate")
    form.sheet(people, f"{stem}.uses", unit="0 is no limit")
    if own.uses:
        form.sheet(people, f"{stem}.used")
        form.sheet(people, f"{stem}.renews", unit="hours, 0 is never")
    if not own.ranges:
        form.sheet(people, f"{stem}.reach", unit="m, 0 is usual")
    form.sheet(people, f"{stem}.ranges", "Ranges of a shot, such as 10/20/30/40/50")
    form.sheet(people, f"{stem}.venom", "Venom, such as S5/T3")
    form.sheet(people, f"{stem}.harm")
    form.sheet(people, f"{stem}.hold", "Holds its victim")
    if _are_alike(people):
        _removal(form, people, "attacks", place)


def _guns(form: Form) -> list[Weapon]:
    rows = (form.book.weapons[each] for each in mountable(form.book))
    return [row for row in rows if is_switched_on(form.fight, row.rule)]


def offer_mount(form: Form, vehicle: Vehicle) -> None:
    if len(vehicle.mounts) < MOST_ENTRIES:
        heavy = (row for row in _guns(form) if row.heavy)
        chips = [form.button(row.name, adding_mount(form.fight, vehicle, row.id)) for row in heavy]
        form.chips("Add a mount", chips, "modifiers.mounted")
    form.note("Mounts are our ruling. Tap one for its gunner, its arc, or any other weapon.")


def fill_mount(form: Form, vehicle: Vehicle, place: int) -> None:
    fight, stem, pieces = form.fight, f"mounts.{place + 1}", [vehicle]
    gunners = {"": "Unmanned"} | {each.id: each.name for each in seats.gunners(fight, vehicle)}
    form.sheet_choice(pieces, f"{stem}.gunner", "Gunner", gunners)
    form.sheet(pieces, f"{stem}.arc")
    form.sheet(pieces, f"{stem}.loaded", unit=form.book.weapons[vehicle.mounts[place].weapon].unit)
    form.sheet(pieces, f"{stem}.spare")
    form.sheet(pieces, f"{stem}.weapon", only=[row.id for row in _guns(form)])
    _removal(form, pieces, "mounts", place)
