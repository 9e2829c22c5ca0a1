"""Giving ranges with no map: one between two sides, with exceptions by pair (`our.side-range`)."""

from collections.abc import Iterable, Iterator
from itertools import combinations, product

from sfcore.model.character import Character
from sfcore.model.fight import Fight, Gap, Piece
from sfcore.rules.space.distance import (
    BY_PARTY,
    BY_SIDE,
    NO_SIDE,
    along,
    along_ground,
    carrier,
    member,
    names_of,
    pair_key,
    party,
    place,
    position,
    range_between,
    side_key_of,
    way_of,
)
from sfcore.rules.space.line import carried, on_the_line, side_gaps, with_length
from sfcore.rules.space.placing import unplaced


def stepping_off(fight: Fight, vehicle: str, who: Character) -> Fight:
    """Someone who has just left the vehicle starts at the ranges that it had."""
    heir, gaps = party(fight, who), dict(fight.gaps)
    for gap in fight.gaps.values():
        if vehicle not in gap.between or heir in gap.between:
            continue
        other = gap.other(vehicle)
        # A group is where most of it is, and one member arriving does not move it.
        if heir != who.group or pair_key(heir, other) not in gaps:
            first, second = (heir if each == vehicle else each for each in gap.between)
            chaser = heir if gap.chaser == vehicle else gap.chaser
            gaps[pair_key(heir, other)] = gap._replace(between=(first, second), chaser=chaser)
    if not fight.places:
        return fight._replace(gaps=gaps)
    at = place(fight, fight.vehicles[vehicle])
    fellows = (each for each in on_the_line(fight) if each.group == heir and each.id != who.id)
    places = {who.id: at} if any(fellows) else {who.id: at, heir: at}
    return fight._replace(gaps=gaps, places={**fight.places, **places})


def remembering(
    fight: Fight, one: Piece, other: Piece, meters: int, chaser: str | None = None
) -> Fight:
    """The fight with this as the range now. A chase goes on unless `chaser` says otherwise.

    The first range between two sides holds for the rest of them.
    """
    one, other = carrier(fight, one), carrier(fight, other)
    if range_between(fight, one, other) is None and are_sides(fight, one, other):
        ground = along_ground(fight, one, other, meters) if chaser else meters
        fight = _sides_apart(fight, one, other, ground)
    return _with_gap(fight, one, other, meters, chaser)


def unknown_ranges(fight: Fight) -> Iterator[tuple[Piece, Piece]]:
    """For each two sides, one pair who are up and whose range nobody has given."""
    if not unplaced(fight):
        return
    sides: dict[str, dict[str, Piece]] = {}
    for piece in on_the_line(fight):
        _, name, side = names_of(fight, piece)
        if piece.is_up and side != NO_SIDE:
            sides.setdefault(side, {}).setdefault(name, piece)
    for ours, theirs in combinations(sides, 2):
        if pair_key(ours, theirs) not in fight.gaps:
            mine, others = sides[ours].values(), sides[theirs].values()
            if all(position(fight, each) for each in (*mine, *others)):
                continue
            pairs = (p for p in product(mine, others) if range_between(fight, *p) is None)
            if pair := next(pairs, None):
                yield pair


def with_ranges_assumed(fight: Fight, meters: int) -> Fight:
    """The fight with any two sides that have no range so far apart."""
    for one, other in [*unknown_ranges(fight)]:
        fight = remembering(fight, one, other, meters)
    return fight


def are_sides(fight: Fight, one: Piece, other: Piece) -> bool:
    ours, theirs = side_key_of(fight, one), side_key_of(fight, other)
    return ours != theirs and NO_SIDE not in {ours, theirs}


def _sides_apart(fight: Fight, one: Piece, other: Piece, meters: int) -> Fight:
    """Their sides keep their formations, and stand so that these two are so far apart."""
    ours, theirs = side_key_of(fight, one), side_key_of(fight, other)
    way, places = _way_between(fight, ours, theirs), fight.places
    off = place(fight, one) + way * meters - place(fight, other)
    if ours in places and theirs not in places:
        fight = carried(fight, theirs, off)
    else:
        fight = carried(carried(fight, theirs, 0), ours, -off)
    apart = way * (fight.places[theirs] - fight.places[ours])
    gap = with_length(Gap((ours, theirs), 0), way, apart)
    return fight._replace(gaps={**fight.gaps, pair_key(ours, theirs): gap})


