"""Who is aboard, drives and fires what. A text says that by names, and a fight by ids."""

from collections import Counter
from collections.abc import Callable, Sequence

from sfcore.errors import quoted
from sfcore.files.roster.record import Doubt, Found
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.vehicle import Vehicle
from sfcore.rulebook import Rulebook
from sfcore.rules.referee.roster import id_for

# An id has room for 60 characters, which must include its numbers.
_LONGEST_STEM = 45


def relinked(piece: Character | Vehicle, new: Callable[[str], str]) -> Character | Vehicle:
    """The piece with each mention of another replaced."""
    if isinstance(piece, Character):
        return _aboard(piece, new(piece.aboard)) if piece.aboard else piece
    crew = (*(each.gunner for each in piece.mounts), piece.driver)
    return piece.recrewed({each: new(each) for each in crew if each})


def _aboard(who: Character, vehicle: str) -> Character:
    return who._replace(body=who.body._replace(aboard=vehicle))


def _with_ids(book: Rulebook, found: Sequence[Found]) -> list[Found]:
    """An id follows from the name, so that it stays the same while other text is typed."""
    used, empty, named = Counter[str](), Fight(book), []
    for each in found:
        stem = ident = id_for(empty, each.piece.name[:_LONGEST_STEM])
        while used[ident]:
            used[stem] += 1
            ident = f"{stem}-{used[stem]}"
        used[ident] += 1
        named.append(each._replace(piece=each.piece._replace(id=ident)))
    return named


def linked(book: Rulebook, found: Sequence[Found]) -> tuple[Found, ...]:
    """The pieces with ids, in place of the names by which they know each other."""
    found = _with_ids(book, found)
    ids = {(type(f.piece), f.piece.name.casefold()): f.piece.id for f in reversed(found)}
    rides = {f.piece.id: ids.get((Vehicle, f.piece.aboard.casefold()), "") for f in found}

    def link(one: Found) -> Found:
        piece, unknown = one.piece, []

        def ident(name: str) -> str:
            other = ids.get((Character, name.casefold()), "")
            if isinstance(piece, Character):
                other = rides[piece.id]
            elif other and rides[other] in {"", piece.id}:
                rides[other] = piece.id
            else:
                other = ""
            if not other:
                unknown.append(f"{quoted(name)} is not here or not free, so that seat is left out.")
            return other

        new = relinked(piece, ident)
        leaders = (ids.get((Character, each.leader.casefold()), "") for each in one.cues)
        cues = tuple(c._replace(leader=k) for c, k in zip(one.cues, leaders, strict=True))
        one = one._replace(cues=tuple(each for each in cues if each.has_reason))
        for name in one.riders:
            ident(name)
        return one._replace(piece=new, doubts=(*one.doubts, *(Doubt("driver", u) for u in unknown)))

    found = [*map(link, found)]
    aboard = Counter[str]()
    for each in found:
        aboard[rides[each.piece.id]] += each.number

    def seated(one: Found) -> Found:
        piece = one.piece
        if isinstance(piece, Character):
            return one._replace(piece=_aboard(piece, rides[piece.id]))
        seats = book.vehicles[piece.type].seats
        if aboard[piece.id] <= seats or aboard[piece.id] == one.number:
            return one
        crowded = Doubt("driver", f"It seats {seats}, and {aboard[piece.id]} are aboard.")
        return one._replace(doubts=(*one.doubts, crowded))

    return tuple(map(seated, found))
