"""Making a character, vehicle or structure, and reading and setting its fields by name."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, TypeVar

from sfcore.errors import BadInputError
from sfcore.model.character import (
    ABILITIES,
    NO_GUN,
    NO_GUN_TEXT,
    Body,
    Character,
)
from sfcore.model.fields import checked, venom_text
from sfcore.model.fight import Fight, Piece, Structure
from sfcore.model.listed import (
    ENTRY_FIELDS,
    entry_path,
    entry_value,
    with_entry_edited,
    written,
)
from sfcore.model.sheet_fields import (
    CARRIED,
    VEHICLE,
    fields_of,
)
from sfcore.model.squad import Squad
from sfcore.model.switches import switched
from sfcore.model.vehicle import Craft, Vehicle
from sfcore.model.weapons import loaded, needs_pack
from sfcore.rulebook import Rulebook

Sheet = TypeVar("Sheet", Character, Vehicle, Structure, Squad, Fight)


def stepped(value: int, step: int, low: int, high: int) -> int:
    """One step up, or down if it is negative. Steps land on round numbers."""
    size = abs(step)
    rounded = (value // size + 1) * size if step > 0 else (value - 1) // size * size
    return max(low, min(rounded, high))


def read(sheet: Piece | Fight, name: str) -> Any:  # noqa: ANN401 - a field holds any type
    """The value of a field. A weapon's own fields are named like `laser-pistol.loaded`."""
    if name in ENTRY_FIELDS:
        return written(getattr(sheet, name))
    if "." in name and (path := entry_path(name)):
        return entry_value(getattr(sheet, path[0])[path[1]], path[2])
    if isinstance(sheet, Character) and "." in name:
        weapon, _, figure = name.rpartition(".")
        return getattr(sheet.carried(weapon), figure)
    if name == "weapons" and isinstance(sheet, Character):
        return tuple(weapon.id for weapon in sheet.weapons)
    if name == "venom" and isinstance(sheet, Character):
        return venom_text(sheet.venom)
    part = fields_of(sheet)[name].part
    if part == "printed" and isinstance(sheet, Character):
        printed = sheet.printed.get(name, "")
        return NO_GUN_TEXT if name == "rw" and printed == NO_GUN else printed
    holder = getattr(sheet, part) if part else sheet
    return getattr(holder, name) if isinstance(holder, tuple) else holder.get(name, 0)


def edited(book: Rulebook, sheet: Sheet, values: Mapping[str, object]) -> Sheet:
    """The sheet with the values checked and set."""
    fields = fields_of(sheet)
    dotted = {k: v for k, v in values.items() if "." in k and _has_parts(sheet, k)}
    good = checked(book, fields, {k: v for k, v in values.items() if k not in dotted})
    if isinstance(sheet, Character):
        good = _with_character_upkeep(book, sheet, good)
    elif isinstance(sheet, Vehicle) and good.get("type", sheet.type) != sheet.type:
        sheet = sheet._replace(craft=repaired(book, good["type"], sheet.craft))
    elif isinstance(sheet, Fight) and "options" in good:
        good["options"] = switched(book, sheet.options, good["options"])
    for name, value in good.items():
        part = fields[name].part
        if not part:
            sheet = sheet._replace(**{name: value})
        elif isinstance(holder := getattr(sheet, part), Mapping):
            held = {k: v for k, v in {**holder, name: value}.items() if v is not None}
            sheet = sheet._replace(**{part: held})  # type: ignore[arg-type]
        else:
            sheet = sheet._replace(**{part: holder._replace(**{name: value})})
    if isinstance(sheet, Character) and "power" in good:
        sheet = _unplugged(book, sheet)
    for name, value in dotted.items():
        sheet = _edited_part(book, sheet, name, value)
    return sheet


def _has_parts(sheet: Piece | Fight, name: str) -> bool:
    path = entry_path(name)
    return path[0] in fields_of(sheet) if path else isinstance(sheet, Character)


def _edited_part(book: Rulebook, sheet: Sheet, name: str, value: object) -> Sheet:
    """Set one figure of a weapon, an attack or a mount."""
    path = entry_path(name)
    if path is None:
        return _edited_weapon(book, sheet, name, value) if isinstance(sheet, Character) else sheet
    try:
        entries: Any = with_entry_edited(book, getattr(sheet, path[0]), path, value)
    except BadInputError as error:
        raise error.at(name) from None
    return sheet._replace(**{path[0]: entries})


