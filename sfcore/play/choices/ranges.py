"""What the page may ask and offer about ranges with no map."""

from collections.abc import Sequence
from typing import NamedTuple

from sfcore.model.actions import Range
from sfcore.model.character import Character
from sfcore.model.fight import Fight, Piece
from sfcore.rules.people.abilities import pace
from sfcore.rules.space.advancing import enemies, nearest
from sfcore.rules.space.distance import (
    BY_PARTY,
    BY_SIDE,
    NO_SIDE,
    along,
    carrier,
    gap_between,
    is_side,
    name_of_side,
    names_of,
    pair_key,
    party,
    position,
    range_between,
    side_key_of,
)
from sfcore.rules.space.line import mustered, on_the_line
from sfcore.rules.space.parties import main_body, parties_of, pieces_of
from sfcore.rules.space.ranges import are_sides, unknown_ranges
from sfcore.rules.space.walking import walked

# The ranges that one tap gives.
QUICK_RANGES = 5, 10, 20, 30, 50, 100


def name_on_the_line(fight: Fight, name: str) -> str:
    """Of a piece, a group or a side, in words."""
    piece = fight.find(name)
    return piece.name if piece else name_of_side(name)


class Unknown(NamedTuple):
    """Two sides that have no range, or two pieces if either has no side."""

    by: str
    target: str

    def given(self, meters: int) -> Range:
        return Range(self.by, self.target, meters)


def unknown_between(fight: Fight, one: Piece, other: Piece) -> Unknown:
    one, other = carrier(fight, one), carrier(fight, other)
    level = BY_SIDE if are_sides(fight, one, other) else BY_PARTY
    return Unknown(names_of(fight, one)[level], names_of(fight, other)[level])


def first_unknown(fight: Fight) -> Unknown | None:
    pair = next(unknown_ranges(fight), None)
    return unknown_between(fight, *pair) if pair else None


class Scope(NamedTuple):
    """Whom a new range could be for: the two `sides`, or the `pair` alone.

    If the pair is `apart`, its range is not the sides' as it is.
    """

    sides: tuple[str, str]
    pair: tuple[str, str]
    apart: bool


def scope_of(fight: Fight, one: Piece, other: Piece) -> Scope | None:
    """None where there is no choice: on the map, in a chase, or with nobody else to share it."""
    one, other = carrier(fight, one), carrier(fight, other)
    (_, own, ours), (_, its, theirs) = names_of(fight, one), names_of(fight, other)
    shared, gap = fight.gaps.get(pair_key(ours, theirs)), gap_between(fight, one, other)
    if not shared or (gap and gap.chaser) or (position(fight, one) and position(fight, other)):
        return None
    others = (names_of(fight, each) for each in on_the_line(fight))
    if all(name in {own, its} for _, name, side in others if side in {ours, theirs}):
        return None
    apart = range_between(fight, one, other) != shared_range(fight, one, other)
    return Scope((ours, theirs), (own, its), apart)


def side_range(fight: Fight, ours: str, theirs: str) -> int | None:
    """From where most of one side stands to where most of the other does."""
    gap = mustered(fight).gaps.get(pair_key(ours, theirs))
    return gap.meters if gap else None


def shared_range(fight: Fight, one: Piece, other: Piece) -> int | None:
    one, other = carrier(fight, one), carrier(fight, other)
    return side_range(fight, side_key_of(fight, one), side_key_of(fight, other))


def ends_of_a_range(fight: Fight) -> dict[str, str]:
    """Each side, spread-out group and party that a range can be given for, with its name."""
    lots: dict[str, set[str]] = {}
    for piece in on_the_line(fight):
        _, name, side = names_of(fight, piece)
        lots.setdefault(side, set()).add(name)
    sides = [side for side in lots if side != NO_SIDE]
    ends = {side: f"All of {name_on_the_line(fight, side)}" for side in sides}
    groups = dict.fromkeys(each.group for each in fight.characters.values() if each.group)
    ends |= {each: f"All the {each}" for each in groups if len(parties_of(fight, each)) > 1}
    parties = (party(fight, each) for each in fight.pieces())
    return ends | {name: name_on_the_line(fight, name) for name in parties if name not in ends}


def standing_for(fight: Fight, name: str) -> Piece | None:
    """The piece that a range to this side, group or party is measured to."""
    if is_side(name):
        return main_body(mustered(fight), name)
    return next(iter(parties_of(fight, name)), None)


def range_of(fight: Fight, by: str, target: str) -> int | None:
    """The range now, between any two of `ends_of_a_range`."""
    if is_side(by) and is_side(target):
        return side_range(fight, by, target)
    one, other = standing_for(fight, by), standing_for(fight, target)
    return range_between(fight, one, other) if one and other else None


def ends_for(fight: Fight, ids: Sequence[str], foe: str) -> tuple[str, str]:
    """The two names for a range between these pieces and that enemy: a chase's, or the widest."""
    one, other = fight.piece(ids[0]), fight.piece(foe)
    (_, own, ours), (_, its, theirs) = names_of(fight, one), names_of(fight, other)
    if (gap := gap_between(fight, one, other)) and gap.chaser:
        return gap.chaser, gap.quarry
    if pair_key(ours, theirs) not in fight.gaps:
        return own, its
    whole = all(each.id in ids for each in pieces_of(fight, ours) if each.is_up)
    return ours if whole else own, theirs


def foe_of(fight: Fight, who: Character) -> Piece | None:
    return next((each for each in enemies(fight, who) if each.is_up), None)


def goals_on_foot(fight: Fight, who: Character) -> dict[str, int]:
    """The other parties that are up, by their range along the line. The nearest enemy is first."""
    found = nearest(fight, who, enemies(fight, who))
    if found is None:
        return {}
    goals = {party(fight, found[0]): abs(found[1].meters)}
    for piece in on_the_line(fight):
        name = party(fight, piece)
        if piece.is_up and name not in {*goals, party(fight, who)}:
            line = along(fight, who, piece)
            if line and line.meters:
                goals[name] = abs(line.meters)
    return goals


def strides_left(fight: Fight, people: Sequence[Character]) -> tuple[int, int]:
    """How far they can all still go this turn at a walk, and at a run."""
    walk, run = (
        min(pace(fight, who, gait) - round(walked(fight, who)) for who in people)
        for gait in ("walking", "running")
    )
    return max(0, walk), max(0, run)
