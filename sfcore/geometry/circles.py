"""A circle, as far as walls let it spread from its middle."""

from collections.abc import Iterable
from math import atan2, cos, dist, pi, sin, tau

from sfcore.geometry.segments import TOUCH, Frame, Segment, crossing
from sfcore.model.place import Point, off_edge, to_the_cm

_SIDES = 48
# A ray goes this many radians to each side of a segment's end, so that its shadow has a sharp edge.
_PAST = 1e-4


def walled_in(middle: Point, radius: float, segments: Iterable[Segment]) -> tuple[Point, ...]:
    """Its outline, or nothing if no segment reaches it. One through the middle does not count."""
    near = [s for s in segments if TOUCH < off_edge(s[:2], middle) < radius]
    if not near:
        return ()
    ends = {end for each in near for end in each[:2] if dist(middle, end) < radius}
    ways = [tau * n / _SIDES - pi for n in range(_SIDES)]
    ways += [atan2(y - middle[1], x - middle[0]) + n for x, y in ends for n in (-_PAST, _PAST)]
    outline = []
    for way in sorted(ways):
        ray = Frame(middle, (middle[0] + radius * cos(way), middle[1] + radius * sin(way)))
        shares = (share for each in near if (share := crossing(ray, each)) is not None)
        outline.append(to_the_cm(ray.point(radius * min(shares, default=1), 0)))
    return tuple(outline)
