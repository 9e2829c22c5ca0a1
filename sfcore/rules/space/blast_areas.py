"""Blasts and smoke on the map: how far they reach, and who is there."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import dist, hypot

from sfcore.dice import Dice
from sfcore.geometry.circles import walled_in
from sfcore.model.actions import Blast
from sfcore.model.fight import Fight, Hazard, Piece
from sfcore.model.place import Burst, Point, Spreads, between, nearest_share
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.rulebook import Rulebook
from sfcore.rules.space.distance import carrier, height, position
from sfcore.rules.space.sight import Spot, eye_height, in_the_way, spot_of
from sfcore.rules.space.walls import Walls, walls_of

# TD-19 does its full damage this near, and may stun at this many times its radius.
_IN_CONTACT = 1
_SHOCK_WAVE = 2
_SHORT_OF_A_WALL = 0.1
# Among walls, smoke is looked for at so many steps across its cloud.
_STEPS_THROUGH_SMOKE = 20
# The questions of who is in a blast, from its middle outward.
RINGS = ("in-blast", "near-blast", "far-from-blast")
# A place on the map, and a height above it.
InAir = tuple[float, float, float]


def blast_radius(book: Rulebook, load: str, grams: int | None) -> int:
    if book.grenades[load].charge:
        return max(1, (grams or 0) // book.figure("charge-per-meter"))
    return book.figure("blast-radius")


def smoke_radius(fight: Fight, cloud: Hazard) -> int:
    book = fight.rulebook
    grown = book.figure("smoke-growth") * (fight.turn - cloud.since + 1)
    return min(grown, book.figure("smoke-radius"))


def point_in_air(fight: Fight, piece: Piece) -> InAir | None:
    at = position(fight, piece)
    return at and (*at, height(fight, piece))


def _meters_from(fight: Fight, at: Point, piece: Piece) -> float | None:
    """A squad fills its square, so what counts is the nearest part of that."""
    there = point_in_air(fight, piece)
    if there is None:
        return None
    if isinstance(piece, Squad):
        half = fight.rulebook.figure("square") / 2
        return round(hypot(*(max(0, abs(there[n] - at[n]) - half) for n in (0, 1))), 2)
    return round(dist(there, (*at, 0)), 2)


def _sheltered(fight: Fight, at: Point, piece: Piece) -> bool:
    there = spot_of(fight, piece) if fight.obstacles else None
    return there is not None and bool(in_the_way(fight, Spot(at), there))


def short_of(start: Point, wall: Point) -> Point:
    """Just this side of a point on a wall, so that it is plain which side that is."""
    return between(wall, start, _SHORT_OF_A_WALL / max(dist(start, wall), _SHORT_OF_A_WALL))


def rolled(fight: Fight, start: Point, end: Point, passing: frozenset[str]) -> tuple[Point, str]:
    """Where something that bounces along the ground comes to rest, and what stopped it short."""
    walls = walls_of(fight) if fight.obstacles else None
    met = walls and walls.index.first_crossing(start, end, walls.stop_vehicles - passing)
    return (short_of(start, met.at), met.segment.owner) if met else (end, "")


def on_their_side(fight: Fight, blast: Blast) -> Blast:
    """What is thrown at a wall, or set on one, lies on the side that it came from."""
    who = fight.find(blast.by) if fight.obstacles else None
    start, at = who and position(fight, who), blast.at
    if not start or not at or not walls_of(fight).index.crossings(at, at):
        return blast
    return blast._replace(at=short_of(start, at))


def can_be_caught(piece: Piece) -> bool:
    return piece.is_up if isinstance(piece, Squad) else piece.gone != "fled"


def picked_up(fight: Fight, blast: Blast) -> Blast:
    """The blast with everyone whom the map shows it reaching, the nearest first."""
    if blast.at is None or blast.load not in fight.rulebook.grenades:
        return blast
    radius = blast_radius(fight.rulebook, blast.load, blast.grams)
    meters = {
        piece.id: away
        for piece in fight.pieces()
        # Those aboard are caught with their vehicle.
        if can_be_caught(piece)
        and not piece.aboard
        and (away := _meters_from(fight, blast.at, piece)) is not None
        and away <= radius * _SHOCK_WAVE
        and not _sheltered(fight, blast.at, piece)
    }

    def within(named: tuple[str, ...], low: float, high: float) -> tuple[str, ...]:
        found = sorted((k for k in meters if low < meters[k] <= high), key=meters.__getitem__)
        return tuple(dict.fromkeys((*named, *found)))

    if not fight.rulebook.grenades[blast.load].charge:
        return blast._replace(targets=within(blast.targets, -1, radius))
    return blast._replace(
        targets=within(blast.targets, -1, _IN_CONTACT),
        near=within(blast.near, _IN_CONTACT, radius),
        far=within(blast.far, radius, radius * _SHOCK_WAVE),
    )


def on_stage(fight: Fight, blast: Blast) -> list[str]:
    """All whom it names but the squads, which have no place on a stage."""
    return [each for each in (*blast.targets, *blast.near, *blast.far) if each not in fight.squads]


def as_the_referee_says(
    dice: Dice, fight: Fight, blast: Blast, aloft: InAir | None = None
) -> Blast:
    """Ask who is in a blast, of those whom the map cannot tell. Those it names are the default.

    Of one that goes off `aloft`, the map rules out all who are not flying close by.
    """
    book = fight.rulebook
    charge = book.grenades[blast.load].charge
    farthest = blast_radius(book, blast.load, blast.grams) * (_SHOCK_WAVE if charge else 1)

    def listed(piece: Piece) -> bool:
        """A vehicle stands for all aboard, but a glider is nothing beside its wearer."""
        ride = carrier(fight, piece)
        glides = isinstance(ride, Vehicle) and fight.type_of(ride).kind == "glider"
        there = point_in_air(fight, piece)
        told = there and (blast.at or (aloft and dist(aloft, there) > farthest))
        return can_be_caught(piece) and not told and bool(piece.aboard) == glides

    named = blast.targets, blast.near, blast.far
    everyone = (
        *blast.targets,
        *blast.near,
        *blast.far,
        *(p.id for p in fight.pieces() if listed(p)),
    )
    rings: list[tuple[str, ...]] = [(), (), ()]
    for ring, ask in enumerate(RINGS if charge else RINGS[:1]):
        placed = {each for inner in rings for each in inner}
        options = tuple(k for k in dict.fromkeys((*named[ring], *everyone)) if k not in placed)
        if options:
            default = tuple(each for each in named[ring] if each not in placed)
            rings[ring] = dice.choose(ask, blast.by, options, default)
    return blast._replace(targets=rings[0], near=rings[1], far=rings[2])


def bursts_now(fight: Fight) -> tuple[Burst, ...]:
    """This turn's, and the last one's, since a fuse runs out as a turn ends."""
    return tuple(each for each in fight.bursts if each.turn >= fight.turn - 1)


def with_burst(fight: Fight, at: Point, radius: int, aimed: Point | None = None) -> Fight:
    return fight._replace(bursts=(*bursts_now(fight), Burst(fight.turn, at, radius, aimed)))


def clouds(fight: Fight) -> Iterator[tuple[Point, int]]:
    """The middle and the radius of each cloud of smoke that has a place."""
    for each in fight.hazards.values():
        if each.kind == "smoke" and each.at:
            yield each.at, smoke_radius(fight, each)


def spreads(fight: Fight, circles: Iterable[tuple[Point, int]]) -> Spreads:
    """The outline of each of these blasts or clouds that a wall cuts short."""
    if not fight.obstacles:
        return {}
    walls, tall = walls_of(fight), eye_height(fight)
    return {each: outline for each in circles if (outline := _spread(walls, tall, *each))}


def circles_of(
    smoke: Iterable[tuple[Point, int]], bursts: Iterable[Burst]
) -> list[tuple[Point, int]]:
    return [*smoke, *((each.at, each.radius) for each in bursts)]


@lru_cache(maxsize=32)
def _spread(walls: Walls, tall: float, at: Point, radius: int) -> tuple[Point, ...]:
    near = (each for each in walls.index.near(at, at, radius) if each.owner in walls.block_sight)
    return walled_in(at, radius, (each for each in near if each.low <= tall < each.high))


def behind_smoke(fight: Fight, shooter: Piece, target: str) -> bool:
    """Whether the line of fire ends in a cloud or passes through one. A cloud is a dome."""
    if not fight.hazards:
        return False
    start, end = point_in_air(fight, shooter), point_in_air(fight, fight.piece(target))
    if not start or not end:
        return False
    for middle, radius in clouds(fight):
        nearest = nearest_share(start[:2], end[:2], middle)
        shares = [nearest, 1]
        if fight.obstacles and start != end:
            step = 2 * radius / dist(start, end) / _STEPS_THROUGH_SMOKE
            steps = range(-_STEPS_THROUGH_SMOKE // 2, _STEPS_THROUGH_SMOKE // 2 + 1)
            shares += [share for n in steps if 0 <= (share := nearest + n * step) <= 1]
        for share in shares:
            x, y, up = (a + (b - a) * share for a, b in zip(start, end, strict=True))
            within = dist((x, y, up), (*middle, 0)) <= radius
            if within and not in_the_way(fight, Spot(middle), Spot((x, y), up)):
                return True
    return False
