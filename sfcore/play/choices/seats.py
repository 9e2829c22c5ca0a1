"""Whom the referee may put in a vehicle's seats and at its posts."""

from sfcore.model.actions import Edit
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.vehicle import Vehicle
from sfcore.rules.vehicles.boarding import best_drivers_first, could_drive, free_seats


def riders(fight: Fight, vehicle: Vehicle) -> list[Character]:
    """Those aboard, and those of its side who are on foot. With no side it is anybody's."""
    side = fight.side_of(vehicle.id)
    return [
        each
        for each in fight.characters.values()
        if each.aboard == vehicle.id or (not each.aboard and side in {"", each.side})
    ]


def gunners(fight: Fight, vehicle: Vehicle) -> list[Character]:
    posted = {each.gunner for each in vehicle.mounts}
    return [each for each in riders(fight, vehicle) if could_drive(each) or each.id in posted]


def drivers(fight: Fight, vehicle: Vehicle) -> list[Character]:
    """Of any side, since a vehicle can be stolen."""
    near = (each for each in fight.characters.values() if each.aboard in {"", vehicle.id})
    return [each for each in near if could_drive(each) or each.id == vehicle.driver]


def everyone_aboard(fight: Fight, vehicle: Vehicle) -> tuple[Edit | None, int]:
    """Seats the living of its side, the best driver first. Also gives how many find no room.

    There is no edit if it would seat nobody, or people of several sides.
    """
    side = fight.side_of(vehicle.id) or fight.players
    waiting = [
        each
        for each in riders(fight, vehicle)
        if not (each.aboard or each.is_dead or each.gone) and side in {"", each.side}
    ]
    ids = tuple(each.id for each in best_drivers_first(waiting)[: free_seats(fight, vehicle)])
    if len({each.side for each in waiting}) > 1:
        return None, 0
    return Edit(ids, {"aboard": vehicle.id}) if ids else None, len(waiting) - len(ids)
