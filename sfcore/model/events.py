"""What happened, as data. `wording` turns it into sentences."""

from collections.abc import Mapping
from typing import NamedTuple

from sfcore.dice import Rolled

Fact = int | str


class Modifier(NamedTuple):
    """One line of a chance. `source` is the `table.row` that it comes from, if any."""

    label: str
    value: int
    rule: str
    source: str = ""
    tag: str = "book"


class Event(NamedTuple):
    """`names` holds the names of its subjects, so that it still reads once they are removed.

    A `secret` event is about someone hidden, and is for the referee only.
    """

    kind: str
    who: str
    facts: Mapping[str, Fact] = {}
    names: Mapping[str, str] = {}
    rolls: tuple[Rolled, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    secret: bool = False
