"""Writing a fight's set-up as a scenario file, which `load_scenario` reads back the same.

It goes by the sheets' fields, so a new field is written with no change here. Conditions, the turn
and the log are not part of a set-up.
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from sfcore.dice import Pool
from sfcore.model.actions import AddCue
from sfcore.model.character import Character
from sfcore.model.fight import Fight, Piece, Structure
from sfcore.model.obstacles import given_fields
from sfcore.model.sheet_fields import CARRIED, fields_of
from sfcore.model.sheets import edited, new_character, new_vehicle, read
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.rulebook import Rulebook
from sfcore.rules.squads.muster import new_squad

_SHELVES = ("characters", "vehicles", "structures", "squads")
# These parts of a sheet are written as tables of their own.
_TABLES = ("skills", "printed")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def toml_value(value: object) -> str:
    """On one line. JSON's escapes are TOML's too, but for the one character that it leaves bare."""
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{_key(key)} = {toml_value(each)}" for key, each in value.items())
        return f"{{ {pairs} }}"
    if isinstance(value, Pool):
        value = str(value)
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _key(name: str) -> str:
    return name if _BARE_KEY.fullmatch(name) else toml_value(name)


def _blank(book: Rulebook, sheet: Piece | Fight) -> tuple[Any, dict[str, Any]]:
    """What a scenario starts this sheet from, and the fields that it needs for that."""
    match sheet:
        case Character():
            return new_character(book, sheet.id, {}), {}
        case Vehicle():
            return new_vehicle(book, sheet.id, {"type": sheet.type}), {"type": sheet.type}
        case Squad():
            # A squad does not remember its type, and its figures say all that the type did.
            needed = {"type": next(iter(book.squads)), "started": sheet.started}
            return new_squad(book, sheet.id, needed), needed
        case Structure():
            return Structure(sheet.id, "", sheet.points, sheet.points), {"points": sheet.points}
    return Fight(book), {}


def differences(book: Rulebook, sheet: Piece | Fight) -> dict[str, Any]:
    """The fewest fields that make a blank sheet into this one. What follows is left to follow."""
    blank, needed = _blank(book, sheet)
    values = needed | changes(book, blank, sheet)
    return {name: values[name] for name in fields_of(sheet) if name in values} | values


def changes(book: Rulebook, made: Any, sheet: Piece | Fight) -> dict[str, Any]:  # noqa: ANN401
    """The edit that turns one sheet into another of its kind."""
    values = {}
    names = list(fields_of(sheet))
    if isinstance(sheet, Character):
        names += [f"{weapon.id}.{figure}" for weapon in sheet.weapons for figure in CARRIED]
    # A later field can change an earlier one, as a robot's level does its RS.
    for name in (*names, *names):
        if (value := read(sheet, name)) != read(made, name):
            values[name] = str(value) if isinstance(value, Pool) else value
            made = edited(book, made, {name: values[name]})
    return values


def _lines(book: Rulebook, sheet: Piece | Fight) -> Iterator[str]:
    table: dict[str, Any] = {}
    fields = fields_of(sheet)
    for name, value in differences(book, sheet).items():
        weapon, _, figure = name.rpartition(".")
        if weapon:
            table.setdefault("ammo", {}).setdefault(weapon, {})[figure] = value
        elif name in fields and fields[name].part in _TABLES:
            table.setdefault(fields[name].part, {})[name] = value
        else:
            table[name] = value
    if not isinstance(sheet, Fight):
        table = {"name": sheet.name} | table
    for name, value in table.items():
        if name in fields and fields[name].kind == "entries":
            yield from (f"{name} = [", *(f"  {toml_value(each)}," for each in value), "]")
        else:
            yield f"{name} = {toml_value(value)}"


def dump_scenario(fight: Fight, about: str = "") -> str:
    """The text of a scenario with this fight's settings, pieces, ground and cues, and no steps."""
    book, fight = fight.rulebook, fight.with_waiting()
    parts = [[*_lines(book, fight), *([f"about = {toml_value(about)}"] if about else [])]]
    for shelf in _SHELVES:
        for ident, piece in getattr(fight, shelf).items():
            parts.append([f"[{shelf}.{_key(ident)}]", *_lines(book, piece)])
    for key, obstacle in fight.obstacles.items():
        given = given_fields(obstacle).items()
        parts.append([f"[obstacles.{_key(key)}]", *(f"{n} = {toml_value(v)}" for n, v in given)])
    for key, cue in fight.cues.items():
        said = (name for name in AddCue._fields if getattr(cue, name, None))
        parts.append(
            [f"[cues.{_key(key)}]", *(f"{n} = {toml_value(getattr(cue, n))}" for n in said)]
        )
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"
