"""Where people on foot go among obstacles (`our.using-ground`)."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice, pairwise
from math import dist, inf

from sfcore.geometry.margins import gap_to
from sfcore.geometry.ways import Way
from sfcore.model.character import Character
from sfcore.model.fight import Fight, Piece
from sfcore.model.place import Point, ahead, bearing, between, nearest_point, off_heading, to_the_cm
from sfcore.rules.combat.melee import reach
from sfcore.rules.people.abilities import pace
from sfcore.rules.space.distance import range_between
from sfcore.rules.space.footing import has_room, in_solid, nothing_between
from sfcore.rules.space.sight import Spot, spot_of, view_from
from sfcore.rules.space.walking import allowance, way_for
from sfcore.rules.space.walls import Walls, walls_of
from sfcore.tactics.battle import Battle
from sfcore.tactics.likeness import Mover

# In meters: how often they look for their enemy along a way, how far short of a door or past it
# they stop, and how near they stand to anyone else.
_PACE_APART = 1.0
_DOORSTEP = 0.6
_ELBOW = 0.9
# How far from an enemy whom they cannot get to they look for a view of them.
_VIEWS_FROM = (6, 15, 30, 60)
_BEARINGS = range(0, 360, 45)
_MOST_WAYS = 6
_MOST_NOOKS = 40


def _this_turn(fight: Fight, who: Character, way: Way) -> float:
    """The meters of the way that a run covers, with the doors on it."""
    meters = float(allowance(fight, who, "running"))
    for opened, (_, to_door) in enumerate(way.gates, 1):
        past = allowance(fight, who, "running", opened)
        if to_door + _DOORSTEP > past:
            return min(meters, to_door - _DOORSTEP)
        meters = past
    return meters


def _steps_along(way: Way, meters: float) -> Iterator[Point]:
    """Points a pace apart, up to so many meters, but none in a doorway."""
    gone = 0.0
    for start, end in pairwise(way.cut_to(meters).points):
        leg = dist(start, end)
        paces = max(1, round(leg / _PACE_APART))
        for share in (n / paces for n in range(1, paces + 1)):
            if all(abs(gone + leg * share - door) > _DOORSTEP / 2 for _, door in way.gates):
                yield to_the_cm(between(start, end, share))
        gone += leg


def _is_free(fight: Fight, who: Character, at: Point) -> bool:
    others = (each for each in fight.characters.values() if each.at and each.id != who.id)
    return all(dist(at, each.at or at) >= _ELBOW or not each.is_up for each in others)


def _shows(fight: Fight, at: Point, there: Spot) -> bool:
    return not view_from(fight, Spot(at), there).blocked_by


def _vantages(fight: Fight, here: Point, there: Spot) -> Iterator[Point]:
    """Places with a view of someone who cannot be got at: at windows, and round about them."""
    walls, spots = walls_of(fight), list[Point]()
    for each in walls.index.segments:
        if each.owner in walls.screens and each.owner in walls.stop_people:
            pane = between(each.start, each.end, 0.5)
            if dist(pane, there.at) <= _VIEWS_FROM[-1]:
                spots.append(ahead(pane, bearing(there.at, pane), 1))
    spots += [ahead(there.at, way, meters) for meters in _VIEWS_FROM for way in _BEARINGS]
    shut_in = not there.up and not in_solid(fight, there.at)
    for at in sorted(spots, key=lambda at: dist(at, here) + dist(at, there.at)):
        with_them = shut_in and nothing_between(fight, there.at, at)
        if not (with_them or in_solid(fight, at)) and _shows(fight, at, there):
            yield at


def _way_to(fight: Fight, who: Character, here: Point, there: Spot) -> Way | None:
    """To them, or else to a view of them, or else straight at them as far as the first wall."""
    seen = _shows(fight, here, there)
    way = way_for(fight, who, there.at)
    if way and (not there.up or _shows(fight, there.at, there)):
        return way
    if seen:
        walls = walls_of(fight)
        met = walls.index.first_crossing(here, there.at, walls.stop_people)
        return Way((here, there.at)).cut_to(dist(here, met.at) - 1 if met else inf)
    ways = (way_for(fight, who, at) for at in islice(_vantages(fight, here, there), _MOST_WAYS))
    return next(filter(None, ways), None)


def can_get_at(fight: Fight, who: Character, other: Mover) -> bool:
    """Whether they have any way to the other, or to a view of them."""
    there = spot_of(fight, other)
    return not (who.at and there) or _way_to(fight, who, who.at, there) is not None


def meters_by_foot(fight: Fight, who: Character, there: Point) -> float:
    way = way_for(fight, who, there)
    return way.meters if way else inf


def approach(
    fight: Fight, who: Character, other: Piece, least: int, *, sight_within: int = 0
) -> Point | None:
    """A run to within `least` meters, or to the first view from `sight_within` so many."""
    there = spot_of(fight, other)
    way = who.at and there and _way_to(fight, who, who.at, there)
    if not (who.at and there and way):
        return None

    def is_there(at: Point, within: int) -> bool:
        if dist(at, there.at) > max(within, least):
            return False
        if there.up or within > least:
            return _shows(fight, at, there)
        return nothing_between(fight, there.at, at)

    looking = 0 if sight_within and is_there(who.at, sight_within) else sight_within
    if is_there(who.at, least):
        return None
    last = None
    for at in _steps_along(way, _this_turn(fight, who, way)):
        # They go on past a friend who has that place, but no farther than their enemy.
        if is_there(at, looking) and (is_there(at, least) or _is_free(fight, who, at)):
            return at
        last = at
    return last


def escape(fight: Fight, who: Character, foe: Mover) -> Point | None:
    """The farthest from the foe that a run in any direction takes them. None if cornered."""
    there, run = spot_of(fight, foe), pace(fight, who, "running")
    if not (who.at and there and run):
        return None
    best, away = who.at, bearing(there.at, who.at)
    for meters in (run, run / 2, run / 4):
        for turn in sorted(range(-135, 136, 45), key=abs):
            goal = ahead(who.at, away + turn, meters)
            if dist(goal, there.at) > dist(best, there.at) + 1 and not in_solid(fight, goal):
                way = way_for(fight, who, goal, 2 * run)
                ends = [*_steps_along(way, _this_turn(fight, who, way))][-1:] if way else []
                best = max((best, *ends), key=lambda at: dist(at, there.at))
    return best if dist(best, there.at) > dist(who.at, there.at) + 1 else None


def _shelter(fight: Fight, eye: Spot, target: Spot) -> int | None:
    """2 for hard cover, 1 for soft and 0 for none. None if out of sight."""
    view = view_from(fight, eye, target)
    return None if view.blocked_by else max((1 + each.hard for each in view.covers), default=0)


def has_cover(fight: Fight, who: Character, foe: Mover) -> bool:
    there = spot_of(fight, foe) if fight.obstacles else None
    return bool(who.at and there and _shelter(fight, there, Spot(who.at)))


def _nooks(walls: Walls, here: Point, there: Point, meters: float) -> Iterator[Point]:
    """Places near by that may have cover: behind low walls, in brush and at corners."""
    for each in walls.index.near(here, here, meters):
        if gap_to(here, each) > meters:
            continue
        if each.owner in walls.screens:
            inset = min(0.5, 1 / dist(each.start, each.end))
            ends = between(each.start, each.end, inset), between(each.end, each.start, inset)
            for at in {nearest_point(*ends, here), *ends}:
                yield ahead(at, bearing(there, at), 0.8)
        elif each.owner in walls.block_sight and not each.low:
            for end, other in ((each.start, each.end), (each.end, each.start)):
                if dist(here, end) > meters:
                    continue
                # A little behind the corner, and far enough in that most of them is hidden.
                way = bearing(there, end)
                side = 90 if off_heading(way, bearing(end, other)) > 0 else -90
                yield ahead(ahead(end, way, 0.7), way + side, 0.25)
                yield ahead(ahead(end, way, 2), way + side, 0.25)


def cover_near(battle: Battle, who: Character, foe: Mover, meters: int) -> Point | None:
    """The nearest place within so many meters with cover from the foe, and as good a shot."""
    fight, here, there = battle.fight, who.at, spot_of(battle.fight, foe)
    if not (here and there) or has_cover(fight, who, foe):
        return None
    edges = battle.armory.armed(fight, who).edges
    farthest = (*edges, inf)[bisect_left(edges, range_between(fight, who, foe) or 0)]
    theirs = _shelter(fight, Spot(here), there)
    spots = {
        at for at in _nooks(walls_of(fight), here, there.at, meters) if dist(at, here) <= meters
    }
    for at in sorted(spots, key=lambda at: (dist(at, here), at))[:_MOST_NOOKS]:
        if not reach(fight.rulebook, who) < dist((*at, 0), (*there.at, there.up)) <= farthest:
            continue
        if not (
            _shelter(fight, there, Spot(at)) and _is_free(fight, who, at) and has_room(fight, at)
        ):
            continue
        if theirs is None or (_shelter(fight, Spot(at), there) or 0) <= theirs:
            way = way_for(fight, who, at, meters)
            if way and not way.gates:
                return at
    return None
