"""Laying a fight out on the map, from the ranges that it remembers."""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import chain
from math import acos, cos, degrees, dist, radians, sin, sqrt
from typing import NamedTuple

from sfcore.dice import Dice
from sfcore.model.actions import LayOut
from sfcore.model.fight import Fight, Gap, Piece
from sfcore.model.place import Point, ahead, bearing, off_heading
from sfcore.model.vehicle import Vehicle
from sfcore.rules.core.plan import Plan
from sfcore.rules.space.distance import (
    along,
    height,
    member,
    party,
    position,
    side_key_of,
)
from sfcore.rules.space.elbow_room import BESIDE, Spots, Taken
from sfcore.rules.space.footing import beside, on_the_same_ground, out_of_solids
from sfcore.rules.space.line import measured
from sfcore.rules.space.placing import put_down, unplaced

_EAST = 90
# Between sides, with no range to go by.
_ACROSS = 40
# Between friends on foot who share a range, so that it holds for all of them as nearly as it can.
_ELBOW = 3
# A piece stands this much short of its range, because a range is rounded up.
_HAIR = 0.02


def _off_east(way: float) -> float:
    return abs(off_heading(_EAST, way))


# Bearings to try among walls, the nearest to east first.
_BEARINGS: list[float] = sorted(range(-90, 270, 3), key=_off_east)
# For each party, the others to which it has a range.
_Ranges = dict[str, list[tuple[str, Gap]]]
# By their middle, bearing, radius and the room that is wanted.
_Arcs = dict[tuple[Point, float, float, float], Spots]


class _Anchor(NamedTuple):
    """A placed piece, and how far from it along the ground the newcomer should be."""

    piece: Piece
    at: Point
    meters: float
    gap: Gap | None


def _on_the_ground(meters: int, rise: int) -> float:
    """Unlike `distance.along_ground`, it is not rounded."""
    return sqrt(max(0, meters**2 - rise**2))


def _anchors(fight: Fight, newcomer: Piece, ranges: _Ranges) -> Iterator[_Anchor]:
    for name, gap in ranges.get(party(fight, newcomer), ()):
        other = member(fight, name)
        if other and (at := position(fight, other)):
            rise = height(fight, newcomer) - height(fight, other)
            ground = abs(gap.meters) if gap.chaser else _on_the_ground(gap.meters, rise)
            meters = max(0, ground - _HAIR)
            yield _Anchor(other, at, meters, gap)


def _by_ranges(
    fight: Fight, newcomer: Piece, anchors: list[_Anchor], taken: Taken
) -> tuple[Point, int]:
    chase = next((each for each in anchors if each.gap and each.gap.chaser), None)
    if chase and chase.gap:
        line = chase.piece.heading - _astray(chase.piece)
        behind = (chase.gap.chaser == party(fight, newcomer)) == (chase.gap.meters >= 0)
        ways = _fanned(line + 180 if behind else line, chase.meters)
        return _round(fight, chase, ways).clearest(taken), (line + _astray(newcomer)) % 360
    first, *others = anchors
    fits = _best_fits(first, others)
    # Walls may rule out all that fit the other ranges.
    bearings = [*fits, *_BEARINGS] if fight.obstacles else fits or _fanned(_EAST, first.meters)
    spot = _round(fight, first, bearings).clearest(taken)
    return spot, round(bearing(spot, first.at))


def _by_the_line(
    fight: Fight, newcomer: Piece, taken: Taken, arcs: _Arcs
) -> tuple[Point, int] | None:
    """At its range from the first of another side to be placed, and beside its own side's first."""
    side, firsts = side_key_of(fight, newcomer), taken.firsts
    for theirs, foe in firsts.items():
        at = position(fight, foe)
        if at and theirs != side and (line := along(fight, foe, newcomer)):
            rise = 0 if line.on_ground else height(fight, newcomer) - height(fight, foe)
            meters = max(0, _on_the_ground(line.meters, rise) - _HAIR)
            friend = side in firsts and position(fight, firsts[side])
            way = bearing(at, friend) if friend else foe.heading
            room = BESIDE if newcomer.group or isinstance(newcomer, Vehicle) else _ELBOW
            anchor = _Anchor(foe, at, meters, None)
            # A side stands along one arc, so each takes up the search where the last left off.
            if (arc := (at, way, meters, room)) not in arcs:
                arcs[arc] = _round(fight, anchor, _fanned(way, meters, room), room)
            spot = arcs[arc].clearest(taken)
            return spot, round(bearing(spot, at))
    return None


def _astray(piece: Piece) -> int:
    return piece.craft.astray if isinstance(piece, Vehicle) else 0


def _fanned(way: float, meters: float, room: float = BESIDE) -> Iterator[float]:
    """This bearing, then those to each side of it that put one piece beside the last."""
    step = min(degrees(1.1 * room / max(meters, 1)), 15)
    yield way
    for n in range(1, int(180 / step) + 1):
        yield from (way + n * step, way - n * step)


