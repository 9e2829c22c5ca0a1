"""The odds beside the Roll button. They follow each tap, and never delay it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from referee.worker import Worker, packed, unpacked
from sfcore.analysis.odds import Odds
from sfcore.dice import Budget, TooLargeError
from sfcore.files.saves import plain, typed
from sfcore.model.actions import Attack
from sfcore.model.fight import Fight

# The paths that the page follows itself. Anything larger goes to the worker.
BUDGET = 1500
Chances = dict[str, str]


def percent(chance: Fraction | float) -> str:
    """Rounded, but never to a certainty that is not one."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return (
        f"{float(chance):.1%}"
        if 0 < chance < 0.095 or 0.995 <= chance < 1
        else f"{float(chance):.0%}"
    )


def chances(fight: Fight, attack: Attack, budget: int | None = None) -> Chances:
    odds, target = Odds(fight, attack, Budget(budget) if budget else None), attack.targets[0]
    if target in fight.vehicles:
        return {"Any effect": percent(odds.effect)}
    return {"Target down": percent(odds.down)} if target in fight.characters else {}


class OddsBoard:
    """`shown` stays up, marked as `working`, until the odds of the newest question are in."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._asked: tuple[Fight, Attack] | None = None
        self._started = False
        self.shown: Chances = {}
        self.working = False

    def ask(self, fight: Fight, attack: Attack) -> None:
        if (fight, attack) != self._asked:
            self._asked, self._started, self.working = (fight, attack), False, True

    def work(self) -> bool:
        """Work on the newest question, once the tap is painted. True if there is news."""
        if self._started or self._asked is None:
            return False
        self._started = True
        asked = self._asked
        fight, attack = asked
        try:
            self._hear(asked, chances(fight, attack, BUDGET))
            self._worker.stop("odds")
        except TooLargeError:
            self._worker.start(
                "odds",
                {"attack": plain(attack)} | packed(fight),
                lambda shown: self._hear(asked, shown),
                lambda _why: self._hear(asked, {}),
            )
        return not self.working

    def _hear(self, asked: tuple[Fight, Attack], shown: Chances) -> None:
        if asked is self._asked:
            self.shown, self.working = shown, False


def job(asked: dict[str, Any]) -> Iterator[Chances]:
    yield chances(unpacked(asked), typed(asked["attack"], Attack))
