"""The ranges of a fight with no map, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from sfcore.model.fight import Fight, Piece
from sfcore.play.choices.ranges import name_on_the_line, range_of
from sfcore.rules.space.distance import (
    BY_SIDE,
    along,
    carrier,
    is_side,
    member,
)
from sfcore.wording.chases import chase_lines


class RangeLine(NamedTuple):
    between: tuple[str, str]
    text: str
    notes: list[str]


def both(fight: Fight, one: str, other: str) -> str:
    return f"{name_on_the_line(fight, one)} and {name_on_the_line(fight, other)}"


def how_far(fight: Fight, one: str, other: str) -> str:
    return f"How far apart are {both(fight, one, other)}?"


def range_lines(fight: Fight) -> list[RangeLine]:
    """Chases, then the sides' ranges, then the exceptions among those who are up."""
    chases = [RangeLine(gap.between, text, notes) for gap, text, notes in chase_lines(fight)]
    sides, pairs = [], []
    for gap in fight.gaps.values():
        one, other = (member(fight, each) for each in gap.between)
        if gap.chaser or not (one and other and one.is_up and other.is_up):
            continue
        meters = range_of(fight, *gap.between)
        text = f"{both(fight, *gap.between)}: {meters} m"
        shared = along(fight, carrier(fight, one), carrier(fight, other), since=BY_SIDE)
        if is_side(gap.first):
            sides.append(RangeLine(gap.between, text, ["Between the sides"]))
        elif not shared or abs(shared.meters) != meters:
            pairs.append(RangeLine(gap.between, text, ["For this pair only"]))
    chasing = [{fight.side_of(m.id) for n in c.between if (m := member(fight, n))} for c in chases]
    # In a chase the sides' range only repeats one of the chasers'.
    apart = [s for s in sides if {name_on_the_line(fight, n) for n in s.between} not in chasing]
    return [*chases, *apart, *pairs]


def mark_name(fight: Fight, pieces: Sequence[Piece], side: str = "") -> str:
    """`side` is given if these are all who are up on it."""
    first, *others = pieces
    if not others:
        return first.name
    if first.group and all(each.group == first.group for each in others):
        everyone = (each for each in fight.pieces() if each.group == first.group and each.is_up)
        return first.group if len([*everyone]) == len(pieces) else f"{len(pieces)} {first.group}"
    return name_on_the_line(fight, side) if side else f"{first.name} +{len(others)}"


def trend(least: int, most: int, *, fleeing: bool, stopped: bool) -> str:
    """How a chase goes for those who close on their enemy by so many meters a turn."""
    if stopped:
        return "Stopped"
    if fleeing:
        least, most = -most, -least
    if least < 0 < most:
        return "Some gain"
    if not (least or most):
        return "Keeping pace"
    meters = max(most, -least)
    return f"Gaining {meters}" if most > 0 else f"Losing {meters}"
