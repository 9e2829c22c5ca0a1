"""How far apart two pieces are: by their positions, or as the fight remembers it."""

from collections.abc import Iterable
from math import ceil, dist, isqrt
from typing import NamedTuple

from sfcore.model.character import Character
from sfcore.model.fields import FARTHEST
from sfcore.model.fight import Fight, Gap, Piece
from sfcore.model.place import Point, bearing
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.rules.space.grid import middle_of
from sfcore.rules.space.old_chases import shown_gap, with_moves_counted

# A side's name begins with this among the names of pieces and groups. No id can have it.
_SIDE = "/"
# The key of those who have no side.
NO_SIDE = _SIDE
# A range or a place is held for a piece, for its party or for its side. These index `names_of`.
BY_PIECE, BY_PARTY, BY_SIDE = range(3)
# A distance that is over a whole meter by less than this is that meter, as in `slant`.
_ROUNDING = 5e-7


class Along(NamedTuple):
    """How far up the line one piece is from another, and which `way` that is even at 0 m.

    Unless it is measured `on_ground`, it allows for their heights already.
    """

    meters: int
    way: int
    on_ground: bool


def carrier(fight: Fight, piece: Piece) -> Piece:
    """What gives a piece its place: its vehicle, if it is aboard one."""
    if fight.vehicles and type(piece) is Character:
        return fight.vehicles.get(piece.body.aboard, piece)
    return piece


def position(fight: Fight, piece: Piece) -> Point | None:
    piece = carrier(fight, piece)
    return middle_of(fight, piece.square) if isinstance(piece, Squad) else piece.at


def height(fight: Fight, piece: Piece) -> int:
    piece = carrier(fight, piece)
    return piece.craft.altitude if isinstance(piece, Vehicle) else 0


def party(fight: Fight, piece: Piece) -> str:
    """What a range is remembered for: a vehicle with all aboard, a group, or a lone piece."""
    piece = carrier(fight, piece)
    return piece.group or piece.id


def side_key(side: str) -> str:
    return _SIDE + side


def is_side(name: str) -> bool:
    return name.startswith(_SIDE)


def pair_key(one: str, other: str) -> str:
    return f"{one}|{other}" if one < other else f"{other}|{one}"


def names_of(fight: Fight, piece: Piece) -> tuple[str, str, str]:
    """The keys of a piece that is aboard nothing: its own, its party's and its side's."""
    side = piece.side
    if not side and isinstance(piece, Vehicle):
        side = fight.side_of(piece.id) or next((each.side for each in fight.occupants(piece)), "")
    return piece.id, piece.group or piece.id, _SIDE + side


def side_key_of(fight: Fight, piece: Piece) -> str:
    return names_of(fight, piece)[BY_SIDE]


def name_of_side(key: str) -> str:
    return key.removeprefix(_SIDE)


def member(fight: Fight, name: str) -> Piece | None:
    """A piece that stands for a party or a side."""
    if piece := fight.find(name):
        return piece
    group: list[Piece] = [each for each in fight.characters.values() if each.group == name]
    if not group and is_side(name):
        group = [each for each in fight.pieces() if side_key(fight.side_of(each.id)) == name]
    return next((m for m in group if m.is_up), group[0] if group else None)


def _places(fight: Fight, names: tuple[str, str, str]) -> tuple[int, int, int]:
    """Of a piece, its party and its side. One that has none stands with the next."""
    places = fight.places
    side = places.get(names[BY_SIDE], 0)
    with_party = places.get(names[BY_PARTY], side)
    return places.get(names[BY_PIECE], with_party), with_party, side


def place(fight: Fight, piece: Piece, level: int = BY_PIECE) -> int:
    """Where it, its party or its side stands on the line."""
    return _places(fight, names_of(fight, carrier(fight, piece)))[level]


def way_of(fight: Fight, gap: Gap) -> int:
    """Which way up the line the gap runs from its first end. If nobody has said, names decide."""
    if gap.way:
        return gap.way
    ends = ((name, member(fight, name)) for name in (gap.first, gap.other(gap.first)))
    first, second = ((side_key_of(fight, piece) if piece else "", name) for name, piece in ends)
    return 1 if first < second else -1


def along(fight: Fight, one: Piece, other: Piece, since: int = BY_PIECE) -> Along | None:
    """From one to the other, neither being aboard anything, or None if nobody has said.

    It goes by the first gap there is: their own, as after a melee, their parties' or their sides'.
    It looks no narrower than `since`, and allows for anyone who has strayed from party or side.
    """
    mine, theirs = names_of(fight, one), names_of(fight, other)
    here, there = _places(fight, mine), _places(fight, theirs)
    apart = there[BY_PIECE] - here[BY_PIECE]
    for level in range(since, BY_SIDE + 1):
        if gap := fight.gaps.get(pair_key(mine[level], theirs[level])):
            way = way_of(fight, gap) if gap.first == mine[level] else -way_of(fight, gap)
            meters = way * (shown_gap(fight, gap) if gap.chaser and not gap.current else gap.meters)
            meters += apart - there[level] + here[level]
            return Along(meters, 1 if meters > 0 else -1 if meters else way, gap.current)
    if mine[BY_SIDE] == theirs[BY_SIDE] and mine[BY_SIDE] in fight.places:
        return Along(apart, -1 if apart < 0 else 1, on_ground=True)
    return None


