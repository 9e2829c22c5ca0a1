"""The referee's own changes, and cues."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sfcore.dice import Pool
from sfcore.model.actions.ids import Ids
from sfcore.model.character import Character
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle


class RollDice(NamedTuple):
    """Dice that only go in the log, such as 2d10-1d5."""

    notation: str


class Damage(NamedTuple):
    """Damage from outside the rules. With a `defense`, the suits and screens against it count."""

    targets: Ids
    points: Pool
    defense: str = "none"
    burns: bool = False


class Heal(NamedTuple):
    targets: Ids
    points: Pool


class Afflict(NamedTuple):
    """Give a condition for `turns`, or until it is cured."""

    targets: Ids
    condition: str
    turns: int | None = None
    amount: int = 0


class Cure(NamedTuple):
    targets: Ids
    condition: str


class Add(NamedTuple):
    """Bring in ready-made pieces. They get new ids where theirs are taken.

    `rows` are the home-made rows that they use. The fight's rulebook gains those that it lacks.
    """

    characters: tuple[Character, ...] = ()
    vehicles: tuple[Vehicle, ...] = ()
    squads: tuple[Squad, ...] = ()
    rows: Mapping[str, Any] = {}


class Recruit(NamedTuple):
    """Bring in `number` of a stock opponent, robot, creature, vehicle or structure, or a race.

    One of a race has the `weapons`, skill `level` with them, and any other `values` of the sheet.
    """

    type: str
    number: int = 1
    side: str = ""
    name: str = ""
    level: int | None = None
    hidden: bool = False
    rolled: bool = False
    aboard: str = ""
    riding: str = ""
    speed: int = 0
    altitude: int = 0
    weapons: Ids = ()
    values: Mapping[str, Any] = {}


class Remove(NamedTuple):
    targets: Ids


class Edit(NamedTuple):
    """Set any fields of the targets, or of the fight itself when there are none.

    `more` and `less` start from what each target has: a step of a number, or items of a list.
    """

    targets: Ids = ()
    values: Mapping[str, Any] = {}
    more: Mapping[str, Any] = {}
    less: Mapping[str, Any] = {}


class Revise(NamedTuple):
    """Play on with the standard rulebook and these `edits`, which are JSON."""

    edits: str = "{}"


class HandOver(NamedTuple):
    by: str
    target: str
    item: str


class AddCue(NamedTuple):
    """Set a `Cue`. A target may be a group. Those who are to arrive wait outside from now.

    With the `id` of a cue for the same targets, it changes when that one is due.
    """

    does: str
    targets: Ids = ()
    side: str = ""
    turn: int = 0
    damage: int = 0
    leader: str = ""
    half: bool = False
    id: str = ""


class Heed(NamedTuple):
    """Do what the cue says."""

    cue: str


class PutOff(NamedTuple):
    """The cue is silent until the next turn."""

    cue: str


class DropCue(NamedTuple):
    cue: str
