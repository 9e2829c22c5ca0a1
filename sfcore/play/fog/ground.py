"""The ground and the obstacles that the party has seen.

Looking round takes longer than a tap may. So a fight stores what was seen before its lookouts came
to where they are, and `chart_of` adds the rest, which the page asks for once the tap is painted.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from sfcore.geometry import cells
from sfcore.geometry.cells import Grid, Rows
from sfcore.model.fight import Fight
from sfcore.model.obstacles import Obstacle
from sfcore.model.place import Box, Point
from sfcore.play.fog.lookouts import eyes_of, lookouts
from sfcore.rules.space.charts import Chart, square_middle, stored_chart
from sfcore.rules.space.glimpses import as_known, looked_at
from sfcore.rules.space.shade import straight_look
from sfcore.rules.space.sight import Spot, eye_height, view_from
from sfcore.rules.space.walls import Walls, walls_of

# How far the fog spreads beyond the map, in meters.
_BEYOND = 5000


@lru_cache(maxsize=64)
def _look(walls: Walls, grid: Grid, eye: Spot, tall: float) -> tuple[Rows, set[str]]:
    shadows, facing = straight_look(walls, eye, tall)
    return cells.all_but(grid.filled(shadows)), facing


def _shows(fight: Fight, eye: Spot, grid: Grid, near: Rows, obstacle: Obstacle, at: Point) -> bool:
    """A part is seen if someone standing at it would be. The cells rule most out more quickly."""
    if not grid.holds(near, at):
        return False
    blocked_by = view_from(fight, eye, Spot(at)).blocked_by
    # A door that is drawn a little behind its wall is what fills the doorway.
    is_opening = fight.rulebook.obstacles[obstacle.kind].opening
    return not blocked_by or (is_opening and blocked_by == obstacle.id)


def _with_look(fight: Fight, chart: Chart, eye: Spot) -> Chart:
    grid, glimpses = chart.grid, dict(chart.glimpses)
    lit, facing = _look(walls_of(fight), grid, eye, eye_height(fight))
    near = cells.widened(lit)
    for each in map(fight.obstacles.__getitem__, sorted(facing)):
        shows = partial(_shows, fight, eye, grid, near, each)
        if glimpse := looked_at(fight.rulebook, each, glimpses.get(each.id), shows):
            glimpses[each.id] = glimpse
    return Chart(grid, cells.either(chart.ground, lit), glimpses)


_last: list[tuple[object, Chart]] = []


def charting(fight: Fight) -> Iterator[Chart]:
    """The chart after each look round, so that a page can paint in between. The last is whole."""
    eyes = (*eyes_of(fight, lookouts(fight)), *(Spot(*each) for each in fight.seen.passed))
    picture = fight.picture_shown, fight.picture_width, fight.picture_east, fight.picture_north
    land = fight.rulebook, fight.obstacles, fight.ground, picture
    inputs = eyes, fight.seen.grid, fight.seen.cells, fight.glimpses, land
    if not _last or _last[0][0] != inputs:
        chart = stored_chart(fight)
        for eye in eyes:
            yield chart
            chart = _with_look(fight, chart, eye)
        _last[:] = [(inputs, chart)]
    yield _last[0][1]


def chart_of(fight: Fight) -> Chart:
    """All that has been seen, up to this moment."""
    *_, chart = charting(fight)
    return chart


class Fogged(NamedTuple):
    """Ground that lies `within` the box, and in none of those that are `clear`."""

    within: Box
    clear: tuple[Box, ...]


def fogged_ground(fight: Fight) -> Fogged | None:
    """The fog goes on past the edge of the map, unless one of the party is out there."""
    if not fight.fog or (chart := chart_of(fight)).ground == cells.EVERYTHING:
        return None
    grid, eyes = chart.grid, eyes_of(fight, lookouts(fight))
    beyond = _BEYOND if all(grid.holds(cells.EVERYTHING, each.at) for each in eyes) else 0
    west, south, east, north = grid.box
    within = west - beyond, south - beyond, east + beyond, north + beyond
    return Fogged(within, tuple(grid.boxes(chart.ground)))


def known_obstacles(fight: Fight) -> Iterator[Obstacle]:
    if not fight.fog:
        yield from fight.obstacles.values()
        return
    glimpses = chart_of(fight).glimpses
    for key, each in fight.obstacles.items():
        if key in glimpses:
            yield from as_known(fight.rulebook, each, glimpses[key])


def known_squares(fight: Fight) -> Mapping[str, str]:
    if not fight.fog:
        return fight.ground
    grid, ground, _ = chart_of(fight)
    return {
        k: kind for k, kind in fight.ground.items() if grid.holds(ground, square_middle(fight, k))
    }
