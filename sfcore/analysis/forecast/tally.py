"""Counting what happens in the playings of a fight. Counts made apart add up to the same."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sfcore.analysis.forecast.opening import Opening
from sfcore.analysis.forecast.playout import Ending
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.listed import full_load
from sfcore.model.vehicle import Vehicle
from sfcore.model.weapons import arm, weapon_name
from sfcore.rulebook import Rulebook


class Fact(NamedTuple):
    """A kind of thing that happens, to a side or an id. `leg` is which fight of an evening."""

    kind: str
    whose: str = ""
    amount: int = 0
    unit: str = ""
    leg: int = 0


# Counted once for each run.
PLAYED = Fact("played")


class Side(NamedTuple):
    """`members` has each name by its id."""

    name: str
    flees: bool
    members: dict[str, str]


class LineUp(NamedTuple):
    """Who is in a fight. `assumed_range` is None if every range was known."""

    title: str
    sides: tuple[Side, ...]
    assumed_range: int | None
    cues: int
    left_out: tuple[str, ...] = ()


class Tally(NamedTuple):
    """In how many runs each fact held. It is all that a result is made from."""

    seed: int
    line_ups: tuple[LineUp, ...]
    counts: tuple[tuple[Fact, int], ...]


def added(tallies: Sequence[Tally]) -> Tally:
    """The shares of one forecast, as one."""
    counts: Counter[Fact] = Counter()
    for each in tallies:
        counts.update(dict(each.counts))
    return tallies[0]._replace(counts=tuple(counts.items()))


def line_up(start: Opening, assumed_range: int) -> LineUp:
    fight = start.fight
    fleeing = {*map(fight.side_of, start.fleeing)}
    sides = (
        Side(side, side in fleeing, {each: fight.piece(each).name for each in ids})
        for side, ids in start.sides.items()
    )
    assumed = assumed_range if start.assumed else None
    return LineUp(fight.title, tuple(sides), assumed, len(fight.cues), start.left_out)


def facts_of(sides: Sequence[Side], start: Fight, ending: Ending) -> set[Fact]:
    """What happened in one playing."""
    fight = ending.fight
    facts = {Fact("turns", "", ending.turns), *(Fact("drops", each) for each in ending.dropped)}
    if len(ending.standing) > 1:
        facts.add(Fact("stalemate"))
    elif escaped := ending.escaped - {*ending.standing}:
        facts.update(Fact("gets-away", side) for side in escaped)
    else:
        facts.add(Fact("wins", ending.standing[0]) if ending.standing else Fact("all-down"))
    for side, _, ids in sides:
        if dead := [Fact("dies", each) for each in ids if fight.piece(each).is_dead]:
            facts.update(dead, [Fact("anyone-dies", side)])
        spent: dict[str, int] = {}
        for unit, amount in _used(start, fight, side, [*ids]):
            if amount:
                spent[unit] = spent.get(unit, 0) + amount
        facts.update(Fact("spends", side, amount, unit) for unit, amount in spent.items())
    return facts


def _spent(book: Rulebook, before: Character, after: Character) -> Iterator[tuple[str, int]]:
    """SEU includes what screens draw, and a clip that is changed is spent."""
    yield "SEU", before.body.seu - after.body.seu
    for old, new in zip(before.weapons, after.weapons, strict=True):
        if old is not new:
            row = arm(book, old.id)
            unit = f"{weapon_name(book, old.id).lower()}s" if row.unit == "left" else row.unit
            yield unit, old.loaded - new.loaded + (old.spare - new.spare) * row.ammo


def _fired(book: Rulebook, before: Vehicle, after: Vehicle) -> Iterator[tuple[str, int]]:
    for old, new in zip(before.mounts, after.mounts, strict=True):
        reloaded = (old.spare - new.spare) * full_load(book, old.weapon)
        yield book.weapons[old.weapon].unit, old.loaded - new.loaded + reloaded


def _used(start: Fight, end: Fight, side: str, ids: list[str]) -> Iterator[tuple[str, int]]:
    for who in filter(None, map(start.characters.get, ids)):
        yield from _spent(end.rulebook, who, end.characters[who.id])
    for vehicle in start.vehicles.values():
        if vehicle.mounts and start.side_of(vehicle.id) == side:
            yield from _fired(end.rulebook, vehicle, end.vehicles.get(vehicle.id, vehicle))
