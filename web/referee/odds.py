"""The odds beside the Roll button. They follow each tap, and never delay it."""

from fractions import Fraction

from referee.host import Host
from sfcore.analysis.odds import Odds
from sfcore.dice import TooLargeError
from sfcore.files.saves import dump_fight, dump_rulebook, from_json, plain, to_json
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
    odds, target = Odds(fight, attack, budget), attack.targets[0]
    if target in fight.vehicles:
        return {"Any effect": percent(odds.effect)}
    return {"Target down": percent(odds.down)} if target in fight.characters else {}


class OddsBoard:
    """`shown` stays up, marked as `working`, until the odds of the newest question are in."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._asked: tuple[Fight, Attack] | None = None
        self._started = self._in_worker = False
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
        if self._in_worker:
            self._in_worker = False
            self._host.cancel_work()
        try:
            self._hear(asked, chances(fight, attack, BUDGET))
        except TooLargeError:
            job = {"rulebook": dump_rulebook(fight.rulebook), "fight": dump_fight(fight)}
            self._in_worker = True
            self._host.work(
                to_json(job | {"job": "odds", "attack": plain(attack)}),
                lambda text: self._hear(asked, from_json(text)),
            )
        return not self.working

    def _hear(self, asked: tuple[Fight, Attack], shown: Chances) -> None:
        if asked is self._asked:
            self.shown, self.working, self._in_worker = shown, False, False
