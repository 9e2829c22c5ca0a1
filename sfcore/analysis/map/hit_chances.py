"""The chance to hit each enemy on the map."""

from collections.abc import Iterator

from sfcore.model.actions import Attack, SquadAttack
from sfcore.model.fight import Fight, Piece
from sfcore.model.squad import Squad
from sfcore.rules.combat.attacks import plan_attack
from sfcore.rules.people.to_hit import hit_percent
from sfcore.rules.squads.attack import plan_squad_attack

_NO_SHOT = frozenset({"out-of-range", "too-close", "out-of-arc", "blocked"})


def mark_for(fight: Fight, piece: Piece) -> str:
    """Whom a shot at this token is aimed at. A hit on a glider's wings does nothing."""
    vehicle = fight.vehicles.get(piece.id)
    glides = vehicle is not None and fight.type_of(vehicle).kind == "glider"
    return vehicle.driver if vehicle and glides and vehicle.driver else piece.id


def enemy_tokens(fight: Fight, actor: Piece) -> Iterator[Piece]:
    """The tokens of other sides that are still worth a shot."""
    pieces: list[Piece] = [each for each in fight.squads.values() if each.is_up]
    if not isinstance(actor, Squad):
        pieces = [c for c in fight.characters.values() if c.at and c.fighting and not c.body.aboard]
        pieces += [v for v in fight.vehicles.values() if v.at and v.id != actor.aboard]
    side = fight.side_of(actor.id)
    return (each for each in pieces if fight.side_of(each.id) != side)


def chance_to_hit(fight: Fight, attack: Attack | SquadAttack) -> int | None:
    """How many faces of d100 hit, or None when the weapon has no shot at that range or bearing."""
    planned = (
        plan_attack(fight, attack)
        if isinstance(attack, Attack)
        else plan_squad_attack(fight, attack)
    )
    if any(each.binding and each.code in _NO_SHOT for each in planned.objections):
        return None
    return hit_percent(planned.to_hit)
