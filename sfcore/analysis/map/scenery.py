"""What lies on the referee's map, apart from the pieces."""

from typing import NamedTuple

from sfcore.model.fight import Fight, Hazard
from sfcore.model.place import Burst, Point, Spreads, Stretch
from sfcore.rules.space.blast_areas import blast_radius, bursts_now, circles_of, clouds, spreads
from sfcore.rules.space.grid import square_size
from sfcore.rules.space.trails import trail


class Fuse(NamedTuple):
    hazard: Hazard
    at: Point
    radius: int


class Scenery(NamedTuple):
    """`square` is 0 with no grid. Each cloud of `smoke` is its middle and its radius."""

    square: int
    smoke: list[tuple[Point, int]]
    bursts: tuple[Burst, ...]
    fuses: list[Fuse]
    trails: dict[str, tuple[Stretch, ...]]
    spreads: Spreads


def scenery(fight: Fight) -> Scenery:
    fuses = [
        Fuse(each, each.at, blast_radius(fight.rulebook, each.load, each.grams))
        for each in fight.hazards.values()
        if each.kind == "fuse" and each.at
    ]
    trails = {ident: trail(fight, ident) for ident in fight.trails}
    smoke, bursts = list(clouds(fight)), bursts_now(fight)
    circles = [*circles_of(smoke, bursts), *((each.at, each.radius) for each in fuses)]
    return Scenery(square_size(fight), smoke, bursts, fuses, trails, spreads(fight, circles))