def _way_between(fight: Fight, ours: str, theirs: str) -> int:
    """Which way up the line one side lies from another. A new side joins the other's enemies."""
    gaps = side_gaps(fight.gaps.values())
    known = gaps.get(pair_key(ours, theirs))
    for gap in [known] if known else gaps.values():
        for side, way in ((ours, gap.way), (theirs, -gap.way)):
            if side in gap.between:
                return way if side == gap.first else -way
    return 1 if ours < theirs else -1


def closing_in(fight: Fight, who: Character, foe: Character, reach: int) -> Fight:
    """The fight with these two within reach, and the rest of their groups where they were."""
    if position(fight, who) and position(fight, foe):
        return fight
    one, other = carrier(fight, who), carrier(fight, foe)
    old = fight.gaps.get(pair_key(one.id, other.id))
    if old and old.chaser:
        return _with_gap(fight, one, other, reach, None)
    if one.id == other.id or (old and old.meters == reach):
        return fight
    return with_exception(fight, one, other, reach)


def with_exception(fight: Fight, one: Piece, other: Piece, meters: int) -> Fight:
    """These two pieces have a range of their own, and nobody else's changes."""
    was = along(fight, one, other)
    gap = Gap((one.id, other.id), meters, way=was.way if was else 0)
    return fight._replace(gaps={**fight.gaps, pair_key(one.id, other.id): gap})


def rejoining(fight: Fight, parties: Iterable[str]) -> Fight:
    """Members of these parties who are no longer in melee are at their group's range again."""
    moved = set(parties)

    def lapsed(gap: Gap) -> bool:
        ends = [piece for each in gap.between if (piece := fight.find(each))]
        if not any(each.group for each in ends) or not moved <= {party(fight, e) for e in ends}:
            return False
        return not _is_a_melee(fight, gap)

    return fight._replace(gaps={k: gap for k, gap in fight.gaps.items() if not lapsed(gap)})


def _is_a_melee(fight: Fight, gap: Gap) -> bool:
    ends = filter(None, map(fight.find, gap.between))
    return any(c.other in gap.between for each in ends for c in each.conditions)


def without_exceptions(fight: Fight, ours: Iterable[Piece], theirs: Iterable[Piece]) -> Fight:
    """These and those go by their sides' range again, but for chases and melees."""
    mine, others = (
        {n for p in each for n in names_of(fight, p)[:BY_SIDE]} for each in (ours, theirs)
    )

    def stays(gap: Gap) -> bool:
        one, other = gap.between
        between = (one in mine and other in others) or (one in others and other in mine)
        return not between or bool(gap.chaser) or _is_a_melee(fight, gap)

    return fight._replace(gaps={key: gap for key, gap in fight.gaps.items() if stays(gap)})


def _with_gap(fight: Fight, one: Piece, other: Piece, meters: int, chaser: str | None) -> Fight:
    pair = party(fight, one), party(fight, other)
    if pair[0] == pair[1] or (position(fight, one) and position(fight, other)):
        return fight
    old = fight.gaps.get(pair_key(*pair))
    chased = old.chaser if old else ""
    if not chaser and chaser in {None, chased} and range_between(fight, one, other) == meters:
        return fight
    if pair != (one.id, other.id):
        fight = rejoining(fight, pair)
    shared = along(fight, one, other, since=BY_SIDE)
    if shared and abs(shared.meters) == meters and not (chaser or (chased and chaser is None)):
        # It is no exception after all.
        return fight._replace(gaps={k: v for k, v in fight.gaps.items() if k != pair_key(*pair)})
    was = along(fight, one, other, since=BY_PARTY)
    way, gap = was.way if was else 0, Gap(pair, 0)
    if chaser:
        way = _way_of_travel(fight, pair) or way
        fight = fight if chased == chaser else _lined_up(fight, pair)
        gap = Gap(pair, 0, chaser, current=True)
    elif chaser is None and old and chased:
        gap = old._replace(current=True)
    way = way or way_of(fight, Gap(pair, 0))
    ground = along_ground(fight, one, other, meters) if gap.chaser else meters
    fight = _stood(fight, one, other, way * ground, in_a_chase=bool(gap.chaser))
    # The gap is between their groups, from which either may have strayed.
    strayed = [place(fight, each) - place(fight, each, BY_PARTY) for each in (one, other)]
    up_the_line = way * ground + strayed[0] - strayed[1]
    if gap.chaser and not chaser:
        way = way_of(fight, gap)
    gap = with_length(gap, way, way * (up_the_line if gap.first == pair[0] else -up_the_line))
    gap = gap._replace(caught=not ground) if chaser else gap
    return fight._replace(gaps={**fight.gaps, pair_key(*pair): gap})


