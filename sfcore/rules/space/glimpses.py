"""The parts of an obstacle that have been seen."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby
from math import ceil, dist
from zlib import crc32

from sfcore.model.obstacles import Obstacle, sides_of
from sfcore.model.place import Point, between
from sfcore.model.seen import Glimpse
from sfcore.rulebook import Rulebook

# A part is up to a meter long, unless that would make more than this many on one side.
MOST_PARTS = 48


def _checksum(obstacle: Obstacle) -> int:
    return crc32(" ".join([f"{x:.2f},{y:.2f}" for x, y in obstacle.points]).encode())


@lru_cache(maxsize=8192)
def _sides(book: Rulebook, obstacle: Obstacle) -> tuple[int, list[tuple[Point, Point, int]]]:
    """Its checksum, and each side with its number of parts."""
    sides = sides_of(book, obstacle)
    return _checksum(obstacle), [(*s, max(1, min(ceil(dist(*s)), MOST_PARTS))) for s in sides]


def whole(book: Rulebook, obstacle: Obstacle) -> Glimpse:
    shape, sides = _sides(book, obstacle)
    return Glimpse(shape, tuple([(1 << parts) - 1 for _, _, parts in sides]), obstacle.open)


def fits(book: Rulebook, obstacle: Obstacle, glimpse: Glimpse) -> bool:
    shape, sides = _sides(book, obstacle)
    return glimpse.shape == shape and len(glimpse.parts) == len(sides)


def looked_at(
    book: Rulebook, obstacle: Obstacle, last: Glimpse | None, in_sight: Callable[[Point], bool]
) -> Glimpse | None:
    """Any part of a door or a window shows all of it, and whether it is open now."""
    shape, sides = _sides(book, obstacle)
    opening = book.obstacles[obstacle.kind].opening
    if opening and last == whole(book, obstacle):
        return last
    parts = list(last.parts) if last and not opening else [0] * len(sides)
    for side, (start, end, number) in enumerate(sides):
        for part in range(number) if parts[side].bit_count() < number else ():
            if not parts[side] >> part & 1 and in_sight(between(start, end, (part + 0.5) / number)):
                parts[side] |= 1 << part
    if not any(parts):
        return last
    return whole(book, obstacle) if opening else Glimpse(shape, tuple(parts))


def _lines(book: Rulebook, obstacle: Obstacle, glimpse: Glimpse) -> list[list[Point]]:
    lines: list[list[Point]] = []
    for (start, end, number), bits in zip(_sides(book, obstacle)[1], glimpse.parts, strict=True):
        first = 0
        for seen, run in groupby(bits >> part & 1 for part in range(number)):
            last = first + len(list(run))
            to = end if last == number else between(start, end, last / number)
            if seen and not first and lines and lines[-1][-1] == start:
                lines[-1].append(to)
            elif seen:
                lines.append([between(start, end, first / number), to])
            first = last
    return lines


def as_known(book: Rulebook, obstacle: Obstacle, glimpse: Glimpse) -> Iterator[Obstacle]:
    """Until all of it has been seen, it is only nameless stretches of wall, or a patch of brush."""
    if glimpse.parts == whole(book, obstacle).parts:
        yield obstacle._replace(open=glimpse.open)
        return
    kind, lines = book.obstacles[obstacle.kind], _lines(book, obstacle, glimpse)
    if kind.outline and not kind.blocks_sight:
        lines = [[point for each in lines for point in each]] if lines else []
    looks_like = "wall" if kind.outline and kind.blocks_sight else kind.id
    yield from (Obstacle("", looks_like, tuple(each)) for each in lines)
