"""Whom an action of care is for, and the time that it takes."""

from sfcore.dice import Dice
from sfcore.errors import BadInputError
from sfcore.model.actions import Ids
from sfcore.model.character import Character
from sfcore.model.fight import Fight, Member, Piece
from sfcore.model.vehicle import Vehicle
from sfcore.rules.turn.clock import moved_on


def company(fight: Fight, targets: Ids = (), side: str = "") -> list[Piece]:
    """The targets; or else this side, or the players' side; or else everyone."""
    if targets:
        return [fight.piece(each, "targets") for each in dict.fromkeys(targets)]
    side = side or fight.players
    return [each for each in fight.pieces() if not side or fight.side_of(each.id) == side]


def people_in(fight: Fight, targets: Ids = (), side: str = "") -> list[Character]:
    return [each for each in company(fight, targets, side) if isinstance(each, Character)]


def vehicles_in(fight: Fight, targets: Ids = ()) -> list[Vehicle]:
    return [each for each in company(fight, targets) if isinstance(each, Vehicle)]


def living_in(fight: Fight, targets: Ids = ()) -> list[Character]:
    return [each for each in people_in(fight, targets) if not each.is_dead]


def most_skilled(people: list[Character], skill: str) -> Character | None:
    """Among equals, the first listed."""
    skilled = [each for each in people if each.skills.get(skill)]
    return max(skilled, key=lambda each: each.skills[skill], default=None)


def somebody(people: list[Character]) -> list[Character]:
    if not people:
        raise BadInputError("there is nobody to do that for", "targets")
    return people


def fires_out(dice: Dice, piece: Member) -> Member:
    """With nobody shooting, a fire is put out. A wreck is left to burn out (`our.fires-out`)."""
    if isinstance(piece, Character) and piece.body.has("alight"):
        dice.tell("put-out", piece.id)
        return piece._replace(body=piece.body.minus("alight"))
    if isinstance(piece, Vehicle) and piece.craft.burning:
        dice.tell("burns-out" if piece.is_dead else "put-out", piece.id)
        return piece._replace(craft=piece.craft.minus("burning"))
    return piece


def time_passing(dice: Dice, fight: Fight, ids: Ids, turns: int) -> Fight:
    """These people spend it with their screens off, and with no fire about (`our.downtime`)."""
    people = [fight.characters[each] for each in ids]
    parked = [each for each in fight.vehicles.values() if not each.craft.under_way]
    pieces: list[Member] = [*people, *parked]
    fight = fight.put(*(fires_out(dice, each) for each in pieces if each.conditions))
    lit = [each.id for each in people if each.screen and each.screen_on]
    fight = fight.put(*(fight.characters[each]._replace(screen_on=False) for each in lit))
    fight = moved_on(dice, fight, fight.turn + turns, counted=False)
    return fight.put(*(fight.characters[each]._replace(screen_on=True) for each in lit))
