"""Shots, blows, throws and blasts."""

from typing import NamedTuple

from sfcore.model.actions.ids import Ids
from sfcore.model.place import Point


class Attack(NamedTuple):
    """A shot, throw or blow. Shots go to the targets in order, and any left over to the last.

    The fight remembers its weapon and setting as the referee's choice, unless it was `proposed`.
    """

    by: str
    targets: Ids
    weapon: str = "unarmed"
    range: int | None = None
    shots: int | None = None
    seu: int | None = None
    mode: str = ""
    cover: str = ""
    modifier: int = 0
    aimed: bool = False
    scope: bool = False
    wrong_hand: bool = False
    two_weapons: bool = False
    opportunity: bool = False
    head_on: bool = False
    from_behind: bool = False
    crowd: bool = False
    bystander: str = ""
    behind: str = ""
    load: str = ""
    grams: int | None = None
    timer: int = 0
    near: Ids = ()
    far: Ids = ()
    shift: int = 0
    result_shift: int = 0
    hidden: int | None = None
    obscured: str = ""
    mounted: bool | None = None
    compensator: bool = False
    proposed: bool = False
    # Whether a new `range` is for both sides, rather than for this pair alone.
    for_sides: bool = False


class GroupAttack(NamedTuple):
    """Several attacks as one action. Anyone whom the rules stop holds fire.

    One whose target has dropped takes the next of the `targets`, or of the others' targets.
    """

    attacks: tuple[Attack, ...]
    targets: Ids = ()


class Throw(NamedTuple):
    """A grenade, thrown or launched `at` a point on the map."""

    by: str
    weapon: str
    at: Point
    load: str = ""
    grams: int | None = None
    timer: int = 0
    modifier: int = 0
    shift: int = 0
    result_shift: int = 0
    cover: str = ""


class Blast(NamedTuple):
    """A grenade, charge or parabattery goes off where it is, now or after `timer` turns."""

    load: str
    targets: Ids = ()
    near: Ids = ()
    far: Ids = ()
    grams: int | None = None
    timer: int = 0
    placed: bool = False
    by: str = ""
    battery: int = 0
    at: Point | None = None
    stray: bool = False
    number: int = 1
