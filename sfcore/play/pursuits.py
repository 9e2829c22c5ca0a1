"""How each chase stands, on the map or off it: who is after whom, and whether they close."""

from math import cos, radians
from typing import NamedTuple

from sfcore.model.actions import Edit
from sfcore.model.fight import Fight
from sfcore.model.place import Point, bearing, off_heading
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle, is_a_stopped_vehicle
from sfcore.rules.space.chases import widening
from sfcore.rules.space.distance import gap_between, known_ranges, lead, party, position
from sfcore.rules.space.trails import concealed
from sfcore.rules.vehicles.coasting import progress_ahead
from sfcore.tactics.likeness import Mover
from sfcore.tactics.line_up import combatants
from sfcore.tactics.stances import being_chased, orders_of


class Pursuit(NamedTuple):
    """One of a side's `runners` and an enemy: the nearest who is closing, or else the nearest.

    `closing` is the meters that the range shrinks in a turn, if their speeds tell.
    """

    chaser: Mover
    quarry: Mover
    meters: int
    overshot: bool
    closing: int | None
    runners: tuple[str, ...]

    @property
    def getaway(self) -> Edit:
        return Edit(self.runners, {"gone": "fled"})


def pursuits(fight: Fight) -> list[Pursuit]:
    """One for each side that runs. A few who flee on foot from a gunfight make no chase.

    Nor does a vehicle that has stopped, unless another is still driving after it.
    """
    up = (each for each in combatants(fight) if each.is_up and not isinstance(each, Squad))
    movers = {mover.id: mover for each in up if (mover := fight.ride(each) or each)}
    chased, found = being_chased(fight), []
    sides: dict[str, list[Mover]] = {}
    for each in movers.values():
        sides.setdefault(fight.side_of(each.id), []).append(each)

    def runs(piece: Mover) -> bool:
        stance = orders_of(fight, piece, "stance")
        return piece.is_up and (stance == "flee" if stance else piece.id in chased)

    for side, own in sides.items():
        runners = [*filter(runs, own)]
        if len(runners) < len(own):
            runners = [r for r in runners if isinstance(r, Vehicle) or r.id in chased]
        if not runners:
            continue
        foes = [m for name, theirs in sides.items() if name != side for m in theirs if not runs(m)]
        driving = [each for each in foes if isinstance(each, Vehicle) and _is_moving(each)]
        ranges = (
            (*foe, r.id)
            for r in runners
            for foe in known_ranges(fight, r, driving if is_a_stopped_vehicle(r) else foes)
        )
        if pairs := [(meters, movers[foe], movers[r]) for meters, foe, r in sorted(ranges)]:
            closing = (pair for pair in pairs if _is_closing(fight, pair[1], pair[2]))
            meters, chaser, quarry = next(closing, pairs[0])
            ids = tuple(each.id for each in runners)
            found.append(Pursuit(chaser, quarry, meters, *_drift(fight, chaser, quarry), ids))
    return found


def pursuits_in_sight(fight: Fight) -> list[Pursuit]:
    """As if the hidden were not there. Orders to flee are a secret until the quarry is moving."""
    people = {k: each for k, each in fight.characters.items() if not concealed(fight, each)}
    vehicles = {k: each for k, each in fight.vehicles.items() if not concealed(fight, each)}
    known = fight._replace(characters=people, vehicles=vehicles)
    names = {party(known, each) for each in known.pieces()}
    gaps = {k: gap for k, gap in fight.gaps.items() if not gap.chaser or {*gap.between} <= names}
    return [each for each in pursuits(known._replace(gaps=gaps)) if _is_moving(each.quarry)]


def _is_moving(piece: Mover) -> bool:
    return piece.craft.speed > 0 if isinstance(piece, Vehicle) else piece.moving == "running"


def _is_closing(fight: Fight, chaser: Mover, quarry: Mover) -> bool:
    return _is_moving(chaser) and (_drift(fight, chaser, quarry)[1] or 0) > 0


def _drift(fight: Fight, chaser: Mover, quarry: Mover) -> tuple[bool, int | None]:
    """Whether the chaser is in front, and how fast the two are closing."""
    here, there = position(fight, chaser), position(fight, quarry)
    if here and there:
        if not isinstance(quarry, Vehicle):
            return False, None
        in_front = abs(off_heading(quarry.heading, bearing(there, here))) < 45 and here != there
        return in_front, round(_toward(chaser, here, there) + _toward(quarry, there, here))
    gap = gap_between(fight, chaser, quarry)
    if not (gap and gap.chaser):
        return False, None
    ahead, change = lead(fight, gap), widening(gap, progress_ahead(fight)[0])
    return ahead < 0, change if ahead < 0 else -change


def _toward(piece: Mover, here: Point, there: Point) -> float:
    speed = piece.craft.speed if isinstance(piece, Vehicle) else 0
    return speed * cos(radians(piece.heading - bearing(here, there)))
