"""The fields of a character, vehicle, structure or fight: their labels, kinds and limits."""

from typing import get_args

from sfcore.model.character import (
    ABILITIES,
    KINDS,
    MOVES,
    NO_GUN,
    SIZES,
    SKILLS,
    Character,
)
from sfcore.model.fields import COMBATANT, FARTHEST, Field, named, slug, words
from sfcore.model.fight import Fight, Piece, Structure
from sfcore.model.listed import (
    ENTRY_FIELDS,
    entry_path,
    list_field,
)
from sfcore.model.squad import SQUAD, Squad
from sfcore.model.switches import SYSTEMS
from sfcore.model.vehicle import STEERING, Vehicle
from sfcore.model.weapons import weapon_names
from sfcore.rulebook import Rulebook
from sfcore.rulebook.harms import HARMS
from sfcore.rulebook.rows import BodyPlan

MOST_STAMINA = 9999
FASTEST = 3000
HIGHEST = 10_000
LONGEST_NOTES = 10_000


def skill_name(skill: str) -> str:
    return (skill if skill == "psycho-social" else skill.replace("-", " ")).capitalize()


def _worn(slot: str) -> Field:
    def choices(book: Rulebook) -> dict[str, str]:
        return named((row for row in book.defenses.values() if row.slot == slot), none=True)

    return Field(slot.capitalize(), "choice", choices=choices)


def _liners(book: Rulebook) -> dict[str, str]:
    return named((row for row in book.armor.values() if row.type == "A"), none=True)


def _locations(book: Rulebook) -> dict[str, str]:
    plans = (book.table(f"body_{plan}") for plan in get_args(BodyPlan))
    return {key: key.replace("-", " ").capitalize() for plan in plans for key in plan}


