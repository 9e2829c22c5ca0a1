"""How a piece looks on a map, the referee's or the players'."""

from typing import NamedTuple

from sfcore.model.character import Character
from sfcore.model.conditions import find
from sfcore.model.fight import Fight, Piece, Structure
from sfcore.model.place import Point, Stretch
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.rulebook import Rulebook
from sfcore.rulebook.rows import VehicleType
from sfcore.rules.space.distance import height, position

_SHAPES = {Character: "person", Squad: "squad", Structure: "wall"}


class Token(NamedTuple):
    """`side` counts from 0, the players', and `at` is None off the map.

    `mark` is the one state that shows even in a crowd: down, burning or jammed. Only a vehicle
    has a `length`, in meters.
    """

    name: str
    shape: str
    side: int
    at: Point | None
    heading: int
    altitude: int
    mark: str
    detail: str = ""
    aboard: tuple[str, ...] = ()
    trail: tuple[Stretch, ...] = ()
    length: int = 0
    wrecked: bool = False


def build_of(book: Rulebook, kind: VehicleType) -> tuple[str, int]:
    """Its shape and its length. A type that gives neither has those of the one most like it."""
    if kind.shape and kind.length:
        return kind.shape, kind.length

    def unlikeness(other: VehicleType) -> tuple[int, ...]:
        return (
            other.shape != kind.shape,
            other.kind != kind.kind,
            other.cycle != kind.cycle,
            abs(other.cargo_kg - kind.cargo_kg) // 1000,
            other.terrain != kind.terrain,
            abs(other.seats - kind.seats),
            abs(other.top_speed - kind.top_speed),
        )

    drawn = (each for each in book.vehicles.values() if each.shape and each.length)
    like = min(drawn, key=unlikeness, default=kind)
    return like.shape or "car", kind.length or like.length


def _mark(piece: Piece) -> str:
    if find(piece.conditions, "burning") or (piece.is_up and find(piece.conditions, "alight")):
        return "burning"
    return "" if piece.is_up else "down"


def token_of(fight: Fight, piece: Piece, side: int) -> Token:
    """What anyone who looks at the piece can see."""
    if isinstance(piece, Vehicle):
        shape, length = build_of(fight.rulebook, fight.type_of(piece))
    else:
        shape, length = _SHAPES[type(piece)], 0
    return Token(
        piece.name,
        shape,
        side,
        None if piece.aboard else position(fight, piece),
        piece.heading,
        height(fight, piece),
        _mark(piece),
        length=length,
        wrecked=isinstance(piece, Vehicle) and piece.is_dead,
    )
