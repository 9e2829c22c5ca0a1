"""Whom the name of a piece, a group or a side stands for, in a fight with no map."""

from sfcore.model.fields import slug
from sfcore.model.fight import Fight, Piece
from sfcore.rules.space.distance import (
    BY_SIDE,
    carrier,
    is_side,
    member,
    party,
    place,
    side_key,
    side_key_of,
)
from sfcore.rules.space.line import on_the_line


def named(fight: Fight, name: str, where: str) -> str:
    """The piece, group or side that a name means, in that order. `/Pirates` is always the side.

    A scenario writes any name as it would an id, so Pirates comes as pirates.
    """
    if member(fight, name):
        return name
    groups = {each.group: each.group for each in fight.characters.values() if each.group}
    sides = {each: side_key(each) for each in fight.sides if each}
    spelled = {side_key(side): key for side, key in sides.items()}
    for names in (groups, sides, spelled):
        if found := names.get(name) or next((v for k, v in names.items() if slug(k) == name), ""):
            return found
    return fight.piece(name, where).id


def pieces_of(fight: Fight, name: str) -> list[Piece]:
    """What carries each member of a side or a group, or the one piece of that name."""
    if piece := fight.find(name):
        return [carrier(fight, piece)]
    if is_side(name):
        return [each for each in on_the_line(fight) if side_key_of(fight, each) == name]
    members = (carrier(fight, each) for each in fight.characters.values() if each.group == name)
    return list({each.id: each for each in members}.values())


def parties_of(fight: Fight, name: str) -> list[Piece]:
    """A piece for each party that a side or a group is spread over, the first who is up."""
    parties: dict[str, Piece] = {}
    for piece in sorted(pieces_of(fight, name), key=lambda each: not each.is_up):
        parties.setdefault(party(fight, piece), piece)
    return list(parties.values())


def main_body(fight: Fight, name: str) -> Piece:
    """One of those who stand where most of the side does, in a fight that has been mustered."""
    pieces = pieces_of(fight, name)
    return min(pieces, key=lambda p: (not p.is_up, place(fight, p) != place(fight, p, BY_SIDE)))
