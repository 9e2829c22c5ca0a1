"""Who is where along the line of a fight with no map, gathered into a few marks for each side."""

from itertools import pairwise
from typing import NamedTuple

from sfcore.model.fight import Fight, Piece
from sfcore.model.vehicle import is_a_stopped_vehicle
from sfcore.rules.space.chases import chases
from sfcore.rules.space.distance import (
    BY_PARTY,
    BY_PIECE,
    BY_SIDE,
    NO_SIDE,
    along,
    names_of,
    position,
    range_between,
    side_key_of,
    way_of,
)
from sfcore.rules.space.line import on_the_line
from sfcore.rules.vehicles.coasting import progress_ahead


class Mark(NamedTuple):
    """Some of one side who stand together, or nearly. `at` are their places, left to right.

    `ranges` are the least and the most from any of them to their nearest enemy. `foe` is the
    nearest to them all, and lies the way that they are `facing`: 1 is right. In a chase they are
    `closing` on that foe by so many meters a turn, from the least to the most.
    """

    pieces: tuple[Piece, ...]
    at: tuple[int, ...]
    foe: Piece
    facing: int
    ranges: tuple[int, int]
    closing: tuple[int, int] | None

    @property
    def has_stopped(self) -> bool:
        return all(map(is_a_stopped_vehicle, self.pieces))


class _Standing(NamedTuple):
    piece: Piece
    at: int
    # Its meters a turn to the right, if it is in a chase.
    pace: int | None


def _places(fight: Fight, pieces: list[Piece]) -> dict[str, int]:
    """By the sides' ranges from the first who has any, and failing those by any range at all."""
    tied = {name for gap in fight.gaps.values() for name in gap.between}
    found = [each for each in pieces if not tied.isdisjoint(names_of(fight, each))][:1]
    places, left = {each.id: 0 for each in found}, pieces
    for anchor in found:
        for since in (BY_SIDE, BY_PIECE):
            left = [each for each in left if each.id not in places]
            for piece in left:
                if line := along(fight, anchor, piece, since):
                    places[piece.id] = places[anchor.id] + line.meters
                    found.append(piece)
    return places


def _standing(fight: Fight) -> list[_Standing]:
    """A chase runs to the right. Otherwise the side that is listed first is on the left."""
    pieces = [p for p in on_the_line(fight) if p.is_up and side_key_of(fight, p) != NO_SIDE]
    if all(position(fight, each) for each in pieces):
        return []
    places = _places(fight, pieces)
    ways = {name: way_of(fight, gap) for gap in chases(fight) for name in gap.between}
    progress = progress_ahead(fight)[0] if ways else {}
    pieces = [each for each in pieces if each.id in places]
    sides = {side_key_of(fight, each): places[each.id] for each in pieces}
    first, second, *_ = [*sides.values(), 0, 0]
    right = next(iter(ways.values()), 1 if first <= second else -1)
    standing = []
    for piece in pieces:
        name = names_of(fight, piece)[BY_PARTY]
        pace = right * ways[name] * progress.get(name, 0) if name in ways else None
        standing.append(_Standing(piece, right * places[piece.id], pace))
    return standing


def _gathered(own: list[_Standing], most: int) -> list[list[_Standing]]:
    """Parted at the widest spaces between them."""
    own = sorted(own, key=lambda each: each.at)
    spaces = sorted((a.at - b.at, n) for n, (a, b) in enumerate(pairwise(own), 1) if a.at != b.at)
    cuts = sorted(n for _, n in spaces[: most - 1])
    return [own[start:end] for start, end in pairwise([0, *cuts, len(own)])]


def _mark(fight: Fight, own: list[_Standing], foes: list[_Standing]) -> Mark | None:
    pairs = [(each, min(foes, key=lambda foe: abs(foe.at - each.at))) for each in own]
    known = (range_between(fight, each.piece, foe.piece) for each, foe in pairs)
    ranges = [meters for meters in known if meters is not None]
    if not ranges:
        return None
    closing = [
        (each.pace - foe.pace) * (1 if foe.at >= each.at else -1)
        for each, foe in pairs
        if each.pace is not None and foe.pace is not None
    ]
    front, foe = min(pairs, key=lambda pair: abs(pair[1].at - pair[0].at))
    return Mark(
        tuple(each.piece for each in own),
        tuple(dict.fromkeys(each.at for each in own)),
        foe.piece,
        1 if foe.at >= front.at else -1,
        (min(ranges), max(ranges)),
        (min(closing), max(closing)) if closing else None,
    )


def lanes(fight: Fight, most: int) -> dict[str, list[Mark]]:
    """At `most` so many marks for each side that has a range, from left to right."""
    sides: dict[str, list[_Standing]] = {}
    for each in _standing(fight) if fight.gaps else ():
        sides.setdefault(side_key_of(fight, each.piece), []).append(each)
    found = {}
    for side, own in sides.items():
        foes = [each for name, theirs in sides.items() if name != side for each in theirs]
        # One enemy stands for all at that place.
        foes = [*{each.at: each for each in reversed(foes)}.values()]
        marks = (_mark(fight, each, foes) for each in _gathered(own, most) if foes)
        if lane := [each for each in marks if each]:
            found[side] = lane
    return found
