"""All that a text is read as, and the pieces that it adds."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import count, islice
from typing import NamedTuple

from sfcore.errors import BadInputError, quoted
from sfcore.files.roster.characters import read_character
from sfcore.files.roster.crews import with_crews
from sfcore.files.roster.english import one_line, singular
from sfcore.files.roster.labels import FIELDS
from sfcore.files.roster.links import linked, relinked
from sfcore.files.roster.mentioned import is_in_use, only_mentioned
from sfcore.files.roster.orders import with_orders
from sfcore.files.roster.record import Doubt, Found, Miss, Opening, Record
from sfcore.files.roster.story import Cast, sentences_in
from sfcore.files.roster.vehicles import read_vehicle
from sfcore.files.roster.vocabulary import Vocabulary
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.vehicle import Vehicle
from sfcore.rulebook import Rulebook
from sfcore.rules.referee.roster import MOST_PIECES
from sfcore.wording.cues import DEEDS, when

MOST_MISSES = 5000
_NOBODY = (
    "nobody was found. A stat block needs a name and a score, such as STR/STA 55/45, "
    "and a spreadsheet needs headings, such as Name and DEX, above its rows"
)


class Reading(NamedTuple):
    """`misses` are the parts of the text that gave nobody."""

    book: Rulebook
    found: tuple[Found, ...]
    misses: tuple[Miss, ...]

    def doubts(self, found: Found) -> tuple[Doubt, ...]:
        """Those of the reading, and those that the piece raises as it now stands."""
        return *found.doubts, *_lacks(self.book, found), *self._cues_said(found)

    def _cues_said(self, found: Found) -> Iterator[Doubt]:
        for cue in found.cues:
            leaders = (each.piece for each in self.found if cue.leader == each.piece.id)
            said = when(Fight(self.book).put(*leaders), cue)
            yield Doubt("note", f"Cue: to {DEEDS[cue.does]} {said}.", grave=False)

    @property
    def opening(self) -> Opening:
        return _opening_in(self.misses)

    def ids(self) -> dict[str, list[str]]:
        """The id of each copy, by that of the piece as it was read."""
        taken = {found.piece.id for found in self.found}
        return {each.piece.id: _copy_ids(each, taken) for each in self.found}

    def fight(self) -> Fight:
        """All the pieces. Several of a kind are numbered.

        As many vehicles as people go one to each. Otherwise the first has any seat or crew.
        """
        ids, pieces = self.ids(), []
        for found in self.found:
            piece, number = found.piece, found.number
            if isinstance(piece, Character):
                group = piece.group or (piece.name if number > 1 else "")
                piece = piece._replace(group=group, died_on=1 if piece.is_dead else None)
            for place, ident in enumerate(ids[piece.id]):
                name = f"{singular(piece.name)[:56]} {place + 1}" if number > 1 else piece.name
                one = relinked(piece, partial(_partner, ids, found, place))
                pieces.append(one._replace(id=ident, name=name))
        return Fight(self.book).put(*pieces)

    def characters(self) -> tuple[Character, ...]:
        return tuple(self.fight().characters.values())


def _opening_in(misses: Iterable[Miss]) -> Opening:
    return next((each.opening for each in misses if each.opening), Opening())


def _partner(ids: Mapping[str, list[str]], found: Found, place: int, other: str) -> str:
    """Which copy of the other goes with the copy at this place."""
    copies = ids.get(other, [])
    if len(copies) == found.number:
        return copies[place]
    return "" if not copies or (place and isinstance(found.piece, Vehicle)) else copies[0]


def _copy_ids(found: Found, taken: set[str]) -> list[str]:
    if found.number == 1:
        return [found.piece.id]
    free = (ident for n in count(1) if (ident := f"{found.piece.id}-{n}") not in taken)
    ids = list(islice(free, found.number))
    taken.update(ids)
    return ids


def _lacks(book: Rulebook, found: Found) -> Iterator[Doubt]:
    who = found.piece
    if not isinstance(who, Character):
        return
    if found.usual:
        labels = ", ".join(FIELDS[each].label for each in found.usual)
        grave = who.kind == "creature" or "sta" in found.usual
        field = "sta" if "sta" in found.usual else found.usual[0]
        yield Doubt(field, f"Not given, so {book.figure('usual-score')}: {labels}.", grave)
    if who.screen and not who.body.seu:
        yield Doubt("screen", "The screen has no power, so it stops nothing. Give it a pack.")
    if who.armor or who.liner:
        yield Doubt("armor", "Armor counts only while its house rule is on.", grave=False)
    if who.printed.get("rw") and not (who.weapons or who.attacks or who.aboard):
        yield Doubt("rw", "There is an RW, but no weapon was found.")


def read_records(book: Rulebook, words: Vocabulary, records: Iterable[Record | Miss]) -> Reading:
    """Raises BadInputError, with the likeliest cause, if they hold nobody."""
    found: list[Found] = []
    misses: list[Miss] = []
    refused: Miss | None = None
    number = 0
    for record in records:
        if isinstance(record, Miss):
            misses.append(record)
            refused = refused or (record if "columns" in record.cause else None)
        else:
            try:
                one = (read_vehicle if record.vehicle else read_character)(book, words, record)
                found.append(one._replace(from_cells=record.row))
                number += found[-1].number
            except BadInputError as error:
                misses.append(Miss(record.line, _first_words(record), error.cause))
                refused = refused or misses[-1]
        _check_number(number)
        if len(misses) > MOST_MISSES:
            raise BadInputError(f"over {MOST_MISSES:,} parts of this are not about a character")
    if not found:
        raise BadInputError(f"nobody was found. {refused}" if refused else _NOBODY)
    opening = _opening_in(misses).read_aloud
    found = _as_told(book, words, [*_sides_spelt_alike(found)], opening)
    _check_number(sum(each.number for each in found))
    return Reading(book, linked(book, found), tuple(misses))


def _check_number(number: int) -> None:
    if number > MOST_PIECES:
        raise BadInputError(f"at most {MOST_PIECES:,} characters can be read at once")


def _as_told(book: Rulebook, words: Vocabulary, listed: list[Found], opening: str) -> list[Found]:
    """With what the sentences add. A vehicle that only they name is kept if they put it to use."""
    told = sentences_in(opening, listed)
    mentioned = only_mentioned(book, words, listed, told)
    everyone = [*listed, *mentioned]
    cast = Cast(everyone)
    clauses = [*cast.clauses(told)]
    found = with_orders(book, words, cast, with_crews(book, words, cast, told, clauses), clauses)
    named = slice(len(listed), len(everyone))
    ridden = {each.piece.aboard for each in found}
    found[named] = (each for each in found[named] if is_in_use(each) or each.piece.name in ridden)
    return found


def _first_words(record: Record) -> str:
    said = (text if record.row else f"{label} {text}" for _, label, text in record.entries[:4])
    return one_line(" ".join((record.heading, *said)))


def _sides_spelt_alike(found: Iterable[Found]) -> Iterator[Found]:
    sides: dict[str, str] = {}
    for each in found:
        side = each.piece.side
        first = sides.setdefault(side.casefold().rstrip(".") or side, side)
        if first == side:
            yield each
        else:
            said = f"The side {quoted(side)} is taken to be {quoted(first)}."
            doubts = (*each.doubts, Doubt("side", said, grave=False))
            yield each._replace(piece=each.piece._replace(side=first), doubts=doubts)
