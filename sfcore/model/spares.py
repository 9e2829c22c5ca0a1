"""Spare loads. Each is kept with one weapon, and fits any of its owner's that takes that clip."""

from sfcore.model.character import Carried, Character
from sfcore.model.weapons import arm, weapon_name
from sfcore.rulebook import Rulebook

POWERCLIP = "powerclip"


def takes_loads(book: Rulebook, weapon: str) -> bool:
    """Whether it is ever reloaded, as a club or a grenade is not."""
    row = arm(book, weapon)
    return row.ammo > 0 and row.unit != "left"


def clip_for(book: Rulebook, weapon: str) -> str:
    """A powerclip fits whatever takes one. Any other load fits only its own weapon."""
    row = arm(book, weapon)
    return POWERCLIP if row.unit == "SEU" and row.ammo == book.figure("powerclip") else weapon


def load_name(book: Rulebook, weapon: str) -> str:
    """What one more for this weapon is called. What is thrown is its own load."""
    if clip_for(book, weapon) == POWERCLIP:
        return "Powerclip"
    name = weapon_name(book, weapon)
    return name if weapon in book.thrown else f"{name} load"


def sharing(book: Rulebook, who: Character, weapon: str) -> list[Carried]:
    """Those of their weapons that take the same load as this one, which is among them."""
    clip = clip_for(book, weapon)
    return [each for each in who.weapons if clip_for(book, each.id) == clip]


def spares_for(book: Rulebook, who: Character, weapon: str) -> int:
    spares = 0
    for each in who.weapons:
        if each.spare and (each.id == weapon or clip_for(book, each.id) == clip_for(book, weapon)):
            spares += each.spare
    return spares


def spare_taken(book: Rulebook, who: Character, weapon: Carried) -> Character:
    """With one spare fewer for this weapon, if they have any. Its own go first."""
    keeper = weapon if weapon.spare else max(sharing(book, who, weapon.id), key=lambda w: w.spare)
    if not keeper.spare:
        return who
    usual = max(keeper.usual, keeper.spare)
    return who.carrying(keeper._replace(spare=keeper.spare - 1, usual=usual))


def keeper_of_the_next(book: Rulebook, who: Character, weapon: str) -> Carried:
    """The weapon that one more spare is kept with: the one that has given up the most."""
    return max(sharing(book, who, weapon), key=lambda each: max(0, each.usual - each.spare))
