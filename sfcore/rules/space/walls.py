"""The obstacles as the rules meet them: segments, with the doors and windows let in.

No obstacle is ever cut. A door takes the place of the wall under it only here, so erasing or
moving the door makes the wall whole again.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from sfcore.geometry.index import Index
from sfcore.geometry.openings import let_in
from sfcore.geometry.outlines import Outline
from sfcore.geometry.segments import Segment
from sfcore.model.fight import Fight
from sfcore.model.obstacles import Obstacle, height_of, sides_of
from sfcore.model.place import Point
from sfcore.rulebook import Rulebook
from sfcore.rulebook.obstacle_rows import ObstacleKind

# A door that is drawn this many meters off a wall is still in it.
SLACK = 0.3
_KEPT = 4
STATES_KEPT = 16
# An obstacle's id, kind, points and height: all that the index depends on.
_Shape = tuple[str, str, tuple[Point, ...], float | None]


@dataclass(eq=False)
class Walls:
    """Each segment's `owner` is an obstacle's id. The sets are of ids, and hold no open door.

    The `index` stays the very same object while only doors open and shut.
    """

    index: Index
    roofs: tuple[Outline, ...]
    thickets: tuple[Outline, ...]
    block_sight: frozenset[str]
    stop_people: frozenset[str]
    stop_vehicles: frozenset[str]
    # Those that sight passes and that give cover: low walls, windows and brush.
    screens: frozenset[str]
    # Open or shut.
    doors: frozenset[str]


@lru_cache(maxsize=_KEPT)
def _laid_out(
    book: Rulebook, shapes: tuple[_Shape, ...]
) -> tuple[Index, tuple[Outline, ...], tuple[Outline, ...]]:
    solid: list[Segment] = []
    openings: list[Segment] = []
    others: list[Segment] = []
    roofs: list[Outline] = []
    thickets: list[Outline] = []
    for each in (Obstacle(*shape) for shape in shapes):
        kind, high = book.obstacles[each.kind], height_of(book, each)
        is_solid = kind.blocks_sight or kind.stops_people or kind.stops_vehicles
        sides = openings if kind.opening else solid if is_solid else others
        sides += (Segment(start, end, 0.0, high, each.id) for start, end in sides_of(book, each))
        if kind.outline:
            (roofs if kind.blocks_sight else thickets).append(Outline(each.points, high, each.id))
    walls = let_in(solid, Index(openings), SLACK) if openings else solid
    return Index(dict.fromkeys(chain(walls, openings, others))), tuple(roofs), tuple(thickets)


@lru_cache(maxsize=STATES_KEPT)
def _walls(book: Rulebook, standing: tuple[Obstacle, ...]) -> Walls:
    """The same object for the same doors open, which a forecast comes to again and again."""
    obstacles = {each.id: each for each in standing}

    def those(counts: Callable[[ObstacleKind], bool]) -> frozenset[str]:
        kinds = {kind.id for kind in book.obstacles.values() if counts(kind)}
        return frozenset(k for k, each in obstacles.items() if each.kind in kinds and not each.open)

    return Walls(
        *_laid_out(book, tuple(each[:4] for each in obstacles.values())),
        those(lambda kind: kind.blocks_sight),
        those(lambda kind: kind.stops_people),
        those(lambda kind: kind.stops_vehicles),
        those(lambda kind: kind.gives_cover and not kind.blocks_sight),
        frozenset(k for k, each in obstacles.items() if each.kind == "door"),
    )


# A fight's obstacles are replaced and never changed, so the same object has the same walls.
_lately: list[tuple[Mapping[str, Obstacle], Rulebook, Walls]] = []


def walls_of(fight: Fight) -> Walls:
    for obstacles, book, walls in _lately:
        if obstacles is fight.obstacles and book is fight.rulebook:
            return walls
    walls = _walls(fight.rulebook, tuple(fight.obstacles.values()))
    _lately[:] = [(fight.obstacles, fight.rulebook, walls), *_lately[: _KEPT - 1]]
    return walls
