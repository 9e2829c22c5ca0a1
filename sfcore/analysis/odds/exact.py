"""Exact odds for an attack, a move, a crash or a fall."""

from copy import copy
from fractions import Fraction
from typing import Self

from sfcore.analysis.odds.endings import Endings
from sfcore.analysis.odds.summed_damage import Harm
from sfcore.dice import Budget, Spread
from sfcore.errors import BadInputError
from sfcore.model.actions import Attack, Crash, Fall, Mishap, Move
from sfcore.model.fight import Fight
from sfcore.model.vehicle import Craft
from sfcore.rules.combat.attacks import plan_attack
from sfcore.rules.combat.volley import Volley
from sfcore.rules.core.scene import Ride, Scene, Victim
from sfcore.rules.vehicles.mishaps import plan_crash, plan_fall, plan_mishap
from sfcore.rules.vehicles.moving import Motion, plan_move

Risky = Attack | Move | Crash | Mishap | Fall


def _plan(fight: Fight, action: Risky) -> tuple[Volley | Motion, str]:
    """The plan, and whom it is chiefly about."""
    if isinstance(action, Attack):
        return plan_attack(fight, action), action.targets[0]
    if isinstance(action, Fall):
        return plan_fall(fight, action), action.by
    if isinstance(action, Crash):
        return plan_crash(fight, action), action.vehicle
    if isinstance(action, Mishap):
        return plan_mishap(fight, action), action.vehicle
    if isinstance(action, Move):
        return plan_move(fight, action), action.vehicle
    raise BadInputError("odds are for an attack, a move, a crash, a mishap or a fall", "action")


class Odds:
    """The chances of an action, as fractions, each worked out when it is first asked for.

    They are `about` the first target, or whoever moves, crashes or falls. For a vehicle, those
    of a person are its driver's. Past the `budget`, TooLargeError is raised.
    """

    margin = 0.0

    def __init__(self, fight: Fight, action: Risky, budget: Budget | None = None) -> None:
        self._plan, self.about = _plan(fight, action)
        self._stage = self._plan.stage
        self._targets = action.targets if isinstance(action, Attack) else ()
        # The copies that `of` makes share it, and so all that is worked out.
        self._endings = Endings(self._plan, budget or Budget(), moving=isinstance(action, Move))

    @property
    def people(self) -> list[str]:
        """The ids of all whom the action can reach, even by a grenade that misses on the map."""
        return list(self._stage.victims)

    @property
    def misses_land(self) -> bool:
        """Whether this is a grenade whose misses go off on the map, and so are counted."""
        grenade = self._endings.grenade
        return bool(grenade and grenade.strays)

    def of(self, ident: str) -> Self:
        """The same action's odds for another of those it can reach, such as a passenger."""
        stage = self._stage
        if not any(ident in each for each in (stage.victims, stage.rides, stage.walls)):
            raise BadInputError(f"this cannot reach {stage.fight.piece(ident).name}", "of")
        other = copy(self)
        other.about = ident
        return other

    @property
    def chance(self) -> int:
        """The first shot's chance to hit, before automatic hits and misses."""
        return self._volley.to_hit.chance

    @property
    def column(self) -> str:
        """The first shot's strike column, such as +4."""
        if not self._volley.to_hit.column:
            raise BadInputError('only system = "zebulon" has columns', "column")
        return self._volley.to_hit.column

    @property
    def hit(self) -> Fraction:
        """That any shot aimed at the target hits."""
        return self._endings.hit(self._volley.stage.target(self.about))

    @property
    def wound(self) -> Fraction:
        """That the person loses any stamina."""
        return self._fates().chance(lambda fate: fate.lost > 0)

    @property
    def down(self) -> Fraction:
        """That the person is not active afterwards."""
        return self._endings.down(self._victim("odds.down"))

    @property
    def kill(self) -> Fraction:
        return self._fates().chance(lambda fate: fate.dead)

    @property
    def damage(self) -> dict[int, Fraction]:
        """The chance of each loss of stamina, after defenses, from the least up."""
        return dict(sorted(self._fates().by(lambda fate: fate.lost).items()))

    @property
    def effect(self) -> Fraction:
        """That the vehicle suffers any result but No Effect."""
        return self._endings.effect(self._ride("odds.effect"))

    @property
    def results(self) -> dict[str, Fraction]:
        """The chance of each row of the damage table, by id, being the worst that is suffered."""
        ride = self._ride("odds.results")
        worst = self._endings.of_ride(ride).by(lambda end: end.worst)
        chances = {}
        for row in ride.book.damage_table(ride.type).values():
            chances[row.id] = worst.pop(0 if row.effect == "none" else row.low, Fraction(0))
        return chances

    @property
    def crash(self) -> Fraction:
        """That the vehicle has crashed afterwards."""
        return self._endings.of_ride(self._ride("odds.crash")).chance(lambda end: end.crashed)

    @property
    def stop(self) -> Fraction:
        """That a person or driver is down, a vehicle halted or bound to be, or a wall breached."""
        target = self._stage.target(self.about)
        if isinstance(target, Victim):
            return self.down
        if not isinstance(target, Ride):
            return self._endings.ever("breach", lambda scene: not scene.walls[target.place], target)
        drivers = [each for each in target.riders if each.id == target.vehicle.driver]

        def stopped(scene: Scene) -> bool:
            driverless = any(not scene.bodies[each.place].active for each in drivers)
            return driverless or _halts(target.vehicle.craft, scene.crafts[target.place])

        return self._endings.ever("stop", stopped, target, *drivers)

    @property
    def _volley(self) -> Volley:
        if not isinstance(self._plan, Volley):
            raise BadInputError("only an attack has a chance to hit", "odds.hit")
        return self._plan

    def _victim(self, place: str) -> Victim:
        stage, about = self._stage, self.about
        who = stage.rides[about].vehicle.driver if about in stage.rides else about
        if who not in stage.victims:
            raise BadInputError("the first target is not a character", place)
        return stage.victims[self._endings.stand_ins.get(who, who)]

    def _ride(self, place: str) -> Ride:
        rides = self._stage.rides
        for ident in (self.about, *self._targets, *rides):
            if ident in rides:
                return rides[self._endings.stand_ins.get(ident, ident)]
        raise BadInputError("no target is a vehicle", place)

    def _fates(self) -> Spread[Harm]:
        return self._endings.fates(self._victim("odds.damage"))


def _halts(before: Craft, after: Craft) -> bool:
    halted = before.under_way and not after.under_way
    return after.crashed or halted or after.has_any("stopping")
