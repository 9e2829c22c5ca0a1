"""The columns of the kinds of obstacle."""

from dataclasses import dataclass

from sfcore.rulebook.table import Row


@dataclass(eq=False, repr=False, kw_only=True)
class ObstacleKind(Row):
    """An `outline` is closed, and any other is a line. An `opening` replaces the wall under it."""

    height: int
    outline: bool = False
    opening: bool = False
    blocks_sight: bool = False
    stops_people: bool = False
    stops_vehicles: bool = False
    hard: bool = False
    gives_cover: bool = False
