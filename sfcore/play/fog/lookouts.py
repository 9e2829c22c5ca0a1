"""Whom the party can see now."""

from collections.abc import Iterable

from sfcore.model.fight import Fight, Piece, Structure
from sfcore.model.place import Point
from sfcore.model.players_side import players_side
from sfcore.model.vehicle import Vehicle
from sfcore.rules.space.distance import carrier
from sfcore.rules.space.sight import Spot, spot_of, view_from
from sfcore.rules.space.trails import concealed


def lookouts(fight: Fight) -> list[Piece]:
    """The players' own who are up. A vehicle has eyes only if its crew is not listed."""
    side = players_side(fight)
    crewed = (each for each in fight.vehicles.values() if each.has_unlisted_crew)
    able: list[Piece] = [*fight.characters.values(), *crewed, *fight.squads.values()]
    return [p for p in able if p.side == side and p.is_up and not concealed(fight, p)]


def eyes_of(fight: Fight, pieces: Iterable[Piece]) -> tuple[Spot, ...]:
    return tuple(dict.fromkeys(filter(None, (spot_of(fight, each) for each in pieces))))


class Watch:
    """What can be seen in a fight by its lookouts, or by these others."""

    def __init__(self, fight: Fight, watchers: Iterable[Piece] | None = None) -> None:
        self.fight, self._side = fight, players_side(fight)
        self._eyes = eyes_of(fight, lookouts(fight) if watchers is None else watchers)
        self._known: dict[Spot, bool] = {}

    def covers(self, at: Point, up: float = 0) -> bool:
        if (spot := Spot(at, up)) not in self._known:
            views = (view_from(self.fight, eye, spot) for eye in self._eyes)
            self._known[spot] = any(not each.blocked_by for each in views)
        return self._known[spot]

    def is_own(self, piece: Piece) -> bool:
        """One of the players' side, or whatever one of them is aboard."""
        fight = self.fight
        riders = fight.occupants(piece) if isinstance(piece, Vehicle) else ()
        sides = (each.side for each in (piece, *riders))
        return self._side is not None and self._side in sides

    def sees(self, ident: str) -> bool:
        """Another side's piece that is not on the map is not seen."""
        fight = self.fight
        if (piece := fight.find(ident)) is None:
            return False
        if self.is_own(piece) or {piece.id, carrier(fight, piece).id} & {*fight.seen.revealed}:
            return True
        spot = spot_of(fight, piece)
        return spot is not None and self.covers(*spot)


def unseen(fight: Fight) -> frozenset[str]:
    """The ids of those whom the fog hides."""
    if not fight.fog:
        return frozenset()
    watch = Watch(fight)
    return frozenset(each.id for each in fight.pieces() if not watch.sees(each.id))


def veiled(fight: Fight) -> Fight:
    """The fight with those in the fog hidden, as the referee might have hidden them."""
    if not (ids := unseen(fight)):
        return fight
    structures = {key: each for key, each in fight.structures.items() if key not in ids}
    others = (p for p in fight.pieces() if p.id in ids and not isinstance(p, Structure))
    return fight.put(*(p._replace(hidden=True) for p in others))._replace(structures=structures)
