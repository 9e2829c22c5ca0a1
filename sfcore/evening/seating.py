"""Who sets out for an encounter, and where they sit (`our.setting-out`)."""

from sfcore.evening.carrying import members_of
from sfcore.model.actions import Edit
from sfcore.model.character import Character
from sfcore.model.evening import ENTRANCE
from sfcore.model.fight import Fight, Member
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.rules.care.company import most_skilled
from sfcore.rules.vehicles.boarding import best_drivers_first, could_drive, free_seats


def lent_by(encounter: Fight) -> list[Vehicle]:
    """The vehicles in which the mark has a seat or a post."""
    if not (mark := encounter.characters.get(ENTRANCE)):
        return []
    return [
        each
        for each in encounter.vehicles.values()
        if mark.aboard == each.id or ENTRANCE in {each.driver, *(m.gunner for m in each.mounts)}
    ]


def standing_empty(encounter: Fight) -> list[Vehicle]:
    """The vehicles on the party's side that it could start in, if it has been lent none."""
    mark = encounter.characters.get(ENTRANCE)
    if mark is None or lent_by(encounter):
        return []
    own = (each for each in encounter.vehicles.values() if each.side == mark.side and each.is_up)
    return [each for each in own if not encounter.occupants(each)]


def lending(encounter: Fight, ride: Vehicle) -> Edit:
    """The party drives it. If it has no place or speed, it takes those that they had."""
    mark = encounter.characters[ENTRANCE]
    values: dict[str, object] = {"driver": ENTRANCE}
    if mark.at and not ride.at:
        values |= {"at": mark.at, "heading": mark.heading}
    if not ride.craft.speed and encounter.type_of(ride).kind == "ground":
        values["speed"] = min(encounter.evening.party_speed, ride.craft.top_speed)
    return Edit((ride.id,), values)


def setting_out(encounter: Fight, home: Fight, *, with_the_fallen: bool) -> list[Member]:
    parked = encounter.evening.on_foot or bool(lent_by(encounter))

    def stays(piece: Member) -> bool:
        fallen = piece.is_dead and not isinstance(piece, Squad)
        return (fallen and not with_the_fallen) or (parked and isinstance(piece, Vehicle))

    return [each for each in members_of(home) if not stays(each)]


def at_the_controls(piece: Member, coming: list[Member]) -> Member:
    """If a vehicle's driver is down or stays behind, the best driver aboard takes over."""
    if not isinstance(piece, Vehicle) or not piece.driver:
        return piece
    aboard = [p for p in coming if isinstance(p, Character) and p.aboard == piece.id]
    able = [each.id for each in best_drivers_first(aboard) if could_drive(each)]
    if piece.driver in (able or [each.id for each in aboard]):
        return piece
    return piece._replace(driver=able[0] if able else "", abandoned=not able)


def in_the_marks_seats(fight: Fight, ids: list[str], lent: list[Vehicle]) -> Fight:
    """Drivers first, then gunners, then passengers. Anyone who finds no seat is on foot."""
    waiting = best_drivers_first(fight.characters[each] for each in ids if each in fight.characters)
    for ride in (each for each in lent if each.driver == ENTRANCE):
        now = fight.vehicles[ride.id]._replace(side=fight.players)
        if waiting and could_drive(waiting[0]):
            driver = waiting.pop(0)
            fight, now = _seated(fight, driver, ride), now._replace(driver=driver.id)
        fight = fight.put(now._replace(abandoned=not now.driver))
    for ride in lent:
        fight = _guns_manned(fight, ride, ids)
    for who in waiting:
        free = next((each for each in lent if free_seats(fight, each)), None)
        if free and not fight.characters[who.id].aboard:
            fight = _seated(fight, who, free)
    return fight


def _seated(fight: Fight, who: Character, ride: Vehicle) -> Fight:
    return fight.put(who._replace(body=who.body._replace(aboard=ride.id)))


def _guns_manned(fight: Fight, ride: Vehicle, ids: list[str]) -> Fight:
    """Each of the mark's mounts goes to the most skilled who is free, or else to the driver."""
    for place, mount in enumerate(ride.mounts):
        if mount.gunner != ENTRANCE:
            continue
        now, skill = fight.vehicles[ride.id], fight.rulebook.weapons[mount.weapon].skill
        people = [who for who in fight.characters.values() if who.id in ids and could_drive(who)]
        free = [who for who in people if not who.aboard and free_seats(fight, now)]
        free = free or [who for who in people if who.id == now.driver]
        if free:
            gunner = most_skilled(free, skill) or free[0]
            fight = _seated(fight, gunner, now).put(now.with_gunner(place, gunner.id))
    return fight
