"""What else a character does, or has happen to them."""

from typing import NamedTuple

from sfcore.model.actions.ids import Ids


class Act(NamedTuple):
    """A character spends the turn on a `deed`, such as reload, defend or take-over."""

    by: str
    deed: str
    target: str = ""
    item: str = ""
    meters: int = 0


class GroupAct(NamedTuple):
    """Several deeds as one action. Anyone whom the rules stop is left out."""

    acts: tuple[Act, ...]


class Treat(NamedTuple):
    target: str
    treatment: str
    by: str = ""
    hospital: bool = False
    alien: bool = False


class Check(NamedTuple):
    by: Ids
    ability: str
    modifier: int = 0


class Skill(NamedTuple):
    """A check of a `subskill`. With no `level` for the thing worked on, it is the `target`'s."""

    by: str
    subskill: str
    level: int | None = None
    target: str = ""
    alien: bool = False
    modifier: int = 0


class Fall(NamedTuple):
    by: str
    meters: int
    jump: bool = False
