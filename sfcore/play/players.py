"""Which sides the players know of."""

from sfcore.model.fight import Fight, Piece
from sfcore.model.players_side import players_side
from sfcore.model.vehicle import Vehicle
from sfcore.rules.space.trails import concealed


def side_seen(fight: Fight, piece: Piece) -> str | None:
    """A hidden driver does not give a vehicle their side."""
    driver = fight.characters.get(piece.driver) if isinstance(piece, Vehicle) else None
    return piece.side or (driver.side if driver and not driver.hidden else None)


def side_numbers(fight: Fight) -> dict[str, int]:
    """The sides in sight, after the players' own."""
    pieces = (each for each in fight.pieces() if not concealed(fight, each))
    seen = dict.fromkeys(filter(None, (side_seen(fight, each) for each in pieces)))
    own = players_side(fight)
    others = {side: n for n, side in enumerate((s for s in seen if s != own), 1)}
    return ({own: 0} if own in seen else {}) | others
