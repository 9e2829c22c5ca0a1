"""The ground and the obstacles that the party has seen, and how a fight stores them."""

import binascii
import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import NamedTuple

from sfcore.errors import BadInputError
from sfcore.geometry import cells
from sfcore.geometry.cells import Grid, Rows
from sfcore.model.fight import Fight
from sfcore.model.place import Point
from sfcore.model.seen import Glimpse, Seen
from sfcore.rules.space.glimpses import fits, whole
from sfcore.rules.space.grid import middle_of

MOST_PASSED = 48
_ROW_BYTES = cells.SIDE // 8
_BYTES = _ROW_BYTES * cells.SIDE


class Chart(NamedTuple):
    grid: Grid
    ground: Rows
    glimpses: Mapping[str, Glimpse]


def _packed(rows: Rows) -> str:
    data = b"".join([row.to_bytes(_ROW_BYTES) for row in rows])
    return b64encode(zlib.compress(data)).decode("ascii")


def _unpacked(text: str) -> Rows:
    if not text:
        return cells.NOTHING
    try:
        data = zlib.decompressobj().decompress(b64decode(text.encode(), validate=True), _BYTES + 1)
    except (binascii.Error, zlib.error):
        data = b""
    if len(data) != _BYTES:
        raise BadInputError("the ground that the party has seen is damaged")
    return tuple([int.from_bytes(data[n : n + _ROW_BYTES]) for n in range(0, _BYTES, _ROW_BYTES)])


def square_middle(fight: Fight, square: str) -> Point:
    x, y = square.split(",")
    return middle_of(fight, (int(x), int(y)))


def _grid(fight: Fight) -> Grid:
    """It covers all that there is to hide. A fight knows of a picture only by its placing."""
    points = [point for each in fight.obstacles.values() for point in each.points]
    points += [square_middle(fight, square) for square in fight.ground]
    if (
        fight.picture_shown
        or fight.picture_width != Fight(fight.rulebook).picture_width
        or not points
    ):
        x, y, half = fight.picture_east, fight.picture_north, fight.picture_width / 2
        points += [(x - half, y - half), (x + half, y + half)]
    return cells.grid_over(points)


def check_seen(seen: Seen) -> None:
    _unpacked(seen.cells)
    if not seen.grid[0] >= cells.SMALLEST or len(seen.passed) > MOST_PASSED:
        raise BadInputError("what the party has seen is damaged")


def stored_chart(fight: Fight) -> Chart:
    """Fitted to the map as it is now, which the referee may have changed."""
    book, obstacles, grid = fight.rulebook, fight.obstacles, _grid(fight)
    ground = Grid(*fight.seen.grid).moved_to(grid, _unpacked(fight.seen.cells))
    kept = fight.glimpses.items()
    glimpses = {k: each for k, each in kept if k in obstacles and fits(book, obstacles[k], each)}
    is_another_map = fight.glimpses and not glimpses
    return Chart(grid, cells.NOTHING if is_another_map else ground, glimpses)


def whole_chart(fight: Fight) -> Chart:
    glimpses = {key: whole(fight.rulebook, each) for key, each in fight.obstacles.items()}
    return Chart(_grid(fight), cells.EVERYTHING, glimpses)


def remembering(fight: Fight, chart: Chart) -> Fight:
    seen = fight.seen._replace(grid=(*chart.grid,), cells=_packed(chart.ground), passed=())
    return fight._replace(seen=seen, glimpses=chart.glimpses)