CHARACTER = {
    **COMBATANT,
    "group": Field("Group", "text", 0, 60),
    "kind": Field("Kind", "choice", choices=words(*KINDS)),
    "race": Field("Race", "choice", choices=lambda book: named(book.races.values())),
    "size": Field("Size", "choice", choices=words(*SIZES)),
    **{each: Field(each.upper(), "number", 1, 200, part="scores") for each in ABILITIES},
    "sta": Field("STA", "number", 1, MOST_STAMINA, part="scores"),
    **{s: Field(skill_name(s), "number", 0, 8, part="skills") for s in SKILLS},
    "rw": Field("RW", "printed", NO_GUN, 200, part="printed"),
    "m": Field("M", "printed", 1, 200, part="printed"),
    "ps": Field("PS", "printed", 0, 50, part="printed"),
    "im": Field("IM", "printed", 0, 20, part="printed"),
    "weapons": Field("Weapon", "choices", choices=weapon_names),
    "suit": _worn("suit"),
    "screen": _worn("screen"),
    "screen_on": Field("Screen on", "flag"),
    "power": Field("Power pack", "choice", choices=lambda b: named(b.power.values(), none=True)),
    "gear": Field("Gear", "choices", choices=lambda book: named(book.gear.values())),
    "moving": Field("Movement", "choice", choices=words(*MOVES)),
    "prone": Field("Prone", "flag"),
    "cover": Field("Cover", "choice", choices=words("", "soft", "hard")),
    "cover_percent": Field("Percent hidden", "number", 0, 100),
    "cover_thickness": Field("How thick", "choice", choices=lambda b: words("", *b.soft_cover)(b)),
    "one_shot": Field("One shot a turn", "flag"),
    "holstered": Field("Weapon holstered", "flag"),
    "strapped": Field("Strapped in", "flag"),
    "rage": Field("Battle Rage", "number", 0, 100),
    "limbs": Field("Limbs", "number", 0, 20),
    "attack": Field("Attack", "number", 0, 200),
    "level": Field("Level", "number", 0, 6),
    "blow": Field("Natural damage", "dice"),
    "venom": Field("Venom", "venom"),
    "attacks": list_field("Attacks", "attacks"),
    "immune": Field("Immune to", "choices", choices=words(*HARMS)),
    "half": Field("Half damage from", "choices", choices=words(*HARMS)),
    "reach": Field("Reach", "number", 0, 100),
    "speed": Field("Top speed", "number", 0, FASTEST),
    "at": Field("Position", "point"),
    "heading": Field("Heading", "number", 0, 360),
    "stamina": Field("Stamina now", "number", -MOST_STAMINA, MOST_STAMINA, part="body"),
    "suit_wear": Field("Suit wear", "number", 0, MOST_STAMINA, part="body"),
    "seu": Field("SEU in pack", "number", 0, MOST_STAMINA, part="body"),
    "burns": Field("Burn damage", "number", 0, MOST_STAMINA, part="body"),
    "poison": Field("Poison damage", "number", 0, MOST_STAMINA, part="body"),
    "aboard": Field("Aboard", "text", 0, 80, part="body"),
    "armor": Field("Armor", "choice", choices=lambda book: named(book.armor.values(), none=True)),
    "armor_wear": Field("Armor wear", "number", 0, MOST_STAMINA, part="body"),
    "liner": Field("Liner", "choice", choices=_liners),
    "liner_wear": Field("Liner wear", "number", 0, MOST_STAMINA, part="body"),
    "bare": Field("Bare location", "choices", choices=_locations),
    "mixed": Field("Mixed pieces", "flag"),
    "body_plan": Field(
        "Body plan", "choice", choices=lambda b: {**words("", *get_args(BodyPlan))(b), "": "Usual"}
    ),
    "vitals": Field("Has vital organs", "flag"),
    "player": Field("Player", "text", 0, 60),
    "equipment": Field("Other equipment", "text", 0, 2000),
    "doses": Field("Medkit doses", "number", 0, 999),
    "credits": Field("Credits", "number", 0, 99_999_999),
    "experience": Field("Experience", "number", 0, 99_999),
}
CARRIED = {
    "loaded": Field("Loaded", "number", 0, 9999),
    "spare": Field("Spare loads", "number", 0, 999),
    "on_pack": Field("On the power pack", "flag"),
}
VEHICLE = {
    **COMBATANT,
    "type": Field("Vehicle type", "choice", choices=lambda book: named(book.vehicles.values())),
    "driver": Field("Driver", "text", 0, 80),
    "abandoned": Field("Abandoned", "flag"),
    "open": Field("Open", "flag"),
    "mounts": list_field("Mounts", "mounts"),
    "speed": Field("Speed", "number", 0, FASTEST, part="craft"),
    "altitude": Field("Altitude", "number", 0, HIGHEST, part="craft"),
    "top_speed": Field("Top speed", "number", 0, FASTEST, part="craft"),
    "turn_speed": Field("Turn speed", "number", 0, FASTEST, part="craft"),
    "acceleration": Field("Acceleration", "number", 0, FASTEST, part="craft"),
    "deceleration": Field("Deceleration", "number", 0, FASTEST, part="craft"),
    "turns": Field("Turns", "number", 0, 24, part="craft"),
    "fuel": Field("Fuel", "number", 0, 999, part="craft"),
    "steering": Field("Steering", "choice", choices=words(*STEERING), part="craft"),
    "crashed": Field("Crashed", "flag", part="craft"),
    "at": Field("Position", "point", part="craft"),
    "heading": Field("Heading", "number", 0, 360, part="craft"),
}
STRUCTURE = {
    "obstacle": Field("Part of", "text", 0, 60),
    "name": COMBATANT["name"],
    "note": COMBATANT["note"],
    "full": Field("Full points", "number", 1, MOST_STAMINA),
    "points": Field("Points left", "number", 0, MOST_STAMINA),
    "at": Field("Position", "point"),
}
FIGHT = {
    "title": Field("Title", "text", 0, 120),
    "notes": Field("Notes", "prose", 0, LONGEST_NOTES),
    "read_aloud": Field("Read aloud", "prose", 0, LONGEST_NOTES),
    "system": Field("System", "choice", choices=lambda _: SYSTEMS),
    "options": Field("Option", "choices", choices=lambda book: named(book.options.values())),
    "terrain": Field("Terrain", "choice", choices=lambda b: named(b.terrain.values(), none=True)),
    "wind": Field("Wind", "number", 1, 10),
    "real_dice": Field("Sides that roll real dice", "words", 0, 40),
    "ended": Field("Ended", "flag"),
    "players": Field("The players' side", "text", 0, 40),
    "grid": Field("Grid", "number", 1, 100),
    "fog": Field("Fog", "flag"),
    "picture_width": Field("Picture width", "number", 1, 100_000),
    "picture_east": Field("Picture east", "number", -FARTHEST, FARTHEST),
    "picture_north": Field("Picture north", "number", -FARTHEST, FARTHEST),
    "picture_shared": Field("Players see the picture", "flag"),
    "picture_shown": Field("Picture shown", "text", 0, 40),
    "on_foot": Field("The party comes on foot", "flag", part="evening"),
    "party_speed": Field("Its vehicles come at", "number", 0, FASTEST, part="evening"),
}
_FIELDS: dict[type, dict[str, Field]] = {
    Character: CHARACTER,
    Vehicle: VEHICLE,
    Structure: STRUCTURE,
    Squad: SQUAD,
    Fight: FIGHT,
}


def fields_of(sheet: Piece | Fight) -> dict[str, Field]:
    return _FIELDS[type(sheet)]


def field_of(sheet: Piece | Fight, name: str) -> Field:
    """The field of this name, which may be one of a weapon's, an attack's or a mount's."""
    if path := entry_path(name):
        return ENTRY_FIELDS[path[0]][path[2]]
    return fields_of(sheet).get(name) or CARRIED[name.rpartition(".")[2]]


def field_name(typed: str) -> str:
    """A field's name as it is spelt here, however it was typed."""
    weapon, dot, name = slug(typed).rpartition(".")
    return weapon + dot + (name if name in SKILLS else name.replace("-", "_"))
