"""Who would fire each of a vehicle's mounts, and what can be fitted to a piece."""

from typing import NamedTuple

from sfcore.model.actions import Attack, Edit
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.listed import written
from sfcore.model.vehicle import Vehicle
from sfcore.rules.core.plan import can_still_act
from sfcore.rules.people.fittings import fitting, mounts_of
from sfcore.rules.referee.recruits import usual_spares
from sfcore.rules.vehicles.mounts import can_fire


class Post(NamedTuple):
    """`weapon` is the mount's id in an attack. `who` is None if nobody aboard could fire it."""

    weapon: str
    name: str
    who: Character | None


def posts(fight: Fight, vehicle: Vehicle) -> list[Post]:
    """Each mount with its gunner, or else whoever aboard is freest to take it."""
    busy = {vehicle.driver, *(each.gunner for each in vehicle.mounts)}
    crew = [c for c in fight.occupants(vehicle) if can_still_act(fight, c) and c.kind != "creature"]
    crew.sort(key=lambda each: (each.acted_on == fight.turn, each.id in busy))
    found = []
    for fitted, mount in zip(mounts_of(fight.rulebook, vehicle), vehicle.mounts, strict=True):
        free = (each for each in crew if can_fire(vehicle, mount, each.id))
        who = fight.characters.get(mount.gunner) or next(free, None)
        found.append(Post(fitted.id, fitted.name, who))
    return found


def platform(fight: Fight, attack: Attack) -> Vehicle | None:
    """The vehicle whose mount the attack fires, if it fires one."""
    who = fight.characters.get(attack.by)
    fitted = fitting(fight, who, attack.weapon) if who else None
    return fight.vehicles[fitted.owner] if fitted and fitted.mount else None


def adding_mount(fight: Fight, vehicle: Vehicle, weapon: str) -> Edit:
    spare = usual_spares(fight.rulebook, weapon)
    return Edit(
        (vehicle.id,), {"mounts": [*written(vehicle.mounts), {"weapon": weapon, "spare": spare}]}
    )
