"""How each chase stands."""

from collections.abc import Iterator
from typing import NamedTuple

from sfcore.model.fight import Fight, Gap
from sfcore.model.vehicle import Vehicle, is_a_stopped_vehicle
from sfcore.play.choices.ranges import name_on_the_line
from sfcore.play.pursuits import Pursuit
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
        if chaser and quarry and not (chaser.aboard or quarry.aboard):
            where = "ahead of" if is_past(fight, gap) else "behind"
            apart = f"{range_between(fight, chaser, quarry)} m {where}"
            text = f"{party_is(fight, gap.chaser)} {apart} {name_on_the_line(fight, gap.quarry)}"
            stopped = is_a_stopped_vehicle(chaser) and is_a_stopped_vehicle(quarry)
            trend = "Both have stopped" if stopped else _trend(widening(gap, progress))
            yield ChaseLine(gap, text, [trend, *_notes(fight, gap)])


def pursuit_words(fight: Fight, pursuit: Pursuit, *, exact: bool = True) -> tuple[str, str]:
    """The gap, and how it is going. Only if `exact` does that give the enemy's speed away."""
    chaser, quarry, meters, overshot, closing, _ = pursuit
    gap = f"{chaser.name} is {meters} m {'ahead of' if overshot else 'behind'} {quarry.name}"
    vehicles = [each for each in (chaser, quarry) if isinstance(each, Vehicle)]
    # Between their two moves the gap is out by a whole move.
    if waiting := next(_yet_to_move(fight, vehicles), ""):
        return gap, waiting
    if not closing:
        return gap, "" if closing is None else "Keeping pace"
    trend = "Closing" if closing > 0 else "Widening"
    return gap, f"{trend} by {abs(closing)} m a turn" if exact else trend


def _trend(change: int) -> str:
    if not change:
        return "Keeping pace"
    return f"{'Gaining' if change < 0 else 'Losing'} {abs(change)} m a turn"


def _notes(fight: Fight, gap: Gap) -> Iterator[str]:
    vehicles = [fight.vehicles[each] for each in gap.between if each in fight.vehicles]
    for vehicle in vehicles:
        if 90 < vehicle.craft.astray < 270 and not vehicle.craft.crashed:
            yield f"{vehicle.name} faces back"
    yield from _yet_to_move(fight, vehicles)


def _yet_to_move(fight: Fight, vehicles: list[Vehicle]) -> Iterator[str]:
    for vehicle in vehicles:
        if has_yet_to_move(fight, vehicle) and any(v.craft.moved is not None for v in vehicles):
            yield f"{vehicle.name} has yet to move"
