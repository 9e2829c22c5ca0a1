"""Who can see whom among obstacles, and what cover they give (`our.sight`, `our.map-cover`)."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from sfcore.geometry.segments import TOUCH, Frame, Segment, crossing
from sfcore.geometry.shadows import Shadow, bars, shadow
from sfcore.model.action_limits import WHOLLY
from sfcore.model.conditions import find
from sfcore.model.fight import Fight, Piece
from sfcore.model.place import Point
from sfcore.model.squad import Squad
from sfcore.rules.space.distance import carrier, height, position
from sfcore.rules.space.walls import STATES_KEPT, Walls, walls_of
from sfcore.rules.space.ways import roof_over

_CM = 100
_MOST_VIEWS = 5000
_HALF = WHOLLY // 2
# Something this many meters past a wall is on it, and not behind it.
_ON_IT = 1e-4


class Spot(NamedTuple):
    """A place on the map, so many meters `up`."""

    at: Point
    up: float = 0


class Cover(NamedTuple):
    """What one obstacle does for a target. `hidden` is a percent, and `hard` goes by its kind."""

    by: str
    hidden: int
    hard: bool


class View(NamedTuple):
    """The id of something that hides the target wholly, or else all that gives it cover."""

    blocked_by: str = ""
    covers: tuple[Cover, ...] = ()


CLEAR = View()


def spot_of(fight: Fight, piece: Piece) -> Spot | None:
    at = position(fight, piece)
    if at is None:
        return None
    up: float = height(fight, piece)
    if up and find(carrier(fight, piece).conditions, "low-flying"):
        # At nap of the earth it hugs whatever is under it, whatever height it has been given.
        up = min(up, roof_over(fight, at) + fight.rulebook.figure("nap-height"))
    return Spot(at, up)


def ground_decides(fight: Fight, piece: Piece) -> bool:
    """Whether its cover comes from the obstacles, and not from what the referee last set."""
    return bool(fight.obstacles) and position(fight, piece) is not None


def eye_height(fight: Fight) -> float:
    return fight.rulebook.figure("eye-height") / _CM


def sees(fight: Fight, one: Piece, other: Piece) -> bool:
    """It is the same both ways. Nothing is in the way of someone who is not on the map."""
    return not view_of(fight, one, other).blocked_by


def view_of(fight: Fight, one: Piece, other: Piece) -> View:
    if not fight.obstacles:
        return CLEAR
    eye, target = spot_of(fight, one), spot_of(fight, other)
    if eye is None or target is None:
        return CLEAR
    # A squad fills its square, so it is behind whatever is near any of that.
    spread = fight.rulebook.figure("square") / 2 if isinstance(other, Squad) else 0
    return view_from(fight, eye, target, spread)


def view_from(fight: Fight, eye: Spot, target: Spot, spread: float = 0) -> View:
    """What someone at one spot would see of someone at the other."""
    if not fight.obstacles:
        return CLEAR
    known, key = _views_among(walls_of(fight)), (eye, target, spread)
    if (view := known.get(key)) is None:
        if len(known) > _MOST_VIEWS:
            known.clear()
        view = known[key] = _view(fight, eye, target, spread)
    return view


@lru_cache(maxsize=STATES_KEPT)
def _views_among(_walls: Walls) -> dict[tuple[Spot, Spot, float], View]:
    """People stand in the same places turn after turn, and in a forecast fight after fight."""
    return {}


def _view(fight: Fight, eye: Spot, target: Spot, spread: float) -> View:
    walls, line, tall = walls_of(fight), Frame(eye.at, target.at), eye_height(fight)
    heights, half = (eye.up + tall, target.up + tall), fight.rulebook.figure("target-width") / 2
    opaque, screens = [], []
    for each in walls.index.near(eye.at, target.at, half) if line.length > TOUCH else ():
        if each.owner in walls.block_sight:
            if bars(line, heights, half, each):
                return View(each.owner)
            opaque.append(each)
        elif each.owner in walls.screens:
            screens.append(each)
    if roof := roof_between(walls, line, heights, half):
        return View(roof)
    hidden, by = _past_corners(fight, line, heights, half, opaque) if opaque else (0, "")
    if hidden == WHOLLY:
        return View(by)
    covers = [*_screens(fight, line, (eye.up, target.up), screens, spread)]
    covers += _thickets(fight, line, heights, screens) if walls.thickets else ()
    if hidden:
        # What a corner hides is added to what a low wall does.
        covers = [c._replace(hidden=_together(c.hidden, hidden)) for c in covers]
    if hidden > _HALF:
        covers.append(_cover(fight, by, hidden))
    return View("", tuple(covers))


def in_the_way(fight: Fight, one: Spot, other: Spot) -> str:
    """The first thing that blocks the bare line between them. Neither end has any width."""
    if not fight.obstacles:
        return ""
    walls, line, tall = walls_of(fight), Frame(one.at, other.at), eye_height(fight)
    heights = one.up + tall, other.up + tall
    met = walls.index.first_crossing(one.at, other.at, walls.block_sight, heights)
    if met and (1 - met.share) * line.length > _ON_IT:
        return met.segment.owner
    return roof_between(walls, line, heights)


def over_a_lob(fight: Fight, one: Spot, other: Spot) -> str:
    """What a grenade cannot be lobbed over: a roof above either end, or something too high."""
    walls = walls_of(fight)
    for roof in walls.roofs:
        if any(end.up < roof.high and roof.holds(end.at) for end in (one, other)):
            return roof.owner
    top = max(one.up, other.up) + fight.rulebook.figure("lob-height")
    met = walls.index.crossings(one.at, other.at, walls.block_sight)
    return next((each.segment.owner for each in met if each.segment.high > top), "")


def _cover(fight: Fight, ident: str, hidden: int) -> Cover:
    kind = fight.rulebook.obstacles[fight.obstacles[ident].kind]
    return Cover(ident, min(hidden, WHOLLY - 1), kind.hard)


def _together(one: int, other: int) -> int:
    return min(WHOLLY - 1, one + other - one * other // WHOLLY)


def _percent(cast: Shadow) -> int:
    return round(cast.hidden * WHOLLY)


def _past_corners(
    fight: Fight, line: Frame, heights: Point, half: float, opaque: list[Segment]
) -> tuple[int, str]:
    """The percent hidden, and by what. Whoever shows at a corner can lean out and see back."""
    cast = shadow(line, heights, half, opaque)
    if _percent(cast) < WHOLLY:
        return _percent(cast), cast.by
    there = line.point(line.length, 0)
    back = shadow(Frame(there, (line.x, line.y)), (heights[1], heights[0]), half, opaque)
    if _percent(back) == WHOLLY or back.showing is None:
        return WHOLLY, cast.by
    walls = walls_of(fight)
    near = (s for s in walls.index.near(back.showing, there, half) if s.owner in walls.block_sight)
    cast = shadow(Frame(back.showing, there), heights, half, near)
    return min(_percent(cast), WHOLLY - 1), cast.by


def roof_between(walls: Walls, line: Frame, heights: Point, half: float = 0) -> str:
    """A building that holds the lower end of the line, and whose roof the line goes through.

    Any line up to `half` meters to either side counts, or it would slip in over the wall.
    """
    first, last = heights
    if first == last:
        return ""
    lower = line.point(0 if first < last else line.length, 0)
    for roof in walls.roofs:
        if min(heights) < roof.high <= max(heights) and roof.holds(lower):
            along = line.length * (roof.high - first) / (last - first)
            right, left = line.point(along, -half), line.point(along, half)
            if roof.holds(right) or walls.index.crossings(right, left, {roof.owner}):
                return roof.owner
    return ""


def _screens(
    fight: Fight, line: Frame, feet: Point, screens: list[Segment], spread: float
) -> Iterator[Cover]:
    """Low walls and windows that are near the target, unless the shot comes down over them."""
    book = fight.rulebook
    for each in screens:
        kind = book.obstacles[fight.obstacles[each.owner].kind]
        share = None if kind.outline else crossing(line, each)
        if share is None or (1 - share) * line.length > book.figure("cover-reach") + spread + TOUCH:
            continue
        top = min(each.high, book.figure("sill-height")) if kind.opening else each.high
        if (above := top - feet[0] - (feet[1] - feet[0]) * share) > 0:
            yield _cover(
                fight, each.owner, round(WHOLLY * above * _CM / book.figure("body-height"))
            )


def _thickets(fight: Fight, line: Frame, heights: Point, screens: list[Segment]) -> Iterator[Cover]:
    """Brush that the target is in or behind. Brush that the shooter looks out of hides nobody."""
    walls, tall = walls_of(fight), eye_height(fight)
    here, there = line.point(0, 0), line.point(line.length, 0)
    crossed = {
        each.owner
        for each in screens
        if (share := crossing(line, each)) is not None
        and heights[0] + (heights[1] - heights[0]) * share - tall < each.high
    }
    for brush in walls.thickets:
        inside = heights[1] - tall < brush.high and brush.holds(there)
        behind = brush.owner in crossed and not brush.holds(here)
        if (inside or behind) and brush.owner in walls.screens:
            share = brush.high * _CM / fight.rulebook.figure("body-height")
            yield _cover(fight, brush.owner, round(WHOLLY * share))
