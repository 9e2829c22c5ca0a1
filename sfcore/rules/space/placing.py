"""Putting pieces on the map."""

from collections.abc import Iterable
from itertools import repeat
from math import dist

from sfcore.dice import Dice
from sfcore.errors import BadInputError, within
from sfcore.model.actions import Place
from sfcore.model.fields import point
from sfcore.model.fight import Fight, Piece, Structure
from sfcore.model.place import Point, ahead
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.rules.core.plan import Plan
from sfcore.rules.space.distance import carrier, position
from sfcore.rules.space.grid import check_square, free_square, middle_of, square_at
from sfcore.rules.space.line import measured
from sfcore.rules.space.standing import spots_round
from sfcore.rules.space.trails import without_trails

# How far apart those who are put down together stand.
_ELBOW_ROOM = 4


def unplaced(fight: Fight) -> list[Piece]:
    """Those who need a place of their own, and have none."""
    pieces = fight.pieces()
    return [p for p in pieces if not isinstance(p, Squad) and p.at is None and not p.aboard]


def _put(fight: Fight, piece: Piece, at: Point | None, heading: int) -> Fight:
    if isinstance(piece, Squad):
        if at is None:
            raise BadInputError(f"{piece.name} is a squad, which always has a square", "at")
        x, y = square_at(fight, at)
        piece = piece._replace(x=x, y=y)
        check_square(fight, piece, "at")
    elif isinstance(piece, Vehicle):
        piece = piece._replace(craft=piece.craft._replace(at=at, heading=heading))
    elif isinstance(piece, Structure):
        piece = piece._replace(at=at)
    else:
        piece = piece._replace(at=at, heading=heading)
    return fight.put(piece)


def put_down(fight: Fight, pieces: list[Piece], at: Point | None, heading: int | None) -> Fight:
    """The first goes on the point, and the others to each side of it as far as walls allow."""
    facings = [each.heading if heading is None else heading % 360 for each in pieces]
    spots: Iterable[Point | None] = repeat(None)
    if at and pieces and fight.obstacles:
        driven = any(isinstance(each, Vehicle) for each in pieces)
        apart = 2 * _ELBOW_ROOM if driven else min(_ELBOW_ROOM, fight.grid)
        spots = spots_round(fight, at, facings[0], apart)
    elif at:
        asides = ((n + 1) // 2 * _ELBOW_ROOM * (1 if n % 2 else -1) for n in range(len(pieces)))
        spots = [ahead(at, way + 90, aside) for way, aside in zip(facings, asides, strict=True)]
    for piece, facing, spot in zip(pieces, facings, spots, strict=False):
        fight = _put(fight, piece, spot, facing)
    return without_trails(fight, (each.id for each in pieces))


def mustered_at(fight: Fight, units: list[Squad], at: Point) -> Fight:
    """Each unit takes a free square near the point."""
    size = fight.rulebook.figure("square")
    spots = spots_round(fight, middle_of(fight, square_at(fight, at)), 0, size)
    for unit, spot in zip(units, spots if fight.obstacles else repeat(at), strict=False):
        away = fight._replace(squads={k: v for k, v in fight.squads.items() if k != unit.id})
        x, y = free_square(away, square_at(fight, spot))
        fight = fight.put(unit._replace(x=x, y=y))
    return without_trails(fight, (each.id for each in units))


def plan_place(fight: Fight, action: Place) -> Plan:
    within(action.heading or 0, 0, 360, "heading")
    carriers = (carrier(fight, fight.piece(each, "targets")) for each in action.targets)
    pieces = list({each.id: each for each in carriers}.values())
    after = measured(put_down(fight, pieces, point(action.at), action.heading))

    def run(dice: Dice) -> Fight:
        for piece in pieces:
            was, now = position(fight, piece), position(after, after.piece(piece.id))
            if was and now:
                dice.tell("shifted", piece.id, meters=round(dist(was, now)))
            else:
                dice.tell("placed" if now else "unplaced", piece.id)
        return after

    return Plan(run)
