"""Whose orders a piece follows, and who runs without any."""

from itertools import permutations
from typing import Literal

from sfcore.model.fight import Fight, Piece, Structure
from sfcore.model.place import Point, bearing, off_heading
from sfcore.model.vehicle import Craft, Vehicle
from sfcore.rules.space.distance import party
from sfcore.rules.space.trails import path_now

STAY_PUT = frozenset({"hold", "take-cover"})


def orders_of(fight: Fight, piece: Piece, field: Literal["stance", "target", "ward"]) -> str:
    """A vehicle follows its driver. Anyone aboard who has no orders follows the vehicle."""
    if isinstance(piece, Structure):
        return ""
    own: str = getattr(piece, field)
    if isinstance(piece, Vehicle):
        driver = fight.characters.get(piece.driver)
        return (getattr(driver, field) if driver else "") or own
    ride = fight.ride(piece) if not own else None
    return orders_of(fight, ride, field) if ride else own


def being_chased(fight: Fight) -> set[str]:
    """The ids of the vehicles, and of those on foot, who have an enemy after them."""
    quarries = {gap.quarry for gap in fight.gaps.values() if gap.chaser}
    loose = (each for each in fight.pieces() if not each.aboard) if quarries else ()
    chased = {each.id for each in loose if party(fight, each) in quarries}
    driving = (v for v in fight.vehicles.values() if v.craft.at and _was_driving(v.craft))
    ground = [each for each in driving if fight.type_of(each).kind == "ground"]
    return chased | {one.id for one, other in permutations(ground, 2) if _tails(fight, other, one)}


def _was_driving(craft: Craft) -> bool:
    """One that has stopped in this turn still counts, until the other has had its move."""
    return bool(craft.speed or craft.braked or craft.moved)


def _as_the_turn_began(fight: Fight, vehicle: Vehicle) -> tuple[Point | None, float]:
    """Its place and heading. A pursuer who moves first may be in front until the quarry has too."""
    for first in path_now(fight, vehicle.id):
        return first.start, bearing(first.start, first.end)
    return vehicle.at, vehicle.heading


def _tails(fight: Fight, hunter: Vehicle, quarry: Vehicle) -> bool:
    """On the map, a chase is one ground vehicle heading away from an enemy that heads after it."""
    (ahead, fleeing), (behind, following) = (_as_the_turn_began(fight, v) for v in (quarry, hunter))
    if not ahead or not behind or ahead == behind:
        return False
    way = bearing(behind, ahead)
    in_line = all(abs(off_heading(each, way)) < 90 for each in (following, fleeing))
    return in_line and fight.side_of(hunter.id) != fight.side_of(quarry.id)
