"""Between fights. With no `targets`, these are for the players' side."""

from typing import NamedTuple

from sfcore.model.actions.ids import Ids


class PatchUp(NamedTuple):
    """A whole round of treatment, by the best medic unless one is named.

    `skip` names treatments to leave out, such as `dana.major-surgery`.
    """

    targets: Ids = ()
    by: str = ""
    skip: Ids = ()
    hospital: bool = False


class Loot(NamedTuple):
    """Take these `items` from the fallen, or everything. Unless `by` one, they are shared out."""

    items: Ids = ()
    by: str = ""


class ReloadAll(NamedTuple):
    """Reload each weapon that is under half full, or to `top_up`, each that is not full."""

    targets: Ids = ()
    top_up: bool = False


class Recharge(NamedTuple):
    targets: Ids = ()


class Restock(NamedTuple):
    targets: Ids = ()


class RepairAll(NamedTuple):
    """The most skilled has a try at each vehicle and robot, unless all is mended `outright`."""

    targets: Ids = ()
    outright: bool = False


class Award(NamedTuple):
    """So many `points` of experience to each."""

    points: int
    targets: Ids = ()


class Rest(NamedTuple):
    hours: int = 0
    days: int = 0
    targets: Ids = ()
    hospital: bool = False
