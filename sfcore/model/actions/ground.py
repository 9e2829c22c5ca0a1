"""Obstacles and fog."""

from typing import NamedTuple

from sfcore.model.actions.ids import Ids
from sfcore.model.obstacles import Obstacle
from sfcore.model.place import Point


class Draw(NamedTuple):
    """Add obstacles, or replace those of the same ids. `afresh` first erases all that there are.

    One whose id is empty is given a new one.
    """

    obstacles: tuple[Obstacle, ...]
    afresh: bool = False


class UseMap(NamedTuple):
    """Put the fight on one of the maps that ship, with each side at one of its starts."""

    map: str


class Erase(NamedTuple):
    ids: Ids


class OpenDoor(NamedTuple):
    door: str
    shut: bool = False


class SingleOut(NamedTuple):
    """Make a door, or the part of a wall nearest a point, a structure that can be attacked."""

    obstacle: str
    at: Point | None = None


class Reveal(NamedTuple):
    """Show the players these pieces despite the fog, or with none named, all the ground."""

    targets: Ids = ()


class ResetFog(NamedTuple):
    """Leave these pieces to the fog again, or with none named, forget all that was seen."""

    targets: Ids = ()
