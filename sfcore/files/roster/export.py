"""A roster as CSV, which reads back the same."""

import csv
from collections.abc import Sequence
from io import StringIO

from sfcore.files.roster.arsenal import weapon_text
from sfcore.files.roster.conditions import condition_text
from sfcore.files.roster.labels import FIELDS, VEHICLE_FIELDS
from sfcore.files.roster.links import relinked
from sfcore.files.roster.spreadsheet import FORMULA
from sfcore.files.scenario_writer import toml_value
from sfcore.model.character import ABILITIES, PRINTED, SKILLS, Character
from sfcore.model.listed import ENTRY_FIELDS
from sfcore.model.sheets import read
from sfcore.model.vehicle import Vehicle
from sfcore.rulebook import Rulebook

_FIRST = ("name", "side", "group", "kind", "race", *ABILITIES, "stamina", *PRINTED, *SKILLS)
_NEXT = ("weapons", "suit", "screen", "power", "gear", "conditions")
_LABELS = {name: field.label for name, field in FIELDS.items()}
_LABELS |= {name: f"Printed {_LABELS[name]}" for name in PRINTED}
_LABELS |= {"weapons": "Weapons", "conditions": "Conditions"}
# The heading of each field. Where a vehicle's is the same as a character's, they share a column.
_OF_A_CHARACTER = {name: _LABELS[name] for name in (*_FIRST, *_NEXT, *FIELDS)}
_OF_A_VEHICLE = {k: field.label for k, field in VEHICLE_FIELDS.items()} | {
    "conditions": "Conditions"
}


def _linked_by_name(lot: Sequence[Character | Vehicle]) -> list[Character | Vehicle]:
    """A roster has no ids. To name a driver is to seat them, so one who got out is left off."""
    names = {e.id: e.name for e in lot if e.aboard or isinstance(e, Vehicle)}
    linked = []
    for each in lot:
        piece = each
        if isinstance(each, Vehicle) and each.driver and each.driver not in names:
            piece = each._replace(abandoned=True)
        linked.append(relinked(piece, lambda ident: names.get(ident, "")))
    return linked


def _cell(book: Rulebook, piece: Character | Vehicle, name: str) -> str | int:
    if name == "weapons" and isinstance(piece, Character):
        return "; ".join(weapon_text(book, each) for each in piece.weapons)
    if name == "conditions":
        return "; ".join(map(condition_text, piece.conditions))
    value = read(piece, name)
    if name in ENTRY_FIELDS:
        return ", ".join(map(toml_value, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return value
    return "; ".join(value) if type(value) is tuple else str(value)


def roster_as_csv(book: Rulebook, *lots: Sequence[Character | Vehicle]) -> str:
    """Each lot is pieces that know each other by id. Their countdowns must be as of turn 1.

    The mark at the start tells Excel that it is UTF-8.
    """
    pieces = [each for lot in lots for each in _linked_by_name(lot)]
    driven = any(isinstance(each, Vehicle) for each in pieces)
    headings = dict.fromkeys(
        (*_OF_A_CHARACTER.values(), *(_OF_A_VEHICLE.values() if driven else ()))
    )
    out = StringIO()
    writer = csv.DictWriter(out, headings, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for piece in pieces:
        columns = _OF_A_VEHICLE if isinstance(piece, Vehicle) else _OF_A_CHARACTER
        cells = {heading: _cell(book, piece, name) for name, heading in columns.items()}
        writer.writerow({k: _guarded(cell) for k, cell in cells.items()})
    return f"\ufeff{out.getvalue()}"


def _guarded(cell: str | int) -> str | int:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell
