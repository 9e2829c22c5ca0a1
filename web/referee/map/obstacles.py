"""Drawing any set of obstacles, for either map: a path for each look, and the names."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import dist, log

from markupsafe import Markup

from sfcore.analysis.map.outlines import Openings, widest_span
from sfcore.geometry.outlines import anticlockwise
from sfcore.model.obstacles import MOST_SEGMENTS, Obstacle
from sfcore.model.place import Point, ahead, bearing, between, box_round, edges

_OUTLINES = {"building", "rock", "brush"}
_OPENINGS = {"door", "window", "breach"}
# From the bottom up: each path's class, and the looks that it draws.
_PATHS = {
    "shadow": ("shadow",),
    "floor": ("room",),
    "brush-edge": ("brush",),
    "brush": ("brush",),
    "summit": ("rock",),
    "rock": ("rock",),
    "building": ("building",),
    "crate": ("crate",),
    "halo": ("wall", "room", "low-wall", "crate"),
    "low-wall": ("low-wall", "crate"),
    "low-wall-stones": ("low-wall",),
    "wall": ("wall", "room"),
    "gap": ("gap",),
    "swing": ("swing",),
    "window": ("window",),
    "pane": ("window",),
    "door": ("door",),
    "door-face": ("door",),
    "leaf": ("leaf",),
    "leaf-face": ("leaf",),
    "rubble": ("rubble",),
}
# In meters. A shadow grows ever more slowly with height, so that a tower's hides no street.
_SHADOW = 1.0
_SHADOW_OF_ANY_OTHER = 1.5
# In pixels, of the largest that a name is written.
_LETTER, _LINE = 8.5, 18


def path_through(points: Iterable[Point], *, closed: bool = False) -> str:
    steps = " ".join([f"{round(x, 2):.9g} {round(y, 2):.9g}" for x, y in points])
    return f"M{steps}z" if closed else f"M{steps}"


def _shadow(solid: Obstacle, points: Sequence[Point]) -> str:
    reach = _SHADOW * log(1 + solid.height / 3) if solid.height else _SHADOW_OF_ANY_OTHER
    return path_through([(x + reach, y - reach) for x, y in points], closed=True)


def _swung_open(door: Obstacle) -> tuple[str, str]:
    """Its two leaves, which stand out from the jambs, and the arcs that they swing through."""
    one, other = door.points[0], door.points[-1]
    half, out = dist(one, other) / 2, bearing(one, other) - 90
    tips = ahead(one, out, half), ahead(other, out, half)
    x, y = between(one, other, 0.5)
    arc = f"A{half:.2f} {half:.2f} 0 0 0 "
    swing = f"{path_through(tips[:1])}{arc}{x:.2f} {y:.2f}{arc}{tips[1][0]} {tips[1][1]}"
    return path_through((one, tips[0])) + path_through((other, tips[1])), swing


def _rubble(breach: Obstacle) -> str:
    """A jagged edge at each end of the hole."""
    one, other = breach.points[0], breach.points[-1]
    way, size = bearing(one, other), min(dist(one, other), 2) / 4
    return "".join(
        path_through(
            ahead(ahead(end, way + 90, across * size), way, inward * size * (across % 2) * 0.7)
            for across in range(-2, 3)
        )
        for end, inward in ((one, 1), (other, -1))
    )


@lru_cache(maxsize=MOST_SEGMENTS)
def _looks(each: Obstacle, *, hollow: bool) -> dict[str, str]:
    """A building that has a way in is drawn as a room, and a low wall that closes as a crate."""
    kind, points = each.kind, each.points
    if kind in _OUTLINES:
        points = anticlockwise(points)
        outline = path_through(points, closed=True)
        if kind == "brush":
            return {kind: outline}
        return {"room": outline} if hollow else {kind: outline, "shadow": _shadow(each, points)}
    closed = points[0] == points[-1]
    line = path_through(points, closed=closed)
    if kind == "breach":
        return {"gap": line, "rubble": _rubble(each)}
    if kind in _OPENINGS and each.open:
        leaves, swing = _swung_open(each)
        return {"gap": line, "leaf" if kind == "door" else kind: leaves, "swing": swing}
    if kind == "low-wall" and closed:
        return {"crate": line}
    return {kind if kind in _OPENINGS or kind == "low-wall" else "wall": line}


def _name(each: Obstacle) -> Markup:
    """`--fit` is the meters to a pixel at which it just fits."""
    if each.kind in _OUTLINES:
        left, right = widest_span(each.points)
        _, south, _, north = box_round(each.points)
        fit = min(dist(left, right) / (len(each.name) + 1) / _LETTER, (north - south) / _LINE)
    else:
        left, right = max(edges(each.points, closed=False), key=lambda edge: dist(*edge))
        fit = dist(left, right) / len(each.name) / _LETTER
    place = "--x:{:.2f};--y:{:.2f};--fit:{:.4f}".format(*between(left, right, 0.5), fit)
    return Markup('<text style="{}">{}</text>').format(place, each.name)


def shapes(obstacles: Iterable[Obstacle]) -> Markup:
    """What goes in a layer of the map."""
    everything = list(obstacles)
    openings = Openings(each for each in everything if each.kind in _OPENINGS)
    parts: dict[str, list[str]] = {}
    for each in everything:
        hollow = each.kind == "building" and any(openings.along(edges(each.points, closed=True)))
        for look, part in _looks(each, hollow=hollow).items():
            parts.setdefault(look, []).append(part)
    paths = (
        f'<path class="o-{style}" d="{d}"/>'
        for style, looks in _PATHS.items()
        if (d := "".join([part for look in looks for part in parts.get(look, ())]))
    )
    names = [_name(each) for each in everything if each.name]
    return Markup("".join([*paths, *names]))


def extent(obstacles: Iterable[Obstacle]) -> tuple[Point, ...]:
    """Two corners that a fit should take in, or none."""
    points = [point for each in obstacles for point in each.points]
    if not points:
        return ()
    west, south, east, north = box_round(points)
    return (west, south), (east, north)
