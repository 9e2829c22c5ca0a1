"""The words that head a figure in a stat block, or a column in a spreadsheet."""

import re
from functools import lru_cache

from sfcore.model.character import ABILITIES, PRINTED, SKILLS
from sfcore.model.sheet_fields import CHARACTER, VEHICLE

# These belong to one map and one fight.
_NOT_LISTED = frozenset({"at", "heading", "gone", "stance", "target", "ward", "one_shot"})
FIELDS = {k: v for k, v in CHARACTER.items() if k not in _NOT_LISTED}
VEHICLE_FIELDS = {k: v for k, v in VEHICLE.items() if k not in _NOT_LISTED}
# One of these shows that a stat block is here, and the same one again that another has begun.
SCORES = frozenset({*ABILITIES, *PRINTED, "attack", "level"})

NUMBERS = {
    "str": "str, strength",
    "sta": "sta, stamina",
    "dex": "dex, dexterity",
    "rs": "rs, reaction speed, reaction",
    "int": "int, intuition",
    "log": "log, logic",
    "per": "per, personality",
    "ldr": "ldr, leadership, lead",
    "im": "im, initiative modifier, initiative mod, initiative, init",
    "ps": "ps, punching score, punch",
    "rw": "rw, ranged weapons, ranged weapon, ranged",
    "m": "m, mw, melee weapons, melee",
    "stamina": "stamina now, current sta, current stamina",
    "attack": "attack, att, atk, attack score",
    "level": "level, lvl",
    "rage": "battle rage",
    "reach": "reach",
    "credits": "credits, money, cash",
    "experience": "xp, experience, experience points",
    "doses": "doses, medkit doses",
}
SKILL_WORDS = {skill: skill.replace("-", " ") for skill in SKILLS} | {
    **{s: f"{s} weapons, {s} weapon, {s} wpns, {s}" for s in SKILLS[:5]},
    "medical": "medical, medic",
    "computer": "computers, computer",
    "technician": "technician, tech",
    "demolitions": "demolitions, demolition",
}
TEXTS = {
    "name": "name, character, character name, character's name, npc",
    "race": "race, species",
    "side": "side, faction, team",
    "group": "group",
    "size": "size",
    "type": "type, body type, body, robot type",
    "number": "number, count, qty, quantity, number appearing, no appearing",
    "move": "move, mv, movement, speed",
    "damage": "damage, dm, dmg",
    "venom": "venom, poison",
    "special": "special attack, special attacks, sa",
    "defense": "special defense, special defenses, special defence, special defences, sd",
    "note": "note, notes, description, comment, comments, remarks, background, appearance",
    "skills": "skills, skill",
    "kit": "weapons, weapon, equipment, gear, items, defense, defenses, possessions, armament",
    "player": "player, player name, player's name",
    "conditions": "conditions",
    # Understood, and of no use in a fight, so they go in the note.
    "aside": "native world, homeworld, home world, habitat, psa, sex, gender, age, handedness, "
    "height, weight, programs, mission, functions, special abilities, racial abilities, "
    "special ability, walking, running, hourly",
}


def squashed(text: str) -> str:
    """Spelling without case, spaces or marks, so that `Skein-suit` is `skeinsuit`."""
    return "".join(filter(str.isalnum, text.casefold()))


def any_of(*lists: str) -> str:
    """A pattern for any of these comma-separated terms, even when a line breaks inside one."""
    terms = sorted((term for each in lists for term in each.split(", ")), key=len, reverse=True)
    return "(?:{})".format("|".join(term.replace(" ", r"[\s-]{0,2}") for term in terms))


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {squashed(each): name for name, words in table.items() for each in words.split(", ")}


LABELS = {
    **{squashed(field.label): name for name, field in VEHICLE_FIELDS.items()},
    **{squashed(name): name for name in FIELDS},
    **{squashed(field.label): name for name, field in FIELDS.items()},
    **_spellings(NUMBERS),
    **_spellings(SKILL_WORDS),
    **_spellings(TEXTS),
    **{f"printed{name}": name for name in PRINTED},
    **_spellings({"vehicle": "vehicle, vehicle type"}),
}
# As in `Speed (m)` and `Weapon 2`.
_AFTER = re.compile(r"\([^()]*+\)\s*+$|(?<=weapon|.skill|..item) ?#?\d$", re.IGNORECASE)


@lru_cache(maxsize=1024)
def meanings(label: str) -> tuple[str, ...]:
    """What a label names: two things for `STR/STA`, and none if it is not a label."""
    if len(label) > 60:
        return ()
    names = tuple(LABELS.get(squashed(part), "") for part in _AFTER.sub("", label).split("/"))
    return names if all(names) else ()


def meaning(label: str) -> str:
    """The first thing that a label names, or nothing."""
    return next(iter(meanings(label)), "")


def is_score(label: str) -> bool:
    return not SCORES.isdisjoint(meanings(label))
