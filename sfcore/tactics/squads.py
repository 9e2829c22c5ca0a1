"""What squads do, by their stance."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import islice, pairwise
from math import ceil, dist

from sfcore.model.actions import Action, Edit, SquadAttack, SquadMove
from sfcore.model.fight import Fight
from sfcore.model.place import between
from sfcore.model.squad import FARTHEST_SQUARE, Squad, Square
from sfcore.rules.people.to_hit import hit_percent
from sfcore.rules.space.grid import (
    around,
    enemies,
    ground,
    legal_moves,
    middle_of,
    open_to,
    reachable,
    square_at,
    square_size,
    squares_apart,
    squares_to,
    straight_to,
)
from sfcore.rules.space.ways import way_on_foot
from sfcore.tactics.armory import FAIR_CHANCE
from sfcore.tactics.battle import Battle
from sfcore.tactics.escape import GETAWAY

# A unit looks at so many squares for a way round, and then makes for the nearest that it found.
_MOST_TRIED = 600
_SHELTER = {"hard": 2, "soft": 1}


def _foes(fight: Fight, squad: Squad) -> list[Squad]:
    """Its chosen target, then the nearest. A broken unit is left while any other is there."""

    def order(foe: Squad) -> tuple[bool, bool, int, int, int]:
        east, north = abs(foe.x - squad.x), abs(foe.y - squad.y)
        return foe.id != squad.target, foe.broken, max(east, north), east + north, foe.bodies

    return sorted([each for each in enemies(fight, squad) if not each.hidden], key=order)


def _apart(one: Square, other: Square) -> tuple[int, float]:
    return squares_apart(one, other), dist(one, other)


def _has_guns(squad: Squad) -> bool:
    return bool(squad.weapon or (squad.heavy and squad.carriers))


def squad_move(battle: Battle, squad: Squad) -> tuple[Action, ...]:
    """For one that is up and yet to move. Nothing, if it stays."""
    foes = _foes(battle.fight, squad)
    to = _square_for(battle, squad, foes) if foes else squad.square
    return (SquadMove(squad.id, to),) if to != squad.square and _on_the_grid(to) else ()


def _on_the_grid(square: Square) -> bool:
    return squares_apart(square, (0, 0)) <= FARTHEST_SQUARE


def _square_for(battle: Battle, squad: Squad, foes: list[Squad]) -> Square:
    fight, here, foe = battle.fight, squad.square, foes[0]
    if squad.broken or squad.stance == "flee":
        return _away_from(fight, squad, min(foes, key=lambda each: _apart(each.square, here)))
    if squad.stance == "hold":
        return here
    if squad.stance == "take-cover":
        moves = reachable(fight, squad)
        return min(
            moves,
            key=lambda to: (-_SHELTER.get(ground(fight, to), 0), moves[to], -dist(to, foe.square)),
        )
    ward = fight.squads.get(squad.ward) if squad.stance == "guard" else None
    if ward and ward.is_up and ward.id != squad.id:
        return _toward(fight, squad, ward.square)
    closes = squad.stance == "charge" or foe.stance == "flee" or not _has_guns(squad)
    stays = not closes and _has_a_fair_shot(battle, squad, foe)
    return here if stays else _toward(fight, squad, foe.square)


def _has_a_fair_shot(battle: Battle, squad: Squad, foe: Squad) -> bool:
    planned = battle.armory.fusillade(battle.fight, SquadAttack(squad.id, foe.id))
    allowed = not any(each.binding for each in planned.objections)
    return allowed and hit_percent(planned.to_hit) >= FAIR_CHANCE


def _away_from(fight: Fight, squad: Squad, foe: Squad) -> Square:
    (x, y), run = squad.square, fight.rulebook.figure("squad-run")
    beyond = x + run * (x - foe.x), y + run * (y - foe.y)
    straight = [*islice(straight_to(squad.square, beyond), run)]
    if straight and _on_the_grid(straight[-1]) and squares_to(fight, squad, straight[-1]):
        return straight[-1]
    moves = filter(_on_the_grid, legal_moves(fight, squad))
    return max(moves, key=lambda to: _rank(squad.square, to, foe.square), default=squad.square)


def _rank(start: Square, square: Square, goal: Square) -> tuple[int, float, int]:
    """By distance from the goal. Between equals a unit keeps right, whichever way it faces."""
    (x, y), (to_x, to_y), (goal_x, goal_y) = start, square, goal
    return *_apart(square, goal), (goal_x - x) * (to_y - y) - (goal_y - y) * (to_x - x)


def _toward(fight: Fight, squad: Squad, goal: Square) -> Square:
    """As far as a run takes it along the shortest way to a square beside the goal."""
    here, run = squad.square, fight.rulebook.figure("squad-run")
    if fight.obstacles and (to := _round_obstacles(fight, squad, goal)):
        return to
    if squares_apart(here, goal) <= 1:
        return here
    is_open, way = open_to(fight, squad), [*straight_to(here, goal)][:-1]
    # Units that are farther on will have moved by then.
    if not all(map(is_open, way[:run])) or any(ground(fight, e) == "blocked" for e in way[run:]):
        way = _way_round(here, goal, is_open)
    return [here, *way[:run]][-1]


def _round_obstacles(fight: Fight, squad: Squad, goal: Square) -> Square | None:
    """The last square that it can get to on the way there, if there is anything to go round."""
    size, run = square_size(fight), fight.rulebook.figure("squad-run")
    way = way_on_foot(fight, middle_of(fight, squad.square), middle_of(fight, goal), run * size / 2)
    if way is None or not (way.points[2:] or way.gates):
        return None
    squares: list[Square] = []
    for start, end in pairwise(way.points):
        parts = ceil(2 * dist(start, end) / size)
        squares += (square_at(fight, between(start, end, n / parts)) for n in range(1, parts + 1))
    # The way hugs corners, whose own squares may have no room.
    for square in reversed([*dict.fromkeys(squares)][: 2 * run]):
        for to in (square, *sorted(around(square), key=lambda to: _rank(squad.square, to, goal))):
            if to != squad.square and squares_to(fight, squad, to):
                return to
    return None


def _way_round(start: Square, goal: Square, is_open: Callable[[Square], bool]) -> list[Square]:
    before: dict[Square, Square] = {}
    hopes = [(0, _rank(start, start, goal), 0, start, start)]
    best, nearest = start, squares_apart(start, goal)
    while hopes and nearest > 1 and len(before) < _MOST_TRIED:
        _, (apart, *_), steps, square, last = heappop(hopes)
        if square in before or not is_open(square):
            continue
        before[square] = last
        if apart < nearest:
            best, nearest = square, apart
        for each in around(square):
            if each not in before:
                rank = _rank(start, each, goal)
                heappush(hopes, (steps + 1 + rank[0], rank, steps + 1, each, square))
    way = []
    while best != start:
        way.append(best)
        best = before[best]
    return way[::-1]


def squad_attack(battle: Battle, squad: Squad) -> tuple[Action, ...]:
    """For one that is fighting and yet to act. One that has fled far enough leaves the fight."""
    fight = battle.fight
    foes = _foes(fight, squad)
    if foes and squad.stance == "flee":
        lead = min(squares_apart(each.square, squad.square) for each in foes)
        if lead * square_size(fight) > GETAWAY:
            return (Edit((squad.id,), {"gone": "fled"}),)
    has_guns = _has_guns(squad)
    for foe in foes:
        if has_guns or squares_apart(squad.square, foe.square) <= 1:
            attack = SquadAttack(squad.id, foe.id)
            if battle.allows(attack):
                return (attack,)
    return ()
