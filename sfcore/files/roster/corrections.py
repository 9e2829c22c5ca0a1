"""The referee's corrections to what was read. They outlast any further reading of the text."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from sfcore.errors import BadInputError, within
from sfcore.files.roster.links import relinked
from sfcore.files.roster.reading import Reading
from sfcore.files.roster.record import Found
from sfcore.files.scenario_writer import changes, toml_value
from sfcore.model.character import Character
from sfcore.model.fields import whole_number
from sfcore.model.sheet_fields import fields_of
from sfcore.model.sheets import edited, read
from sfcore.model.vehicle import Vehicle
from sfcore.rulebook import Rulebook
from sfcore.rules.referee.recruits import LARGEST_GROUP

# Not a field of the sheet, but corrected like one. At 0 the piece is left out.
NUMBER = "number"


class Correction(NamedTuple):
    """It holds only while the field reads as it `was`, so the text's later word stands.

    `now` is JSON.
    """

    piece: str
    field: str
    was: str
    now: str


def _as_read(found: Found, field: str) -> str:
    if field == NUMBER:
        return str(found.number)
    own = field if "." not in field else "weapons"
    return toml_value(read(found.piece, own)) if own in fields_of(found.piece) else ""


def corrections_to(book: Rulebook, found: Found, right: Found) -> Iterator[Correction]:
    """Those that make what was `found` into what is `right`."""
    values = changes(book, found.piece, right.piece)
    if right.number != found.number:
        values[NUMBER] = right.number
    for field, value in values.items():
        yield Correction(found.piece.id, field, _as_read(found, field), json.dumps(value))


def holding(found: Found, corrections: Iterable[Correction]) -> list[Correction]:
    return [
        c for c in corrections if c.piece == found.piece.id and c.was == _as_read(found, c.field)
    ]


def corrected(reading: Reading, corrections: Sequence[Correction]) -> Reading:
    """A doubt goes when its field is corrected."""
    if not corrections:
        return reading
    by_piece: dict[str, list[Correction]] = {}
    for each in corrections:
        by_piece.setdefault(each.piece, []).append(each)
    here = {each.piece.id for each in reading.found}
    found = []
    for one in reading.found:
        own = holding(one, by_piece.get(one.piece.id, ()))
        right = _corrected(reading.book, one, own)
        found.append(right._replace(piece=relinked(right.piece, lambda k: k if k in here else "")))
    return reading._replace(found=tuple(found))


def _corrected(book: Rulebook, found: Found, corrections: Sequence[Correction]) -> Found:
    piece, number = found.piece, found.number
    for _, field, _, now in corrections:
        # The rulebook may have lost what a correction names, and a stored one may be damaged.
        with suppress(BadInputError, ValueError):
            if field == NUMBER:
                number = within(whole_number(json.loads(now)), 0, LARGEST_GROUP, field)
            else:
                piece = _edited(book, piece, {field: json.loads(now)})
    fields = {each.field for each in corrections}
    fields |= {"attacks"} if "blow" in fields else set()
    doubts = tuple(each for each in found.doubts if each.field not in fields)
    usual = tuple(each for each in found.usual if each not in fields)
    return found._replace(piece=piece, number=number, doubts=doubts, usual=usual)


def _edited(
    book: Rulebook, piece: Character | Vehicle, values: dict[str, object]
) -> Character | Vehicle:
    if isinstance(piece, Vehicle):
        return edited(book, piece, values)
    return edited(book, piece, values)
