"""The vehicles that have no line of their own, and are only spoken of."""

from collections.abc import Sequence

from sfcore.files.roster.record import Doubt, Found, Record
from sfcore.files.roster.story import Sentence, pattern
from sfcore.files.roster.vehicles import read_vehicle, types_named
from sfcore.files.roster.vocabulary import Vocabulary
from sfcore.model.vehicle import Vehicle
from sfcore.rulebook import Rulebook

_ITS_GUNS = pattern(r"^it (?:is armed with|is fitted with|has|mounts) (.+)")


def only_mentioned(
    book: Rulebook, words: Vocabulary, listed: Sequence[Found], told: Sequence[Sentence]
) -> list[Found]:
    """One of each type, with any guns that the next sentence gives it."""
    here = {each.piece.type for each in listed if isinstance(each.piece, Vehicle)}
    doubts, found = [Doubt("type", "It is taken from a sentence.")], []
    for sentence, after in zip(told, (*told[1:], None), strict=False):
        for kind in types_named(words, sentence.text):
            if kind.id not in here and book.vehicles[kind.id].kind != "glider":
                here.add(kind.id)
                guns = after and _ITS_GUNS.search(after.text)
                name = book.vehicles[kind.id].name
                heading = f"{name}, armed with {guns[1]}" if guns else name
                found.append(
                    read_vehicle(book, words, Record(0, heading, (), doubts, vehicle=True))
                )
    return found


def is_in_use(one: Found) -> bool:
    vehicle = one.piece
    going = isinstance(vehicle, Vehicle) and (vehicle.craft.under_way or vehicle.mounts)
    return bool(going or one.lent or one.cues)
