"""The odds beside the Roll button. They follow each tap, and never delay it."""

from collections.abc import Iterator
from typing import Any

from referee.browser.worker import Worker, packed, unpacked
from referee.odds.figures import Foreseeable, Outlook, exact, working_out
from sfcore.dice import Budget, TooLargeError
from sfcore.files.saves import plain, typed
from sfcore.model import actions
from sfcore.model.fight import Fight

# The paths that the page follows itself, which is about as long as a tap. More go to the worker.
PAGE_PATHS = 800
# How long the worker tries for exact odds, and how many outcomes it may keep, before it samples.
WORKER_SECONDS, WORKER_OUTCOMES = 2, 100_000

Asked = tuple[Fight, Foreseeable]


class OddsBoard:
    """`shown` stays up, marked as `working`, until the odds of the newest question are in."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self.asked: Asked | None = None
        self._started = False
        self.shown = Outlook()
        self.working = False

    def ask(self, asked: Asked | None) -> None:
        # Actions are tuples, so two of different kinds could be equal.
        if asked == self.asked and type(asked and asked[1]) is type(self.asked and self.asked[1]):
            return
        self.asked, self._started, self.working = asked, False, asked is not None
        self._worker.stop("odds")
        if asked is None:
            self.shown = Outlook()

    def work(self) -> bool:
        """Work on the newest question, once the tap is painted. True if there is news."""
        if self._started or self.asked is None:
            return False
        self._started, self.working, self.shown = True, False, Outlook()
        fight, action = self.asked
        try:
            self.shown = exact(fight, action, Budget(PAGE_PATHS))
        except TooLargeError:
            self.working = True
            self.shown = Outlook(note="Working out the odds…")
            asked = {"kind": type(action).__name__, "action": plain(action)}
            self._worker.start("odds", asked | packed(fight), self._hear, self._fail)
        return True

    def _hear(self, outlook: list[Any]) -> None:
        self.shown, self.working = Outlook(*outlook), False

    def _fail(self, why: str) -> None:
        cause = why.strip().rpartition("\n")[2]
        self.shown, self.working = Outlook(note=f"No odds for this one. {cause}"), False


def job(asked: dict[str, Any]) -> Iterator[Outlook | None]:
    fight, action = unpacked(asked), typed(asked["action"], getattr(actions, asked["kind"]))
    budget = Budget(seconds=WORKER_SECONDS, outcomes=WORKER_OUTCOMES)
    outlook = yield from working_out(fight, action, budget)
    yield outlook
