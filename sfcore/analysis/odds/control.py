"""The chance of keeping control through a move."""

from fractions import Fraction

from sfcore.dice import Rehearsal
from sfcore.model.actions import Move
from sfcore.model.fight import Fight
from sfcore.model.vehicle import Vehicle
from sfcore.rules.vehicles.moving import plan_move


class CleanRun(Rehearsal):
    """Multiplies up the chances of the checks that one driver passes."""

    def __init__(self, vehicle: Vehicle) -> None:
        super().__init__(injuries=False)
        self._vehicle = vehicle.id
        self._driver = vehicle.driver or vehicle.id
        self.chance = Fraction(1)
        self.checks: list[tuple[str, Fraction]] = []

    def check(self, ask: str, who: str, score: int) -> bool:
        if who == self._driver:
            self.checks.append((ask, Fraction(max(0, min(score, 100)), 100)))
            self.chance *= self.checks[-1][1]
        return super().check(ask, who, score)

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
