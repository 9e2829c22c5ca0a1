"""The columns of the stock squads."""

from dataclasses import dataclass

from sfcore.dice import Pool
from sfcore.rulebook.table import Row


@dataclass(eq=False, repr=False, kw_only=True)
class SquadType(Row):
    """With no `weapon` it fights hand to hand, for its `blow`."""

    bodies: int
    sta: int
    dex: int
    strength: int
    level: int
    im: int
    morale: int
    weapon: str = ""
    seu: int = 0
    blow: Pool = Pool(0)  # noqa: RUF009 - a Pool never changes
    heavy: str = ""
    carriers: int = 0
    protection: int = 0
