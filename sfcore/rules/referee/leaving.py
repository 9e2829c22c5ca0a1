"""A vehicle and those aboard leave the fight together, and come back together (`our.leaving`)."""

from collections.abc import Mapping

from sfcore.model.character import Character
from sfcore.model.fight import Fight, Member
from sfcore.model.vehicle import Vehicle


def going_along(fight: Fight, were: Mapping[str, str]) -> list[Member]:
    """The others, as they become now that these have fled, surrendered or come back.

    `were` holds what `gone` was for each id in which it has just changed.
    """
    others: list[Member] = []
    for vehicle in fight.vehicles.values():
        aboard = fight.occupants(vehicle)
        was = were.get(vehicle.id, vehicle.gone)
        how = vehicle.gone
        if vehicle.id not in were:
            how = _led_by(vehicle, [each for each in aboard if each.id in were])
        if how == was:
            continue
        if how != vehicle.gone:
            others.append(vehicle._replace(gone=how))
        # One who takes up arms again does not speak for the rest.
        comes_back = was == "fled" or vehicle.id in were
        for who in aboard:
            own = "" if comes_back and who.gone == was else who.gone
            if how == "fled" or (how and who.side == fight.side_of(vehicle.id)):
                own = how
            if own != who.gone and who.id not in were:
                others.append(who._replace(gone=own))
    return others


def _led_by(vehicle: Vehicle, changed: list[Character]) -> str:
    """A driver who flees takes it along. Anyone aboard who comes back brings it back."""
    drivers = (each for each in changed if each.id == vehicle.driver and each.body.active)
    if not vehicle.craft.crashed and any(each.gone == "fled" for each in drivers):
        return "fled"
    return vehicle.gone if all(each.gone == vehicle.gone for each in changed) else ""
