"""Laying a fight out on the map, from the ranges that it remembers."""

from collections.abc import Iterator
from math import dist, sqrt
from typing import NamedTuple

from sfcore.dice import Dice
from sfcore.model.actions import LayOut
from sfcore.model.fight import Fight, Gap, Piece
from sfcore.model.place import Point, ahead, bearing
from sfcore.model.vehicle import Vehicle
from sfcore.rules.placing import heading_of, measured, put_down, unplaced
from sfcore.rules.plan import Plan
from sfcore.rules.ranging import gap_now, height, member, party, position

_EAST = 90
# With no range to go by: between friends, and between sides.
_BESIDE = 10
_ACROSS = 40
# Bearings to try, the nearest to east first.
_BEARINGS = sorted(range(-90, 270), key=lambda each: abs(each - _EAST))


class _Anchor(NamedTuple):
    """A placed piece, and how far from it along the ground the newcomer should be."""

    piece: Piece
    at: Point
    meters: float
    gap: Gap


def _anchors(fight: Fight, newcomer: Piece) -> Iterator[_Anchor]:
    name = party(fight, newcomer)
    for gap in fight.gaps.values():
        other = member(fight, gap.between[gap.between[0] == name]) if name in gap.between else None
        if other and (at := position(fight, other)):
            rise = height(fight, newcomer) - height(fight, other)
            # A hair short, because a range is rounded up.
            meters = max(0, sqrt(max(0, gap_now(fight, gap) ** 2 - rise**2)) - 0.02)
            yield _Anchor(other, at, meters, gap)


def _by_ranges(fight: Fight, newcomer: Piece, anchors: list[_Anchor]) -> tuple[Point, int]:
    if chase := next((each for each in anchors if each.gap.chaser), None):
        heading = heading_of(chase.piece)
        behind = (chase.gap.chaser == party(fight, newcomer)) == (gap_now(fight, chase.gap) >= 0)
        return ahead(chase.at, heading, -chase.meters if behind else chase.meters), heading
    first = anchors[0]
    taken = [at for each in fight.pieces() if (at := position(fight, each))]
    spots = [ahead(first.at, each, first.meters) for each in _BEARINGS]
    errors = [sum(abs(dist(spot, each.at) - each.meters) for each in anchors) for spot in spots]
    least = min(errors)
    fitting = [spot for spot, error in zip(spots, errors, strict=True) if error <= least + 0.5]
    room = min(_BESIDE, first.meters / 2)
    roomy = (spot for spot in fitting if all(dist(spot, at) >= room for at in taken))
    spot = next(roomy, fitting[0])
    return spot, round(bearing(spot, first.at))


def _by_side(fight: Fight, newcomer: Piece) -> tuple[Point, int]:
    placed = [(each, at) for each in fight.pieces() if (at := position(fight, each))]
    if not placed:
        return (0.0, 0.0), _EAST
    side = fight.side_of(newcomer.id)
    friends = [(each, at) for each, at in placed if fight.side_of(each.id) == side]
    if friends:
        friend, (x, y) = max(friends, key=lambda pair: pair[1][1])
        return (x, y + _BESIDE), heading_of(friend)
    east = max(at[0] for _, at in placed) + _ACROSS
    moving = isinstance(newcomer, Vehicle) and newcomer.craft.speed
    return (east, placed[0][1][1]), _EAST if moving else _EAST + 180


def plan_lay_out(fight: Fight, _action: LayOut) -> Plan:
    def run(dice: Dice) -> Fight:
        parties: dict[str, list[Piece]] = {}
        for piece in unplaced(fight):
            parties.setdefault(party(fight, piece), []).append(piece)
        after, ranged = fight, {name for gap in fight.gaps.values() for name in gap.between}
        if parties:
            dice.tell("laid-out", "")
        while parties:
            # Those with a range to someone on the map go first.
            tied = (n for n in parties if n in ranged and any(_anchors(after, parties[n][0])))
            pieces = parties.pop(next(tied, next(iter(parties))))
            anchors = list(_anchors(after, pieces[0]))
            spot = _by_ranges(after, pieces[0], anchors) if anchors else _by_side(after, pieces[0])
            after = put_down(after, pieces, *spot)
        return measured(after)

    return Plan(run)
