"""Where everyone is: on the map, or on the line of a fight that has none."""

from typing import NamedTuple

from sfcore.model.actions.ids import Ids
from sfcore.model.place import Point


class Walk(NamedTuple):
    """The first goes `to` the point on foot, and the others keep their places beside them.

    Each goes round what is in their way, or with `through` straight there.
    """

    by: Ids
    to: Point
    through: bool = False


class Place(NamedTuple):
    """Put pieces on the map, whatever the rules of movement. With no `at`, take them off it."""

    targets: Ids
    at: Point | None = None
    heading: int | None = None


class LayOut(NamedTuple):
    """Put everyone who has no place on the map, by the ranges that the fight remembers."""


class Advance(NamedTuple):
    """Go on foot along the line of a fight with no map, or with negative `meters`, back off.

    Each goes `toward` that piece, group or side, or else their nearest enemy, as far as arm's
    length.
    """

    by: Ids
    meters: int
    toward: str = ""


class Shift(NamedTuple):
    """Correct where these stand on the line, by so many `meters` toward a piece. It is no move."""

    targets: Ids
    meters: int
    toward: str


class Range(NamedTuple):
    """Remember the range between two parties or sides. If the first `chases`, it follows moves.

    A chase that they are already in goes on from this range, unless this `ends` it.
    """

    by: str
    target: str
    meters: int
    chases: bool = False
    ends: bool = False