def slant(fight: Fight, one: Piece, other: Piece, along_ground: float) -> int:
    """The straight line between two heights, rounded up to a whole meter."""
    rise = height(fight, one) - height(fight, other)
    return ceil(round(dist((0, 0), (along_ground, rise)), 6))


def range_to_point(fight: Fight, piece: Piece, spot: Point) -> int:
    """From a piece on the map to a point on the ground."""
    here = position(fight, piece) or spot
    return ceil(round(dist((*here, height(fight, piece)), (*spot, 0)), 6))


def range_between(fight: Fight, one: Piece, other: Piece) -> int | None:
    """The range in meters, or None if nobody has said."""
    one, other = carrier(fight, one), carrier(fight, other)
    if one.id == other.id:
        return 0
    if (here := position(fight, one)) and (there := position(fight, other)):
        return slant(fight, one, other, dist(here, there))
    line = along(fight, one, other)
    if line is None:
        return None
    meters = min(abs(line.meters), FARTHEST)
    if not fight.vehicles:
        return meters
    if line.on_ground:
        return slant(fight, one, other, meters)
    return max(meters, abs(height(fight, one) - height(fight, other)))


def known_ranges(
    fight: Fight, one: Piece, others: Iterable[Character | Vehicle]
) -> list[tuple[int, str]]:
    """The range and id of each whose range is known. Those who stand together are measured once."""
    me = carrier(fight, one)
    at, ours, vehicles = position(fight, me), {me.id, party(fight, me)}, fight.vehicles
    here = at and (*at, height(fight, me))
    gaps = fight.gaps.values()
    excepted = {name for gap in gaps if not ours.isdisjoint(gap.between) for name in gap.between}
    measured: dict[object, int | None] = {}
    found, places = [], fight.places
    for other in others:
        ride = vehicles.get(other.body.aboard) if isinstance(other, Character) else other
        there, up = (ride.craft.at, ride.craft.altitude) if ride else (other.at, 0)
        if here and there:
            found.append((ceil(dist(here, (there[0], there[1], up)) - _ROUNDING), other.id))
            continue
        stands: object = ride.id if ride else other.id
        if not (ride or there or other.id in excepted or other.id in ours):
            stands = other.side, other.group, places.get(other.id)
        if stands not in measured:
            measured[stands] = range_between(fight, me, other)
        if (meters := measured[stands]) is not None:
            found.append((meters, other.id))
    return found


def along_ground(fight: Fight, one: Piece, other: Piece, meters: int) -> int:
    """How far apart on the ground they are at this range. It is the reverse of `slant`."""
    return isqrt(max(0, meters**2 - (height(fight, one) - height(fight, other)) ** 2))


def gap_between(fight: Fight, one: Piece, other: Piece) -> Gap | None:
    return fight.gaps.get(pair_key(party(fight, one), party(fight, other)))


def lead(fight: Fight, gap: Gap) -> int:
    """How far the quarry is ahead along the ground. A group goes by its first who is up."""
    chaser, quarry = member(fight, gap.chaser), member(fight, gap.quarry)
    line = chaser and quarry and along(fight, chaser, quarry, since=BY_PARTY)
    return way_of(fight, gap) * line.meters if line else gap.meters


def is_past(fight: Fight, gap: Gap) -> bool:
    """Whether the chaser is in front."""
    return lead(fight, gap) < 0


def up_to_date(fight: Fight) -> Fight:
    """The fight with any chase from an older save in today's terms, at the same range."""
    old = {key: gap for key, gap in fight.gaps.items() if gap.chaser and not gap.current}
    for key, gap in old.items():
        one, other = (member(fight, each) for each in gap.between)
        shown = shown_gap(fight, gap)
        meters = along_ground(fight, one, other, shown) if one and other else abs(shown)
        now = gap._replace(
            meters=-meters if shown < 0 else meters, current=True, caught=gap.meters <= 0
        )
        fight = fight._replace(gaps={**fight.gaps, key: now})
    return with_moves_counted(fight, [*old.values()]) if old else fight


def heading_straight(fight: Fight, shooter: Character, target: Vehicle) -> bool:
    """Whether the map shows the vehicle coming straight at, or going straight from, the shooter."""
    here, there = position(fight, shooter), target.craft.at
    if not here or not there or here == there:
        return False
    off = (bearing(there, here) - target.craft.heading) % 180
    return round(min(off, 180 - off), 6) <= fight.rulebook.figure("head-on-arc")
