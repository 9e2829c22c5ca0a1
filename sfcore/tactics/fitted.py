"""How a creature's own attacks and a vehicle's mounts bear on where to be."""

from math import inf

from sfcore.model.actions import Act, Action, Attack
from sfcore.model.armaments import OwnAttack
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.vehicle import Vehicle
from sfcore.rules.combat.arsenal import Armament, armament
from sfcore.rules.people.fittings import fitting, fittings, own_attacks, restocked
from sfcore.rules.vehicles.mounts import can_fire
from sfcore.tactics.settings import least_use


def mounts_to_fire(fight: Fight, who: Character) -> list[Armament]:
    """Those that are theirs or unmanned, and that their seat allows."""
    ride = fight.ride(who)
    if ride is None or not ride.mounts:
        return []
    allowed = (m for m in fittings(fight, who) if m.mount and can_fire(ride, m.mount, who.id))
    return [armament(fight, who, each.id) for each in allowed]


def with_mount_taken(fight: Fight, action: Action) -> Fight:
    """With whoever means to fire or reload a mount as its gunner."""
    match action:
        case Attack(by=by, weapon=weapon) | Act(by=by, deed="reload", item=weapon):
            gun = fitting(fight, fight.characters[by], weapon)
            if gun and gun.mount:
                return restocked(fight, gun, gun.stock, by)
    return fight


def fights_shut(fight: Fight, vehicle: Vehicle) -> bool:
    """Whether someone aboard has a mount to fire, so that its doors need not be opened."""
    crew = (each for each in fight.occupants(vehicle) if each.fighting) if vehicle.mounts else ()
    mounts = (mount for who in crew for mount in mounts_to_fire(fight, who))
    return any(m.left >= least_use(m.ranged) or m.spares for m in mounts)


def _harm(own: OwnAttack) -> float:
    """The points of a turn in which every one hits, on average."""
    dice = own.damage
    return own.rate * ((dice.number + dice.top) / 2 + dice.bonus + own.venom[0] * own.venom[1])


def reach_of_best_blow(fight: Fight, who: Character) -> float:
    """A creature whose worst harm is done by a blow closes to its reach. Others need not."""
    mine = (armament(fight, who, each.id) for each in own_attacks(who))
    usable = [(each, own) for each in mine if (own := each.own) and (each.left or not own.uses)]
    if who.kind != "creature" or not usable:
        return inf
    best, _ = max(usable, key=lambda pair: _harm(pair[1]))
    return best.reach if best.melee else inf
