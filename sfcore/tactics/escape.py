"""When those who flee have got away."""

from sfcore.model.actions import Edit
from sfcore.model.character import Character
from sfcore.tactics.battle import Battle
from sfcore.tactics.likeness import Mover

# How far ahead of every enemy those who flee have got away.
GETAWAY = 500


def getting_away(battle: Battle, piece: Mover) -> Edit | None:
    """Leaving the fight, if they are clear. A driver takes the vehicle, and everyone aboard."""
    fight, foes = battle.fight, battle.foes(piece)
    if not foes or foes[0][0] <= GETAWAY:
        return None
    ride = fight.ride(piece) if isinstance(piece, Character) else piece
    if ride is None:
        return Edit((piece.id,), {"gone": "fled"})
    if not ride.craft.under_way or (ride.driver or piece.id) != piece.id:
        return None
    return Edit((ride.id, *(each.id for each in fight.occupants(ride))), {"gone": "fled"})
