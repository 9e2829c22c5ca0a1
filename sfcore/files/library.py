"""Characters, groups, vehicles and squads kept from one fight for the next."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from sfcore.evening.carrying import carried_over
from sfcore.evening.party import USUAL_SIDE
from sfcore.files.saves import FORMAT, check_format, from_json, plain, readable, to_json, typed
from sfcore.model.actions import Add
from sfcore.model.character import Character
from sfcore.model.fight import Fight, Member, Structure
from sfcore.model.home_made import rows_used, with_rows
from sfcore.model.players_side import USUAL_PLAYERS, players_side
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.play.limits import check_piece, check_shape, check_values
from sfcore.rulebook import Rulebook, standard_rulebook
from sfcore.rules.referee.roster import relinked

OPPOSITION = "Opposition"


class Kept(NamedTuple):
    """An entry of the Library. Its countdowns are as of turn 1.

    It is named for its group, or else for one of its pieces. `rows` are the home-made rows that
    they use, and `ours` is whether they were on the players' side of the fight called `source`.
    """

    name: str
    characters: tuple[Character, ...] = ()
    vehicles: tuple[Vehicle, ...] = ()
    squads: tuple[Squad, ...] = ()
    rows: Mapping[str, Any] = {}
    ours: bool = False
    source: str = ""
    made: float = 0
    removed: bool = False

    @property
    def pieces(self) -> tuple[Member, ...]:
        return *self.characters, *self.vehicles, *self.squads

    @property
    def group(self) -> list[Character]:
        """The members of the group that it is named for, if it is."""
        return [each for each in self.characters if each.group and each.group == self.name]

    @property
    def head(self) -> Member:
        """The piece that it is named for, or the first of its group."""
        named = (each for each in self.pieces if each.name == self.name)
        return next(iter(self.group), None) or next(named, self.pieces[0])

    @property
    def side(self) -> str:
        return next((each.side for each in (self.head, *self.pieces) if each.side), "")

    @property
    def for_players(self) -> bool:
        return self.ours or self.side.lower() in USUAL_PLAYERS

    def holding(self, pieces: Iterable[Member]) -> "Kept":
        """With these pieces in place of its own. A link to any other is cut."""
        given = [*pieces]
        ids = {each.id: each.id for each in given}
        linked = [relinked(each, ids) for each in given]
        return self._replace(
            characters=tuple(each for each in linked if isinstance(each, Character)),
            vehicles=tuple(each for each in linked if isinstance(each, Vehicle)),
            squads=tuple(each for each in linked if isinstance(each, Squad)),
        )

    def carrying_rows_of(self, book: Rulebook) -> "Kept":
        """With the book's version of each home-made row that it uses, where the book has one."""
        return self._replace(rows=rows_used(with_rows(book, self.rows), self.pieces))


def keep(fight: Fight, name: str, ids: Iterable[str]) -> Kept:
    """The pieces as they stand, with their wounds, damage and ammunition."""
    pieces = (each for each in map(fight.piece, ids) if not isinstance(each, Structure))
    kept = Kept(name).holding(carried_over(each, 1 - fight.turn) for each in pieces)
    return kept.carrying_rows_of(fight.rulebook)


def opposition_to(players: str | None) -> str:
    """The usual name for their enemies, unless the players' own side has it."""
    return "Enemies" if players == OPPOSITION else OPPOSITION


def usual_side(fight: Fight, kept: Kept) -> str:
    """The players' side for one of theirs, and otherwise the opposition."""
    players, sides, own = players_side(fight), [*filter(None, fight.sides)], kept.side
    if kept.for_players or fight.evening.role == "party":
        return players or (own if own in sides else USUAL_SIDE)
    # While nobody is marked as the players, any side that is here might be theirs.
    foes = [each for each in sides if each != players] if players else []
    if foes and own not in foes:
        return foes[0]
    return own if own and own != players else opposition_to(players)


def book_for(kept: Kept, book: Rulebook) -> Rulebook:
    """The book with the entry's rows. Raises BadInputError if it cannot be played even so."""
    book = with_rows(book, kept.rows)
    for piece in kept.pieces:
        check_piece(book, piece)
    return book


def bring(fight: Fight, kept: Kept, side: str | None = None) -> Add:
    """The action that brings the kept pieces into the fight, on their old side or a new one."""
    book_for(kept, fight.rulebook)
    pieces = (carried_over(each, fight.turn - 1) for each in kept.pieces)
    kept = kept.holding(each if side is None else each._replace(side=side) for each in pieces)
    return Add(kept.characters, kept.vehicles, kept.squads, kept.rows)


def dump_kept(kept: Kept) -> str:
    return to_json({"format": FORMAT, **plain(kept)})


def load_kept(text: str) -> Kept:
    with readable():
        data = from_json(text)
        check_format(data.pop("format", None))
        kept = typed(data, Kept)
        check_values(kept._replace(characters=()))
        with_rows(standard_rulebook(), kept.rows)
    for who in kept.characters:
        check_shape(who)
    return kept