def _round(fight: Fight, first: _Anchor, ways: Iterable[float], room: float = BESIDE) -> Spots:
    """The spots on these bearings from the anchor."""
    (x, y), meters = first.at, first.meters
    spots = ((x + meters * sin(way), y + meters * cos(way)) for way in map(radians, ways))
    return Spots(on_the_same_ground(fight, first.at, spots), min(room, first.meters / 2))


def _best_fits(first: _Anchor, others: list[_Anchor]) -> list[float]:
    """The bearings from the first anchor that suit the other ranges best, to half a meter."""
    ways = []
    for each in others:
        if (apart := dist(first.at, each.at)) and first.meters:
            # Where the two circles cross, or else come nearest.
            cosine = (first.meters**2 + apart**2 - each.meters**2) / (2 * first.meters * apart)
            off = degrees(acos(max(-1, min(cosine, 1))))
            ways += [bearing(first.at, each.at) + turn for turn in (-off, off)]
    spots = {way: ahead(first.at, way, first.meters) for way in ways}
    errors = {
        way: sum([abs(dist(spot, each.at) - each.meters) for each in others])
        for way, spot in spots.items()
    }
    enough = min(errors.values(), default=0) + 0.5
    return sorted((way for way in errors if errors[way] <= enough), key=_off_east)


def _by_side(fight: Fight, newcomer: Piece, taken: Taken) -> tuple[Point, int]:
    if taken.east is None:
        return out_of_solids(fight, (0.0, 0.0)), _EAST
    if friend := taken.north.get(fight.side_of(newcomer.id)):
        (x, y), heading = friend
        return beside(fight, (x, y), (x, y + BESIDE), taken.points), heading
    moving = isinstance(newcomer, Vehicle) and newcomer.craft.speed
    first, wanted = taken.points[0], (taken.east[0] + _ACROSS, taken.east[1])
    others = (ahead(first, way, dist(first, wanted)) for way in _BEARINGS)
    spots = on_the_same_ground(fight, first, chain([wanted], others))
    return next(spots), _EAST if moving else _EAST + 180


def _in_order(names: list[str], placed: set[str], ranges: _Ranges) -> Iterator[str]:
    """As they are listed, but those with a range to someone on the map go first."""
    places = {name: place for place, name in enumerate(names)}
    queue = sorted(
        (placed.isdisjoint(other for other, _ in ranges.get(name, ())), place)
        for name, place in places.items()
    )
    while places:
        name = names[heappop(queue)[1]]
        if places.pop(name, None) is not None:
            yield name
            for other, _ in ranges.get(name, ()):
                if other in places:
                    heappush(queue, (False, places[other]))


def _joining_melees(before: Fight, fight: Fight) -> Fight:
    """A member who has a range of their own, from a melee, leaves the group's line to keep it."""
    settled = {each.id for each in before.pieces() if position(before, each)}
    for gap in before.gaps.values():
        ends = [piece for each in gap.between if (piece := fight.find(each))]
        mover = next((each for each in ends if each.group and each.id not in settled), None)
        foe = next((each for each in ends if each is not mover), None)
        if mover and foe and (at := position(fight, foe)) and (was := position(fight, mover)):
            anchor = _Anchor(foe, at, max(0, gap.meters - _HAIR), gap)
            ways = _fanned(bearing(at, was), anchor.meters)
            spot = _round(fight, anchor, ways).clearest(Taken(fight))
            fight = put_down(fight, [mover], spot, round(bearing(spot, at)))
            settled |= {mover.id, foe.id}
    return fight


def plan_lay_out(fight: Fight, _action: LayOut) -> Plan:
    def run(dice: Dice) -> Fight:
        parties: dict[str, list[Piece]] = {}
        for piece in unplaced(fight):
            parties.setdefault(party(fight, piece), []).append(piece)
        after, ranges = fight, _Ranges()
        for gap in fight.gaps.values():
            for one, other in (gap.between, gap.between[::-1]):
                ranges.setdefault(one, []).append((other, gap))
        placed = {party(fight, each) for each in fight.pieces() if position(fight, each)}
        taken, arcs = Taken(fight), _Arcs()
        if parties:
            dice.tell("laid-out", "")
        # One of each side that has a range goes first, for the rest to stand by.
        sides = {side_key_of(fight, each[0]): name for name, each in reversed(parties.items())}
        leaders = {name for side, name in sides.items() if side in ranges}
        for name in _in_order(sorted(parties, key=lambda n: n not in leaders), placed, ranges):
            pieces = parties[name]
            first = pieces[0]
            if anchors := list(_anchors(after, first, ranges)):
                spot = _by_ranges(after, first, anchors, taken)
            else:
                spot = _by_the_line(after, first, taken, arcs) or _by_side(after, first, taken)
            after = put_down(after, pieces, *spot)
            taken.add(after, (after.piece(each.id) for each in pieces))
        return measured(_joining_melees(fight, after))

    return Plan(run)
