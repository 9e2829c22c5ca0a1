"""The grid: ground, distance, and where a unit can go."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise, product
from math import ceil, dist

from sfcore.dice import Dice
from sfcore.errors import BadInputError, one_of, within
from sfcore.event_kinds import EventKind
from sfcore.geometry.ways import Way
from sfcore.model.actions import Paint, SquadMove
from sfcore.model.character import Gait
from sfcore.model.fight import Fight
from sfcore.model.place import Point
from sfcore.model.squad import FARTHEST_SQUARE, GROUNDS, Squad, Square, square_key
from sfcore.rules.core.plan import Objections, Plan
from sfcore.rules.space.footing import has_room, in_solid, nothing_between
from sfcore.rules.space.trails import with_trail
from sfcore.rules.space.ways import doors_opened, stretches_of, way_on_foot

MOST_PAINTED = 5000
_STEPS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
_GOES: dict[Gait, EventKind] = {
    "stationary": "squad-stationary",
    "walking": "squad-walking",
    "running": "squad-running",
}


def squares_apart(one: Square, other: Square) -> int:
    """A diagonal counts as one."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def square_size(fight: Fight) -> int:
    """In meters, or 0 when the fight has no grid."""
    return fight.rulebook.figure("square") if fight.is_on("house.squad") else 0


def square_at(fight: Fight, point: Point) -> Square:
    size = fight.rulebook.figure("square")
    return round(point[0] / size), round(point[1] / size)


def middle_of(fight: Fight, square: Square) -> Point:
    size = fight.rulebook.figure("square")
    return float(square[0] * size), float(square[1] * size)


def ground(fight: Fight, square: Square) -> str:
    return fight.ground.get(square_key(square), "open")


def occupant(fight: Fight, square: Square) -> Squad | None:
    return next((s for s in fight.squads.values() if s.is_up and s.square == square), None)


def enemies(fight: Fight, squad: Squad) -> Iterator[Squad]:
    return (each for each in fight.squads.values() if each.side != squad.side and each.is_up)


def open_to(fight: Fight, squad: Squad) -> Callable[[Square], bool]:
    """Whether the unit may enter a square."""
    taken = {
        (each.x, each.y) for each in fight.squads.values() if each.is_up and each.id != squad.id
    }
    return lambda square: square not in taken and ground(fight, square) != "blocked"


def around(square: Square) -> list[Square]:
    return [(square[0] + east, square[1] + north) for east, north in _STEPS]


def straight_to(start: Square, end: Square) -> Iterator[Square]:
    """The squares of a shortest way over open ground, diagonals first."""
    (x, y), (east, north) = start, end
    for _ in range(squares_apart(start, end)):
        x, y = x + (east > x) - (east < x), y + (north > y) - (north < y)
        yield x, y


def reachable(fight: Fight, squad: Squad) -> dict[Square, int]:
    """Each square that the unit can get to this turn, with the squares it takes."""
    is_open, reached, edge = open_to(fight, squad), {squad.square: 0}, [squad.square]
    for distance in range(1, fight.rulebook.figure("squad-run") + 1):
        near = dict.fromkeys([each for square in edge for each in around(square)])
        edge = [each for each in near if each not in reached and is_open(each)]
        reached |= dict.fromkeys(edge, distance)
    if not fight.obstacles:
        return reached
    longer = {to: _going_round(fight, squad, to, squares) for to, squares in reached.items()}
    return {to: squares for to, squares in longer.items() if squares is not None}


def has_footing(fight: Fight, square: Square) -> bool:
    """Whether its middle is clear of walls and solid buildings."""
    middle = middle_of(fight, square)
    return not fight.obstacles or (has_room(fight, middle) and not in_solid(fight, middle))


def way_between(fight: Fight, start: Square, end: Square) -> Way | None:
    """From middle to middle, round any obstacles. None if that is plainly more than a run."""
    run = fight.rulebook.figure("squad-run") * fight.rulebook.figure("square")
    return way_on_foot(fight, middle_of(fight, start), middle_of(fight, end), run / 2, 2 * run)


def _going_round(fight: Fight, squad: Squad, to: Square, squares: int) -> int | None:
    """The squares that a move takes once obstacles count too, if it can still be made."""
    if not (fight.obstacles and squares):
        return squares
    way = way_between(fight, squad.square, to) if has_footing(fight, to) else None
    if way is None:
        return None
    run = fight.rulebook.figure("squad-run")
    meters = sum(max(abs(x - a), abs(y - b)) for (a, b), (x, y) in pairwise(way.points))
    squares = max(squares, round(meters / fight.rulebook.figure("square")))
    squares += ceil(len(way.gates) * run / 2)
    return squares if squares <= run else None


def squares_to(fight: Fight, squad: Squad, to: Square) -> int | None:
    """None if it cannot get there this turn."""
    squares = squares_apart(squad.square, to)
    if squares > fight.rulebook.figure("squad-run"):
        return None
    clear = all(map(open_to(fight, squad), straight_to(squad.square, to)))
    return _going_round(fight, squad, to, squares) if clear else reachable(fight, squad).get(to)


