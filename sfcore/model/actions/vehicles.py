"""Driving, flying and crashing."""

from typing import NamedTuple

from sfcore.model.place import Point


class Leg(NamedTuple):
    """Go `after` meters straight on, then make the `move`: left, right, slip-left or slip-right."""

    after: int
    move: str


class Move(NamedTuple):
    """A vehicle's move. `turns` and `slips` go right when positive; a `route` spells them out.

    With `through`, no obstacle stops it. With no map and no chase, `advance` is how many of its
    meters take it `toward` someone, or away if negative.
    """

    vehicle: str
    speed: int | None = None
    turns: int = 0
    slips: int = 0
    climb: int = 0
    maneuver: str = ""
    target: str = ""
    modifier: int = 0
    route: tuple[Leg, ...] = ()
    through: bool = False
    advance: int = 0
    toward: str = ""


class StraightOn(NamedTuple):
    """Every vehicle on the map or in a chase that has yet to move goes on as it was."""


class Crash(NamedTuple):
    """A vehicle hits something solid, the ground, another vehicle or someone on foot.

    With `at`, it happened at that point of this turn's path.
    """

    vehicle: str
    into: str = ""
    angle: str = "side"
    at: Point | None = None


class Mishap(NamedTuple):
    """A row of the vehicle's damage table takes effect. With no `result`, it loses control."""

    vehicle: str
    result: str = ""


class Repair(NamedTuple):
    vehicle: str
