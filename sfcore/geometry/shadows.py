"""How much of something wide can be seen from a point."""

from collections.abc import Iterable
from typing import NamedTuple

from sfcore.geometry.segments import TOUCH, Frame, Segment, Span, clipped, gaps
from sfcore.model.place import Point, between


class Shadow(NamedTuple):
    """`hidden` is a share, from 0 to 1, and `by` the owner of what hides the most.

    `showing` is the middle of the widest part that can be seen.
    """

    hidden: float = 0.0
    by: str = ""
    showing: Point | None = None


def height_span(segment: Segment, heights: Point) -> Span | None:
    """The part of a line, running from one height to the other, that is level with the segment."""
    return clipped(heights[0], heights[1], segment.low, segment.high - TOUCH)


def bars(line: Frame, heights: Point, half: float, segment: Segment) -> bool:
    """Whether it cuts right across the line and `half` meters to each side, short of both ends."""
    (along, left), (far_along, far_left) = line.measure(segment.start), line.measure(segment.end)
    if not (left <= -half < half <= far_left or far_left <= -half < half <= left):
        return False
    level = height_span(segment, heights)
    slope = (far_along - along) / (far_left - left)
    middle, spread = along - left * slope, abs(slope) * half + TOUCH
    return level is not None and (
        level[0] * line.length < middle - spread and middle + spread < level[1] * line.length
    )


def shadow(line: Frame, heights: Point, half: float, segments: Iterable[Segment]) -> Shadow:
    """What is hidden from the line's start of a target at its end, `half` meters to each side.

    A target that stands close to a wall does not stick out through it, and one that stands on a
    segment is not hidden by that.
    """
    length, right, left = line.length, -half, half
    cast: list[tuple[Span, str]] = []
    for each in segments:
        one, other = line.measure(each.start), line.measure(each.end)
        abreast = clipped(one[0], other[0], length - TOUCH, length + TOUCH)
        if abreast and each.low <= heights[1] < each.high:
            low, high = sorted(between(one, other, share)[1] for share in abreast)
            if low <= TOUCH and high >= -TOUCH:
                continue
            right, left = (right, min(left, low)) if low > 0 else (max(right, high), left)
        if level := height_span(each, heights):
            nearest = max(level[0] * length, TOUCH)
            if span := clipped(one[0], other[0], nearest, level[1] * length):
                ends = (between(one, other, share) for share in span)
                low, high = sorted(aside * length / max(along, TOUCH) for along, aside in ends)
                cast.append(((low, high), each.owner))
    seen = gaps((span for span, _ in cast), (right, left))
    hidden = 1 - sum(high - low for low, high in seen) / (left - right)
    _, by = max(
        ((min(high, left) - max(low, right), k) for (low, high), k in cast), default=(0, "")
    )
    widest = max(seen, key=lambda span: span[1] - span[0], default=None)
    return Shadow(hidden, by, widest and line.point(length, sum(widest) / 2))
