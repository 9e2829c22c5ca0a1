"""What the players' window shows of one of their own."""

from typing import NamedTuple

from sfcore.model.character import Character
from sfcore.model.fields import so_many
from sfcore.model.fight import Fight, Piece
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.rules.people.fittings import fittings
from sfcore.wording.status import Badge, character_badges, squad_badges, stores, vehicle_badges


class Figures(NamedTuple):
    """`gauge` is what is left and what there was. Each of the `stores` is a name and an amount."""

    gauge: tuple[int, int] | None
    stores: tuple[tuple[str, str], ...]
    badges: tuple[Badge, ...]


def figures(fight: Fight, piece: Piece, said: str = "") -> Figures:
    """No badge repeats what is `said` beside the name."""
    left: list[tuple[str, str]] = []
    badges: list[Badge] = []
    if isinstance(piece, Character):
        manned = (each for each in fittings(fight, piece) if each.row.ammo)
        left = stores(fight, piece)
        left += [(each.name, so_many(each.stock.loaded, each.row.unit)) for each in manned]
        badges = character_badges(fight, piece)
    elif isinstance(piece, Vehicle):
        left = [("Fuel", so_many(piece.craft.fuel, "turns"))] if fight.type_of(piece).fuel else []
        badges = vehicle_badges(fight, piece)
    elif isinstance(piece, Squad):
        badges = squad_badges(piece)
    return Figures(piece.gauge, tuple(left), tuple(b for b in badges if str(b) != said))
