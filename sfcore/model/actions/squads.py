"""Squad combat."""

from typing import NamedTuple

from sfcore.model.squad import Square


class SquadAttack(NamedTuple):
    by: str
    target: str
    modifier: int = 0
    cover: str = ""


class SquadMove(NamedTuple):
    """A unit stays, walks or runs, as the way `to` the square requires."""

    by: str
    to: Square


class Paint(NamedTuple):
    """Make squares of the squad grid open, soft, hard or blocked."""

    squares: tuple[Square, ...]
    ground: str


class Muster(NamedTuple):
    """A lone character takes to the squad grid as a unit of one."""

    by: str
