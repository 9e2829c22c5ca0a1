"""How each chase with no map stands."""

from collections.abc import Iterator
from typing import NamedTuple

from sfcore.model.fight import Fight, Gap
from sfcore.play.choices.ranges import name_on_the_line
from sfcore.rules.space.chases import chases, widening
from sfcore.rules.space.distance import is_past, member, range_between
from sfcore.rules.vehicles.coasting import has_yet_to_move, progress_ahead
from sfcore.wording.lines import is_plural


class ChaseLine(NamedTuple):
    gap: Gap
    text: str
    notes: list[str]


def party_is(fight: Fight, name: str) -> str:
    """`Ann is`, or `Pirates are`."""
    several = not fight.find(name) and is_plural(name_on_the_line(fight, name))
    return f"{name_on_the_line(fight, name)} {'are' if several else 'is'}"


def chase_lines(fight: Fight) -> Iterator[ChaseLine]:
    (progress,) = progress_ahead(fight)
    for gap in chases(fight):
        chaser, quarry = member(fight, gap.chaser), member(fight, gap.quarry)
        if chaser and quarry:
            where = "ahead of" if is_past(fight, gap) else "behind"
            apart = f"{range_between(fight, chaser, quarry)} m {where}"
            text = f"{party_is(fight, gap.chaser)} {apart} {name_on_the_line(fight, gap.quarry)}"
            yield ChaseLine(gap, text, [_trend(widening(gap, progress)), *_notes(fight, gap)])


def _trend(change: int) -> str:
    if not change:
        return "Keeping pace"
    return f"{'Gaining' if change < 0 else 'Losing'} {abs(change)} m a turn"


def _notes(fight: Fight, gap: Gap) -> Iterator[str]:
    vehicles = [fight.vehicles[each] for each in gap.between if each in fight.vehicles]
    for vehicle in vehicles:
        if 90 < vehicle.craft.astray < 270 and not vehicle.craft.crashed:
            yield f"{vehicle.name} faces back"
        if has_yet_to_move(fight, vehicle) and any(v.craft.moved is not None for v in vehicles):
            yield f"{vehicle.name} has yet to move"
