"""Finding room among the pieces that are on the map already."""

from collections.abc import Iterable, Iterator
from heapq import heappush, heapreplace
from itertools import product
from math import dist

from sfcore.model.fight import Fight, Piece
from sfcore.model.place import Point, to_the_cm
from sfcore.rules.space.distance import carrier, position, side_key_of

# Between friends, with no range to go by. Nobody needs more room than this.
BESIDE = 10
# The cells about one, itself first.
_AROUND = tuple(product((0, -1, 1), repeat=2))


class Taken:
    """Where pieces stand, kept so that placing one more need not look at them all."""

    def __init__(self, fight: Fight) -> None:
        self._cells: dict[tuple[float, float], list[Point]] = {}
        # The place and heading of each side's most northern piece.
        self.north: dict[str, tuple[Point, int]] = {}
        # As far east as any piece, and level with the first.
        self.east: Point | None = None
        # The first of each side to be on the map.
        self.firsts: dict[str, Piece] = {}
        self.points: list[Point] = []
        self.add(fight, fight.pieces())

    def add(self, fight: Fight, pieces: Iterable[Piece]) -> None:
        for piece in pieces:
            if at := position(fight, piece):
                self._cells.setdefault((at[0] // BESIDE, at[1] // BESIDE), []).append(at)
                self.points.append(at)
                side, (x, y) = fight.side_of(piece.id), self.east or at
                if side not in self.north or at[1] > self.north[side][0][1]:
                    self.north[side] = at, carrier(fight, piece).heading
                self.east = max(x, at[0]), y
                own = carrier(fight, piece)
                self.firsts.setdefault(side_key_of(fight, own), own)

    def room(self, at: Point, to_beat: float) -> float:
        """The meters to the nearest piece, up to `BESIDE`, or to any that is within `to_beat`."""
        x, y = at
        column, row, least = x // BESIDE, y // BESIDE, float(BESIDE)
        # Its own cell, and then only those that could hold someone nearer.
        for east, north in _AROUND:
            if east and (x - column * BESIDE if east < 0 else (column + 1) * BESIDE - x) >= least:
                continue
            if north and (y - row * BESIDE if north < 0 else (row + 1) * BESIDE - y) >= least:
                continue
            for point in self._cells.get((column + east, row + north), ()):
                if (meters := dist(at, point)) < least:
                    if meters <= to_beat:
                        return meters
                    least = meters
        return least


class Spots:
    """Spots in order of liking, to choose from again and again as pieces are put down.

    The room at a spot only ever shrinks, so few need a second look.
    """

    def __init__(self, spots: Iterator[Point], wanted: float) -> None:
        self._untried, self._wanted = spots, wanted
        # A heap, by the most room that each can still have.
        self._tried: list[tuple[float, int, Point]] = []

    def clearest(self, taken: Taken) -> Point:
        """The first that has the room wanted, or else the one with the most."""
        tried, most = self._tried, -1.0
        for spot in self._untried:
            room = taken.room(spot, most)
            heappush(tried, (-room, len(tried), spot))
            if room >= self._wanted:
                return to_the_cm(spot)
            if room > most:
                most = room
        while True:
            had, place, spot = tried[0]
            if (room := taken.room(spot, -1)) == -had:
                return to_the_cm(spot)
            heapreplace(tried, (-room, place, spot))
