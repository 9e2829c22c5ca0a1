"""Letting openings into the walls that they lie along."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from sfcore.geometry.index import Index
from sfcore.geometry.segments import TOUCH, Frame, Segment, Span, clipped
from sfcore.model.place import between


def lies_along(wall: Segment, opening: Segment, slack: float) -> Span | None:
    """The part of the wall that runs beside the opening, no farther from it than the slack."""
    line = Frame(opening.start, opening.end)
    first, last = line.measure(wall.start), line.measure(wall.end)
    span = clipped(first[0], last[0], 0, line.length)
    if span is None:
        return None
    (along, left), (far_along, far_left) = (between(first, last, share) for share in span)
    beside = abs(far_along - along) > abs(far_left - left) + TOUCH
    return span if beside and max(abs(left), abs(far_left)) <= slack else None


def let_in(walls: Iterable[Segment], openings: Index, slack: float) -> Iterator[Segment]:
    """The walls, with each stretch that an opening lies along handed over to that opening.

    The stretch stays exactly where it was, so an opening that is a little off leaves no slit.
    What is above the opening is still wall.
    """
    for wall in walls:
        near = openings.near(wall.start, wall.end, slack)
        spans = [(span, each) for each in near if (span := lies_along(wall, each, slack))]
        if not spans:
            yield wall
            continue
        cuts = sorted({0.0, 1.0, *(share for span, _ in spans for share in span)})
        points = [wall.start, *(between(wall.start, wall.end, n) for n in cuts[1:-1]), wall.end]
        for (first, last), (start, end) in zip(pairwise(cuts), pairwise(points), strict=True):
            here = [each for span, each in spans if span[0] <= first and last <= span[1]]
            yield from (each._replace(start=start, end=end) for each in here)
            lintel = max((each.high for each in here), default=wall.low)
            if lintel < wall.high:
                yield wall._replace(start=start, end=end, low=lintel)
