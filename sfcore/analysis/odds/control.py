"""The chance of keeping control through a move."""

from fractions import Fraction

from sfcore.dice import Dice, Pool
from sfcore.model.actions import Move
from sfcore.model.fight import Fight
from sfcore.model.vehicle import Vehicle
from sfcore.rules.vehicles.moving import plan_move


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

    def follows(self, victim: str) -> bool:
        """A crash's injuries are of no interest."""
        del victim
        return False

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
