"""What passes between the stages of reading: a record is found in a text, and made a piece."""

from collections.abc import Sequence
from typing import NamedTuple

from sfcore.errors import quoted
from sfcore.model.character import Character
from sfcore.model.cues import Cue
from sfcore.model.vehicle import Vehicle


class Entry(NamedTuple):
    """A label with its value. Loose words have no label, and keep their line breaks."""

    line: int
    label: str
    text: str


class Doubt(NamedTuple):
    """Something about a `field` that was not simply copied. One that is `grave` needs a look."""

    field: str
    text: str
    grave: bool = True


class Opening(NamedTuple):
    """The heading and the paragraphs that set the scene, before the first stat block."""

    title: str = ""
    read_aloud: str = ""


class Miss(NamedTuple):
    """A part of the text that gave nobody."""

    line: int
    text: str
    cause: str
    opening: Opening | None = None

    def __str__(self) -> str:
        return f"Line {self.line}, {quoted(self.text)}: {self.cause}"


class Record(NamedTuple):
    """`heading` is a name with what is around it, as in `6 Pirates (Vrusk)`.

    A spreadsheet's `row` has its name among its entries, and its cells are taken at their word.
    """

    line: int
    heading: str
    entries: Sequence[Entry]
    doubts: Sequence[Doubt] = ()
    vehicle: bool = False
    row: bool = False


class Found(NamedTuple):
    """A piece, and how many there are of it. `usual` names the scores that were not given.

    A vehicle's `riders` are the names of its passengers, and one that is `lent` is the party's.
    The `cues` are for the piece itself, or for all of its group, and so have no targets.
    """

    piece: Character | Vehicle
    number: int = 1
    doubts: tuple[Doubt, ...] = ()
    usual: tuple[str, ...] = ()
    riders: tuple[str, ...] = ()
    cues: tuple[Cue, ...] = ()
    lent: bool = False
    from_cells: bool = False

    def remarking(self, field: str, text: str, *, grave: bool = False) -> "Found":
        doubt = Doubt(field, text, grave)
        return self if doubt in self.doubts else self._replace(doubts=(*self.doubts, doubt))