def legal_moves(fight: Fight, squad: Squad) -> dict[Square, int]:
    """A broken unit must run to get farther from the nearest enemy, or do the best it can."""
    moves = reachable(fight, squad)
    if not (squad.broken and any(enemies(fight, squad))):
        return moves
    away = {to: moves[to] for to in _away(fight, squad, moves)}
    running = {to: n for to, n in away.items() if n > fight.rulebook.figure("squad-walk")}
    return running or away or moves


def _away(fight: Fight, squad: Squad, squares: Iterable[Square]) -> list[Square]:
    """Those that are farther from its nearest enemy, or from any one of several as near."""
    foes = [each.square for each in enemies(fight, squad)]
    now = min((squares_apart(foe, squad.square) for foe in foes), default=0)
    nearest = [foe for foe in foes if squares_apart(foe, squad.square) == now]
    return [to for to in squares if any(squares_apart(foe, to) > now for foe in nearest)]


def _may_run_to(fight: Fight, squad: Squad, to: Square, squares: int) -> bool:
    runs_away = squares > fight.rulebook.figure("squad-walk") and _away(fight, squad, [to])
    return bool(runs_away) or to in legal_moves(fight, squad)


def free_square(fight: Fight, near: Square) -> Square:
    """The square, or the first one north of it that a unit can stand on.

    Among obstacles it is the nearest that has no wall between, if one is within a run.
    """

    def is_free(square: Square) -> bool:
        clear = not occupant(fight, square) and ground(fight, square) != "blocked"
        return clear and has_footing(fight, square)

    (x, y), here = near, middle_of(fight, near)
    if fight.obstacles:
        run = fight.rulebook.figure("squad-run")
        close = product(range(x - run, x + run + 1), range(y + run, y - run - 1, -1))
        for square in sorted(close, key=lambda each: dist(each, near)):
            if is_free(square) and nothing_between(fight, here, middle_of(fight, square)):
                return square
    while not is_free((x, y)):
        y += 1
    return x, y


def check_square(fight: Fight, squad: Squad, place: str) -> None:
    """One unit to a square is what the rest rests on, so it cannot be overruled."""
    for number in squad.square:
        within(number, -FARTHEST_SQUARE, FARTHEST_SQUARE, place)
    for other in fight.squads.values() if squad.is_up else ():
        if other.x == squad.x and other.y == squad.y and other.id != squad.id and other.is_up:
            raise BadInputError(f"{other.name} is on square {square_key(squad.square)}", place)


def objections_to_ordering(fight: Fight, squad: Squad) -> Objections:
    objections = Objections()
    if not fight.is_on("house.squad"):
        objections.forbid("off", "Squad combat is switched off.", "house.squad")
    if not squad.is_up:
        objections.forbid("gone", f"{squad.name} is no longer on the map.", "house.squad.losses")
    return objections


def plan_squad_move(fight: Fight, action: SquadMove) -> Plan:
    squad = fight.squad(action.by, "by")
    moved = squad._replace(x=action.to[0], y=action.to[1], moved_on=fight.turn)
    check_square(fight, moved, "to")
    objections = objections_to_ordering(fight, squad)
    squares = squares_to(fight, squad, action.to)
    if squares is None:
        text = f"{squad.name} cannot get to square {square_key(action.to)} this turn."
        objections.forbid("too-far", text, "house.squad.move")
        squares = squares_apart(squad.square, action.to)
    elif squad.broken and not _may_run_to(fight, squad, action.to, squares):
        text = f"{squad.name} is broken, and must run from the nearest enemy."
        objections.forbid("broken", text, "house.squad.morale")
    if squad.moved_on == fight.turn:
        objections.remind("moved", f"{squad.name} has already moved.", "house.squad.turn")
    walks = squares <= fight.rulebook.figure("squad-walk")
    moving: Gait = "stationary" if not squares else "walking" if walks else "running"

    def run(dice: Dice) -> Fight:
        dice.tell(_GOES[moving], squad.id, square=square_key(action.to))
        way = way_between(fight, squad.square, action.to)
        way = way or Way((middle_of(fight, squad.square), middle_of(fight, action.to)))
        after = doors_opened(dice, fight.put(moved._replace(moving=moving)), squad.id, way)
        return with_trail(after, squad, stretches_of(way) if squares else ())

    return Plan(run, objections)


def painted(fight: Fight, action: Paint) -> Fight:
    kind = one_of(action.ground, GROUNDS, "ground")
    for number in (number for square in action.squares for number in square):
        within(number, -FARTHEST_SQUARE, FARTHEST_SQUARE, "squares")
    squares = {**fight.ground, **dict.fromkeys(map(square_key, action.squares), kind)}
    squares = {key: each for key, each in squares.items() if each != "open"}
    if len(squares) > MOST_PAINTED:
        raise BadInputError(f"at most {MOST_PAINTED:,} squares can be painted", "squares")
    return fight._replace(ground=squares)


def plan_paint(fight: Fight, action: Paint) -> Plan:
    after = painted(fight, action)
    return Plan(lambda _: after)
