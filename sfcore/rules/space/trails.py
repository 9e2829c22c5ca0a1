"""The paths of the last few turns."""

from collections.abc import Iterable

from sfcore.model.fight import Fight, Piece
from sfcore.model.place import Point, Stretch, nearest_point, off_edge, to_the_cm
from sfcore.model.vehicle import Vehicle

TRAIL_TURNS = 3
_MOST_STRETCHES = 200


def concealed(fight: Fight, piece: Piece) -> bool:
    """Hidden, aboard something hidden, or a glider whose wearer is hidden."""
    if ride := fight.ride(piece):
        return piece.hidden or ride.hidden
    if isinstance(piece, Vehicle) and (driver := fight.characters.get(piece.driver)):
        return piece.hidden or (driver.hidden and fight.type_of(piece).kind == "glider")
    return piece.hidden


def trail(fight: Fight, ident: str) -> tuple[Stretch, ...]:
    return tuple([s for s in fight.trails.get(ident, ()) if s.turn > fight.turn - TRAIL_TURNS])


def path_now(fight: Fight, ident: str) -> tuple[Stretch, ...]:
    return tuple(s for s in fight.trails.get(ident, ()) if s.turn == fight.turn)


def as_it_moved(fight: Fight, ident: str) -> Fight:
    """The fight dated to the last move of this piece, which may have come as a turn ended."""
    path = trail(fight, ident)
    return fight._replace(turn=path[-1].turn) if path else fight


def with_trail(fight: Fight, piece: Piece, path: Iterable[Stretch]) -> Fight:
    secret = concealed(fight, piece)
    new = [each._replace(turn=fight.turn, secret=secret) for each in path]
    kept = (*trail(fight, piece.id), *new)[-_MOST_STRETCHES:]
    return fight._replace(trails={**fight.trails, piece.id: kept})


def without_trails(fight: Fight, ids: Iterable[str]) -> Fight:
    gone = fight.trails.keys() & set(ids)
    kept = {key: each for key, each in fight.trails.items() if key not in gone}
    return fight._replace(trails=kept) if gone else fight


def _nearest(path: tuple[Stretch, ...], point: Point) -> int:
    gaps = [round(off_edge(each[:2], point), 1) for each in path]
    return gaps.index(min(gaps))


def speed_at(fight: Fight, vehicle: Vehicle, point: Point | None) -> int:
    """Its speed as it passed the point this turn. It may have spun to a stop since."""
    path = path_now(fight, vehicle.id)
    return path[_nearest(path, point)].speed if path and point else vehicle.craft.speed


def stopped_at(fight: Fight, vehicle: Vehicle, point: Point) -> Fight:
    """The vehicle got no farther along this turn's path than its nearest to the point."""
    path = path_now(fight, vehicle.id)
    if not path:
        return fight
    last = _nearest(path, point)
    stop = to_the_cm(nearest_point(path[last].start, path[last].end, point))
    earlier = (each for each in fight.trails[vehicle.id] if each.turn < fight.turn)
    cut = (*earlier, *path[:last], path[last]._replace(end=stop))
    fight = fight.put(vehicle._replace(craft=vehicle.craft._replace(at=stop)))
    return fight._replace(trails={**fight.trails, vehicle.id: cut})
