"""The strip: a lane of marks for each side, the ranges in words, and any range still to give."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from referee.ui.html import memo, render
from sfcore.analysis.strip import Mark, lanes
from sfcore.model.fight import Fight
from sfcore.model.players_side import players_side
from sfcore.play.choices.ranges import QUICK_RANGES, first_unknown, name_on_the_line
from sfcore.wording.ranges import how_far, mark_name, range_lines, trend

# In percent of the strip's width: the most for a mark, and that from the first place to the last.
# The rest is room to drag outward.
_WIDEST = 33
_SPREAD = 60
_MOST_MARKS = 4
# However near they all are, the strip spans this many meters, so that a drag can part them.
_LEAST_SPAN = 20
_MOST_LINES = 30


class _Drawn(NamedTuple):
    """A mark, with its `middle`, `width` and `dots` in percent. `order` is what a drag sends.

    In a chase it is `where` (ahead or behind) its foe, and has a `trend`.
    """

    id: str
    name: str
    ranges: str
    where: str
    trend: str
    middle: float
    width: int
    dots: tuple[float, ...]
    nearest: int
    facing: int
    order: str
    foe: str


def strip(fight: Fight) -> Markup:
    """In a fight it is Up next that asks for a missing range. An encounter has only the strip."""
    asks = fight.evening.role == "encounter"
    inputs = fight.gaps, fight.places, fight.characters, fight.vehicles, fight.terrain
    more = fight.rulebook, fight.players, asks
    return memo.get("strip", (*inputs, *more), partial(_strip, fight, asks=asks))


def _strip(fight: Fight, *, asks: bool) -> Markup:
    sides, unknown = lanes(fight, _MOST_MARKS), first_unknown(fight) if asks else None
    places = [at for marks in sides.values() for mark in marks for at in mark.at] or [0]
    middle = (min(places) + max(places)) / 2
    across = round(max(max(places) - min(places), _LEAST_SPAN) * 100 / _SPREAD)
    lines, own = range_lines(fight), players_side(fight)
    names = {
        piece.id: mark_name(fight, mark.pieces, side if len(marks) == 1 else "")
        for side, marks in sides.items()
        for mark in marks
        for piece in mark.pieces
    }
    drawn = [
        (name_on_the_line(fight, side), _lane(marks, names, middle, across))
        for side, marks in sides.items()
    ]
    view = {
        # The players' lane is first, so that it has the color that their own window gives them.
        "lanes": sorted(drawn, key=lambda lane: lane[0] != own),
        "across": across,
        "lines": lines[:_MOST_LINES],
        "unlisted": max(0, len(lines) - _MOST_LINES),
        "question": unknown and how_far(fight, *unknown),
        "between": unknown and json.dumps(unknown),
    }
    # Most actions change a character and leave the strip as it was.
    draw = partial(render, "strip/strip.html", quick=QUICK_RANGES, **view)
    return memo.keep("strip-html", view, draw)


def _lane(
    marks: Sequence[Mark], names: Mapping[str, str], middle: float, across: int
) -> list[_Drawn]:
    dots = [tuple(round(50 + (at - middle) * 100 / across, 1) for at in m.at) for m in marks]
    width = min(_WIDEST, 100 // len(marks))
    middles = _clear_of_each_other([(each[0] + each[-1]) / 2 for each in dots], width)
    return [
        _Drawn(
            mark.pieces[0].id,
            names[mark.pieces[0].id],
            "\N{EN DASH}".join(map(str, dict.fromkeys(mark.ranges))),
            ("behind" if mark.facing > 0 else "ahead") if mark.closing else "",
            trend(*mark.closing, fleeing=mark.facing < 0, stopped=mark.has_stopped)
            if mark.closing
            else "",
            at,
            width,
            own,
            mark.ranges[0],
            mark.facing,
            json.dumps([[each.id for each in mark.pieces], mark.foe.id]),
            names.get(mark.foe.id, mark.foe.name),
        )
        for mark, at, own in zip(marks, middles, dots, strict=True)
    ]


def _clear_of_each_other(wanted: list[float], width: int) -> list[float]:
    """Each mark goes as near its dots as the others, and the ends of the strip, allow."""
    rightward: list[float] = []
    for at in wanted:
        rightward.append(max(at, rightward[-1] + width if rightward else width / 2))
    # Pushed only to the right they would lean that way, so they are brought back by half.
    lean = max(pushed - at for pushed, at in zip(rightward, wanted, strict=True)) / 2
    last = len(wanted) - 1
    return [
        round(max(width * (n + 0.5), min(at - lean, 100 - width * (last - n + 0.5))), 1)
        for n, at in enumerate(rightward)
    ]