def _with_character_upkeep(book: Rulebook, old: Character, new: dict[str, Any]) -> dict[str, Any]:
    """Add what follows from the new values, unless that was given too."""
    follows: dict[str, Any] = {}
    armor = new.get("armor", old.armor)
    if armor and book.armor[armor].type == "A":
        if new.get("liner"):
            raise BadInputError("only one type A armor can be worn", "liner")
        follows["liner"] = ""
    if new.get("moving", old.moving) not in {old.moving, "stationary"}:
        follows["cover"] = ""
    if (follows | new).get("cover", old.cover) != old.cover:
        follows |= {"cover_percent": 0, "cover_thickness": ""}
    if "sta" in new:
        follows["stamina"] = new["sta"] - (old.scores["sta"] - old.stamina)
    for worn in ("suit", "armor", "liner"):
        if new.get(worn, getattr(old, worn)) != getattr(old, worn):
            follows[f"{worn}_wear"] = 0
    if new.get("power", old.power) != old.power:
        follows["seu"] = book.power[new["power"]].seu if new["power"] else 0
    if new.get("race", old.race) != old.race:
        rages = "rage" in book.races[new["race"]].traits
        follows["rage"] = book.figure("rage-score") if rages else 0
    if "level" in new and new.get("kind", old.kind) == "robot":
        follows["attack"] = robot_attack(book, new["level"])
        follows["rs"] = 10 * (new["level"] + book.figure("robot-initiative"))
    if "weapons" in new:
        counts = Counter(new["weapons"])
        new["weapons"] = tuple(old.carried(w) or loaded(book, w, n) for w, n in counts.items())
    return follows | new


def robot_attack(book: Rulebook, level: int) -> int:
    """The attack score that goes with a robot's level."""
    return book.figure("robot-attack") + book.figure("skill-bonus") * level


def _unplugged(book: Rulebook, who: Character) -> Character:
    """Weapons for which the pack has no port go back to their own clips."""
    ports = book.power[who.power].weapons if who.power else 0
    plugged = [each for each in who.weapons if each.on_pack and not needs_pack(book, each.id)]
    for weapon in plugged[ports:]:
        who = who.carrying(weapon._replace(on_pack=False))
    return who


def _edited_weapon(book: Rulebook, character: Character, name: str, value: object) -> Character:
    weapon, _, figure = name.rpartition(".")
    carried = character.carried(weapon)
    if not carried:
        raise BadInputError(f"{character.name} carries no {weapon}", name)
    # A count that the referee gives is what they carry from now on.
    if figure == ("loaded" if weapon in book.thrown else "spare"):
        carried = carried._replace(usual=0)
    try:
        return character.carrying(carried._replace(**checked(book, CARRIED, {figure: value})))
    except BadInputError as error:
        raise error.at(name) from None


def repaired(book: Rulebook, kind: str, craft: Craft | None = None) -> Craft:
    """A vehicle type's figures as new, moving as `craft` does."""
    row = book.vehicles[kind]
    new = Craft(
        row.top_speed, row.turn_speed, row.acceleration, row.deceleration, row.turns, row.fuel
    )
    if craft is None:
        return new
    altitude = 0 if row.kind == "ground" else craft.altitude
    return new._replace(
        speed=craft.speed,
        altitude=altitude,
        moved=craft.moved,
        braked=craft.braked,
        at=craft.at,
        heading=craft.heading,
        gained=craft.gained,
        astray=craft.astray,
    )


def new_character(book: Rulebook, ident: str, values: Mapping[str, object]) -> Character:
    usual = book.figure("usual-score")
    blank = Character(ident, _name_from(ident), dict.fromkeys(ABILITIES, usual), Body(usual))
    return edited(book, blank, values)


def new_vehicle(book: Rulebook, ident: str, values: Mapping[str, object]) -> Vehicle:
    if "type" not in values:
        raise BadInputError("a vehicle needs a type, such as hover-car", "type")
    kind = checked(book, VEHICLE, {"type": values["type"]})["type"]
    return edited(book, Vehicle(ident, _name_from(ident), kind, repaired(book, kind)), values)


def new_structure(book: Rulebook, ident: str, values: Mapping[str, object]) -> Structure:
    if "points" not in values:
        raise BadInputError("a structure needs its points", "points")
    wall = edited(book, Structure(ident, _name_from(ident), 0, 0), values)
    return wall._replace(full=max(wall.full, wall.points))


def _name_from(ident: str) -> str:
    name = ident.replace("-", " ").replace("_", " ")
    return name[:1].upper() + name[1:]
