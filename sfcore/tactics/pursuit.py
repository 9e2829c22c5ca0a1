"""Whether the guns of a pursuer are still of any use against its quarry."""

from sfcore.dice import Rehearsal
from sfcore.model.actions import Act
from sfcore.model.fight import Fight
from sfcore.model.vehicle import Vehicle
from sfcore.rules.space.distance import range_between
from sfcore.rules.vehicles.coasting import has_yet_to_move, held_course
from sfcore.tactics.acting import action_of
from sfcore.tactics.battle import Battle
from sfcore.tactics.crews import Crew


def keeps_within(fight: Fight, vehicle: Vehicle, foe: Vehicle, meters: int) -> bool:
    """A quarry that has moved first is that much nearer again once this has kept up."""
    apart = range_between(fight, vehicle, foe) or 0
    return apart - ((foe.craft.moved or 0) if vehicle.craft.moved is None else 0) <= meters


def would_fire(battle: Battle, crew: Crew, vehicle: Vehicle, foe: Vehicle) -> bool:
    """Whether anyone aboard would shoot or reload at the range that the two are keeping.

    A gun may reach and yet be of no use, or be saved for a better chance. Out of sight they hope.
    """
    last_turn = battle.fight.turn - 1
    if any(gun.fired_on == last_turn for who in crew.members for gun in who.weapons):
        return True
    level = battle.afresh(Rehearsal())
    waiting = [each for each in (vehicle, foe) if has_yet_to_move(battle.fight, each)]
    if len(waiting) == 1:
        level.attempt(held_course(battle.fight, waiting[0])._replace(through=True))
    # A parawing is no more once it has landed.
    if not {vehicle.id, foe.id} <= level.fight.vehicles.keys():
        return True
    if not level.sees(level.mover(vehicle.id), level.mover(foe.id)):
        return True
    aboard = Crew(level, level.fight.vehicles[vehicle.id])
    plans = filter(None, (action_of(level, who) for who in aboard.members))
    return aboard.content or any(each.option or _reloads(each.actions) for each in plans)


def _reloads(actions: tuple[object, ...]) -> bool:
    return any(isinstance(each, Act) and each.deed in {"reload", "plug"} for each in actions)


def friend_shoots(battle: Battle, vehicle: Vehicle, foe: Vehicle) -> bool:
    """Whether another of its side is firing on the quarry, and so may yet slow it."""
    fight, side = battle.fight, battle.fight.side_of(vehicle.id)
    for friend in fight.vehicles.values():
        if friend.id != vehicle.id and friend.craft.speed and fight.side_of(friend.id) == side:
            crew = Crew(battle, friend)
            in_range = crew.reach and keeps_within(fight, friend, foe, crew.reach)
            if in_range and would_fire(battle, crew, friend, foe):
                return True
    return False
