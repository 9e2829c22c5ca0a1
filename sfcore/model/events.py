"""What happened, as data. `wording` turns it into sentences."""

from collections.abc import Mapping
from typing import NamedTuple

from sfcore.dice import Rolled
from sfcore.event_kinds import EventKind
from sfcore.model.place import Point

Fact = int | str


class Modifier(NamedTuple):
    """One line of a chance. `source` is the `table.row` that it comes from, if any.

    The `unit` is CS for columns, RS for result shifts, or empty for percentage points. The line
    that gives a base `column` has no value.
    """

    label: str
    value: int
    rule: str
    source: str = ""
    tag: str = "book"
    unit: str = ""
    column: str = ""

    @property
    def shown(self) -> str:
        return f"column {self.column}" if self.column else f"{self.value:+} {self.unit}".strip()


class Event(NamedTuple):
    """`names` holds the names of its subjects, so that it still reads once they are removed.

    A `secret` event is about someone hidden, and is for the referee only. An attack on the map has
    its `lines` of fire.
    """

    kind: EventKind
    who: str
    facts: Mapping[str, Fact] = {}
    names: Mapping[str, str] = {}
    rolls: tuple[Rolled, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    secret: bool = False
    lines: tuple[tuple[Point, Point], ...] = ()
