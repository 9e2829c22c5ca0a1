"""Exact odds for an attack or a move."""

from collections.abc import Callable
from fractions import Fraction

from sfcore.dice import Dice, EveryAnswer, Pool
from sfcore.errors import BadInputError
from sfcore.model.actions import Attack, Move
from sfcore.model.fight import Fight
from sfcore.model.vehicle import Vehicle
from sfcore.rules.attacks import plan_attack
from sfcore.rules.moving import plan_move
from sfcore.rules.scene import Scene


class Odds:
    """The chances of an attack, as fractions, each worked out when it is asked for.

    They are about the first target. A `budget` caps the work: past it, TooLargeError is raised.
    """

    def __init__(self, fight: Fight, attack: Attack, budget: int | None = None) -> None:
        self._volley = plan_attack(fight, attack)
        self._targets = attack.targets
        self._budget = budget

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
    def down(self) -> Fraction:
        """That the target, or a vehicle's driver, is not active afterwards."""
        stage, first = self._volley.stage, self._targets[0]
        who = stage.rides[first].vehicle.driver if first in stage.rides else first
        if who not in stage.victims:
            raise BadInputError("the first target is not a character", "odds.down")
        place = stage.victims[who].place
        return self._ever(lambda scene: not scene.bodies[place].active, who)

    @property
    def effect(self) -> Fraction:
        """That the target vehicle suffers any result but No Effect."""
        stage = self._volley.stage
        rides = [stage.rides[each] for each in self._targets if each in stage.rides]
        rides += stage.rides.values()
        if not rides:
            raise BadInputError("no target is a vehicle", "odds.effect")
        return self._ever(lambda scene: scene.worst[rides[0].place] > 0)

    def _ever(self, happened: Callable[[Scene], bool], *victims: str) -> Fraction:
        """The chance of something that, once it has happened, stays so."""
        # A driver who is shot changes what later shots do to the vehicle.
        drivers = {ride.vehicle.driver for ride in self._volley.stage.rides.values()}
        followed = {*victims, *drivers.intersection(self._targets)}
        dice = EveryAnswer(followed, lambda s: isinstance(s, Scene) and happened(s), self._budget)
        return dice.spread(self._volley.roll).chance(happened)


class CleanRun(Dice):
    """Passes every check, and multiplies up the chances of those that one driver makes."""

    def __init__(self, vehicle: Vehicle) -> None:
        self._vehicle = vehicle.id
        self._driver = vehicle.driver or vehicle.id
        self.chance = Fraction(1)
        self.checks: list[tuple[str, Fraction]] = []

    def check(self, ask: str, who: str, score: int) -> bool:
        if who == self._driver:
            self.checks.append((ask, Fraction(max(0, min(score, 100)), 100)))
            self.chance *= self.checks[-1][1]
        return True

    def total(self, ask: str, who: str, pool: Pool) -> int:
        del ask, who
        return pool.number + pool.bonus

    def tell(self, kind: str, who: str, /, **facts: object) -> None:
        # With nobody at the controls a check fails without being asked.
        del facts
        if kind == "no-driver" and who == self._vehicle:
            self.chance = Fraction(0)


def odds_of_control(fight: Fight, move: Move) -> Fraction:
    """The chance that the driver passes every check of the move."""
    trip, vehicle = plan_move(fight, move), fight.vehicles[move.vehicle]
    dice = CleanRun(vehicle)
    trip.roll(dice)
    return dice.chance
