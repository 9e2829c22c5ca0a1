"""Vehicles that one burst or blast must treat alike, so that the odds of one serve for all."""

from collections.abc import Sequence

from sfcore.rules.combat.blasts import Explosion
from sfcore.rules.combat.volley import Shot
from sfcore.rules.core.scene import Ride, Victim


def stand_ins(shot: Shot, bangs: Sequence[Explosion]) -> dict[str, str]:
    """By id, the first vehicle like each one, and whoever has each rider's seat in it.

    `bangs` are all the ways in which the shot can go off.
    """
    rides = [*shot.stage.rides.values()]
    if len(rides) < 2:
        return {}
    looks, firsts = [_likeness(each, shot, bangs) for each in rides], {}
    for ride, look in zip(rides, looks, strict=True):
        first = rides[looks.index(look)]
        firsts[ride.id] = first.id
        firsts |= {one.id: other.id for one, other in zip(ride.riders, first.riders, strict=True)}
    return firsts


def _likeness(ride: Ride, shot: Shot, bangs: Sequence[Explosion]) -> object:
    """Every field counts unless it is blanked here, so a new one is safe by default."""
    vehicle, craft = ride.vehicle, ride.vehicle.craft
    if not ride.obstructed:
        craft = craft._replace(at=None, heading=0)
    look: list[object] = [
        vehicle._replace(id="", name="", identity="", driver="", craft=craft),
        vehicle.has_unlisted_crew,
        _exposure(ride, shot, bangs),
    ]
    for rider in ride.riders:
        who, body = rider.character, rider.character.body._replace(aboard="")
        look += [
            who._replace(id="", name="", identity="", body=body),
            rider.id == vehicle.driver,
            _exposure(rider, shot, bangs),
        ]
    return look


def _exposure(target: Ride | Victim, shot: Shot, bangs: Sequence[Explosion]) -> object:
    """A person's place counts, as the first take a blast's knock-out or the rest of a burst."""
    person = isinstance(target, Victim)
    if bangs:
        return [
            [target in ring for ring in (bang.inside, bang.near, bang.far)]
            + [person and target.id in bang.blast.targets[:1]]
            for bang in bangs
        ]
    places = [place if person else 0 for place, each in enumerate(shot.targets) if each is target]
    return places, target.id == shot.aim.attack.bystander
