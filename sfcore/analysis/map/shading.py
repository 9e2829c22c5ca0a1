"""What the map shades for a chosen shooter."""

from sfcore.geometry.viewshed import Shape
from sfcore.model.fight import Fight, Piece
from sfcore.rules.space.shade import shade
from sfcore.rules.space.sight import Spot, spot_of

__all__ = ["Spot", "eye_of", "out_of_sight"]


def eye_of(fight: Fight, piece: Piece) -> Spot | None:
    """Where it looks from, if it is on a map that has anything in the way."""
    return spot_of(fight, piece) if fight.obstacles else None


def out_of_sight(fight: Fight, eye: Spot) -> list[list[Shape]]:
    """The ground that lies within some shape of every one of these lists."""
    return [each.shadows for each in shade(fight, eye)]
