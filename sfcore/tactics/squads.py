"""What squads do when nobody gives them orders."""

from math import dist

from sfcore.model.actions import Action, SquadAttack, SquadMove
from sfcore.model.fight import Fight
from sfcore.model.squad import FARTHEST_SQUARE, Squad, Square
from sfcore.rules.people.to_hit import hit_percent
from sfcore.rules.space.grid import enemies, legal_moves, squares_apart
from sfcore.rules.squads.attack import plan_squad_attack
from sfcore.tactics.attack_choice import FAIR_CHANCE
from sfcore.tactics.battle import Battle


def _apart(one: Square, other: Square) -> tuple[int, float]:
    return squares_apart(one, other), dist(one, other)


def _nearest(fight: Fight, squad: Squad) -> Squad | None:
    """A broken unit is left alone while any other is there to fight."""
    foes = enemies(fight, squad)
    return min(foes, key=lambda foe: (foe.broken, _apart(foe.square, squad.square)), default=None)


def squad_move(battle: Battle, squad: Squad) -> tuple[Action, ...]:
    """For one that is up and yet to move. Nothing, if it stays."""
    fight = battle.fight
    foe = _nearest(fight, squad)
    if foe is None:
        return ()
    if not squad.broken:
        planned = plan_squad_attack(fight, SquadAttack(squad.id, foe.id))
        fair = planned.salvos[0].in_range and hit_percent(planned.to_hit) >= FAIR_CHANCE
        if fair or squares_apart(squad.square, foe.square) <= 1:
            return ()
    moves = legal_moves(fight, squad)
    squares = [each for each in moves if max(map(abs, each)) <= FARTHEST_SQUARE] or [squad.square]
    if squad.broken:
        to = max(squares, key=lambda each: _apart(each, foe.square))
    else:
        to = min(squares, key=lambda each: (squares_apart(each, foe.square), moves.get(each, 0)))
    return (SquadMove(squad.id, to),)


def squad_attack(battle: Battle, squad: Squad) -> tuple[Action, ...]:
    """For one that is fighting and yet to act. Nothing, if it has no attack."""
    foe = _nearest(battle.fight, squad)
    attack = SquadAttack(squad.id, foe.id) if foe else None
    return (attack,) if attack and battle.allows(attack) else ()
