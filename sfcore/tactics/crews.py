"""What those aboard a vehicle can do to the enemy, and what they do with its doors and seats."""

from collections.abc import Iterator

from sfcore.model.actions import Act, Action, Edit
from sfcore.model.character import Character
from sfcore.model.vehicle import Vehicle
from sfcore.rules.combat.arsenal import armament
from sfcore.rules.people.fittings import own_attacks
from sfcore.rules.space.distance import carrier, range_between
from sfcore.rules.vehicles.control import has_given_up, is_driven
from sfcore.tactics.battle import Battle
from sfcore.tactics.fitted import fights_shut, mounts_to_fire
from sfcore.tactics.likeness import Mover
from sfcore.tactics.reloading import can_be_fired
from sfcore.tactics.settings import gun_row, least_use
from sfcore.tactics.targets import Mark, chosen_target, pick


class Crew:
    """Those who are up aboard one vehicle, as it is about to move. Nothing is weighed twice."""

    def __init__(self, battle: Battle, vehicle: Vehicle) -> None:
        self._battle, self._vehicle = battle, vehicle
        self.members = [each for each in battle.fight.occupants(vehicle) if each.id in battle.up]
        self._marks: dict[str, Mark | None] = {}

    def _mark(self, who: Character) -> Mark | None:
        if who.id not in self._marks:
            self._marks[who.id] = pick(self._battle, who)
        return self._marks[who.id]

    def nearest_foe(self) -> Mover | None:
        foes = self._battle.foes(self.members[0] if self.members else self._vehicle)
        return self._battle.mover(foes[0][1]) if foes else None

    def foe(self) -> Mover | None:
        """The vehicle's chosen target, or else its driver's last, or the nearest."""
        battle, vehicle = self._battle, self._vehicle
        chosen = chosen_target(battle, vehicle)
        if chosen and range_between(battle.fight, vehicle, chosen) is not None:
            return chosen
        aim = battle.aims.get(self.members[0].id) if self.members else None
        if aim and aim[1] in battle.up and aim[1] not in battle.fight.squads:
            last = battle.mover(aim[1])
            hostile = battle.fight.side_of(last.id) != self.members[0].side
            if hostile and battle.knows_of(last) and battle.meters(vehicle, last) is not None:
                return last
        return self.nearest_foe()

    @property
    def content(self) -> bool:
        """Whether any of them has something worth doing from here. The driver is asked last."""
        return any(mark and mark.content for mark in map(self._mark, reversed(self.members)))

    @property
    def chance(self) -> int:
        """The best that any of them has to hit."""
        marks = filter(None, map(self._mark, self.members))
        return max((each.choice.option.chance for each in marks if each.choice), default=0)

    @property
    def reach(self) -> int:
        """How far they can shoot on the move, with the ammunition that is left. 0 is not at all."""
        return self._farthest(driving=True)

    @property
    def has_ammunition(self) -> bool:
        return self._farthest(driving=False) > 0

    def _farthest(self, *, driving: bool) -> int:
        fight, vehicle = self._battle.fight, self._vehicle
        busy = vehicle.driver if driving and fight.type_of(vehicle).kind != "glider" else ""
        return max((m for who in self.members for m in self._ranges(who, busy)), default=0)

    def _ranges(self, who: Character, driver: str) -> Iterator[int]:
        fight = self._battle.fight
        for held in who.weapons:
            gun = gun_row(fight.rulebook, held.id)
            if gun and (gun.pistol or who.id != driver) and can_be_fired(self._battle, who, held):
                yield max(gun.ranges)
        own = [armament(fight, who, each.id) for each in own_attacks(who)] if who.attacks else []
        for each in own + mounts_to_fire(fight, who):
            if each.ranged and (each.left >= least_use(each.ranged) or each.spares):
                yield max(each.ranged.ranges)

    @property
    def has_only_runners_left(self) -> bool:
        battle = self._battle
        foes = map(battle.mover, battle.enemies(self._vehicle))
        return all(battle.stance(each) == "flee" for each in foes)

    def ordered(self, stance: str) -> Edit:
        """New orders for the vehicle, which those aboard keep when they get out."""
        return Edit((self._vehicle.id, *(each.id for each in self.members)), {"stance": stance})

    def getting_out(self) -> list[Action]:
        return [
            Act(who.id, "leave") for who in self.members if not _mans_a_mount(self._battle, who)
        ]

    def doors(self, foe: Mover, speed: int, *, flees: bool) -> list[Action]:
        """A flier opens up to shoot, unless it has a mount, and shuts its canopy to go faster."""
        fight, vehicle = self._battle.fight, self._vehicle
        kind = fight.type_of(vehicle)
        if kind.kind != "flier" or not self.members or (vehicle.open and not kind.open_speed):
            return []
        meters = range_between(fight, vehicle, carrier(fight, foe)) or 0
        in_reach = not speed or meters - speed <= self.reach
        if vehicle.open:
            wanted = in_reach and not flees
        else:
            slow = not kind.open_speed or speed <= kind.open_speed
            wanted = slow and in_reach and not (flees or fights_shut(fight, vehicle))
        return [] if wanted == vehicle.open else [Edit((vehicle.id,), {"open": wanted})]


def _mans_a_mount(battle: Battle, who: Character) -> bool:
    """Whether they have a mount worth staying at, even if the vehicle will go no farther."""
    fight, ride = battle.fight, battle.fight.vehicles[who.body.aboard]
    if not ride.mounts or ride.is_dead or ride.craft.has("burning"):
        return False
    if battle.stance(who) in {"flee", "charge"} or not mounts_to_fire(fight, who):
        return False
    mark = pick(battle, who)
    return bool(mark and (mark.content or (mark.choice and mark.choice.option.fitted)))


def crew_duty(battle: Battle, who: Character) -> tuple[Action, ...]:
    """Taking the controls, unless it has stopped and there is a fair shot to be had."""
    ride = battle.fight.vehicles[who.body.aboard]
    driven = is_driven(battle.fight, ride) and not has_given_up(battle.fight, ride)
    if driven or ride.craft.crashed or ride.craft.has("going-down"):
        return ()
    if not ride.craft.under_way and battle.stance(who) != "flee":
        mark = pick(battle, who)
        if mark is None or mark.content or _mans_a_mount(battle, who):
            return ()
    return (Act(who.id, "take-over"),) if battle.claim(who.id, ride.id) else ()