def _way_of_travel(fight: Fight, pair: tuple[str, str]) -> int:
    """The way that either is already going, in a chase with somebody else."""
    others = (gap for gap in fight.gaps.values() if gap.chaser and len({*pair, *gap.between}) == 3)
    return next((way_of(fight, gap) for gap in others), 0)


def _stood(fight: Fight, one: Piece, other: Piece, meters: int, *, in_a_chase: bool) -> Fight:
    """One of the two goes where their range puts it on the line, if that upsets no other range.

    In a chase one always goes, since the range between two chasers follows from their places.
    """
    by_sides = along(fight, one, other, since=BY_SIDE)
    if by_sides is None:
        return fight
    off = by_sides.meters - meters
    for piece, foe, step in ((one, other, off), (other, one, -off)):
        if _is_free(fight, piece, foe, in_a_chase=in_a_chase):
            return carried(fight, party(fight, piece), step)
    return fight


def _is_free(fight: Fight, piece: Piece, foe: Piece, *, in_a_chase: bool) -> bool:
    (_, own, side), theirs = names_of(fight, piece), party(fight, foe)
    if in_a_chase:
        chases = (gap for gap in fight.gaps.values() if gap.chaser and own in gap.between)
        return all(theirs in gap.between for gap in chases)
    foes = (names_of(fight, each) for each in on_the_line(fight))
    tied = (name for _, name, by in foes if pair_key(side, by) in fight.gaps)
    return all(name == theirs for name in tied)


def _lined_up(fight: Fight, pair: tuple[str, str]) -> Fight:
    """A new chase starts with its vehicles facing along it, unless another chase has them."""
    busy = {n for gap in fight.gaps.values() if gap.chaser for n in gap.between}
    fresh = (fight.vehicles[n] for n in pair if n in fight.vehicles and n not in busy)
    return fight.put(*(v._replace(craft=v.craft._replace(astray=0)) for v in fresh))


def for_the_sides(fight: Fight, one: Piece, other: Piece, meters: int) -> Fight:
    """These two are at this range, and the rest of their sides are as much nearer or farther."""
    one, other = carrier(fight, one), carrier(fight, other)
    if are_sides(fight, one, other):
        fight = between_sides(without_exceptions(fight, [one], [other]), one, other, meters)
    return remembering(fight, one, other, meters)


def between_sides(fight: Fight, one: Piece, other: Piece, meters: int) -> Fight:
    """Exceptions stand, and chases change by as much as the sides' range does."""
    ours, theirs = side_key_of(fight, one), side_key_of(fight, other)
    after = _sides_apart(fight, one, other, meters)
    step = after.places[ours] - fight.places.get(ours, 0)
    gaps = dict(after.gaps)
    for key, gap in fight.gaps.items() if pair_key(ours, theirs) in fight.gaps else ():
        ends = [member(fight, each) for each in (gap.chaser, gap.quarry) if gap.chaser]
        sides = [side_key_of(fight, each) for each in ends if each]
        if {*sides} == {ours, theirs}:
            way = way_of(fight, gap)
            wider = -way * step if sides[0] == ours else way * step
            gaps[key] = with_length(gap, way, gap.meters + wider)
    return after._replace(gaps=gaps)
