"""The page's background workers, shared among the jobs of `referee.jobs`.

Each job has a name. Starting one replaces only the job of the same name; the rest carry on. Most
run in the first worker, and a long one may have a share in each.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from referee.browser.host import Host
from sfcore.files import saves
from sfcore.files.saves import from_json, to_json
from sfcore.model.fight import Fight

_tickets = count(1)


def packed(fight: Fight) -> dict[str, object]:
    """The fight as part of what a job is asked."""
    return {"rulebook": saves.dump_rulebook(fight.rulebook), "fight": saves.dump_fight(fight)}


def unpacked(asked: dict[str, Any]) -> Fight:
    book = saves.load_rulebook(asked["rulebook"])
    return saves.load_fight(asked["fight"], lambda _: book)


class _Job(NamedTuple):
    name: str
    # The number of the worker that it runs in.
    lane: int
    asked: str
    heard: Callable[[Any], None]
    failed: Callable[[str], None]


class Worker:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._jobs: dict[int, _Job] = {}

    @property
    def lanes(self) -> int:
        """How many workers this device has room for."""
        return self._host.workers()

    def start(
        self, name: str, asked: object, heard: Callable[[Any], None], failed: Callable[[str], None]
    ) -> None:
        """`heard` gets what the job yields, and `failed` the reason if it cannot finish.

        A report may be skipped or heard twice, so each must stand alone. The last always arrives.
        """
        self.share_out(name, [asked], lambda _lane, news: heard(news), failed)

    def share_out(
        self,
        name: str,
        shares: Sequence[object],
        heard: Callable[[int, Any], None],
        failed: Callable[[str], None],
    ) -> None:
        """Like `start`, with each share in a worker of its own. `heard` is told which reports."""
        lanes = self._drop(name) | {*range(len(shares))}
        for lane, asked in enumerate(shares):
            job = _Job(name, lane, to_json(asked), partial(heard, lane), failed)
            self._jobs[next(_tickets)] = job
        for lane in sorted(lanes):
            self._send(lane)

    def stop(self, name: str) -> None:
        for lane in self._drop(name):
            self._send(lane)

    def _drop(self, name: str) -> set[int]:
        """The lanes that it was in."""
        tickets = [ticket for ticket, job in self._jobs.items() if job.name == name]
        return {self._jobs.pop(each).lane for each in tickets}

    def _in(self, lane: int) -> dict[int, _Job]:
        return {ticket: job for ticket, job in self._jobs.items() if job.lane == lane}

    def _send(self, lane: int) -> None:
        if wanted := [(ticket, job.name, job.asked) for ticket, job in self._in(lane).items()]:
            self._host.work(to_json(wanted), self._hear, partial(self._fail, lane), lane)
        else:
            self._host.cancel_work(lane)

    def _hear(self, text: str) -> None:
        ticket, name, kind, news = from_json(text)
        job = self._jobs.get(ticket)
        if job is None:
            return
        if kind == "report":
            job.heard(news)
            return
        del self._jobs[ticket]
        if kind == "failed":
            self.stop(name)
            job.failed(news)

    def _fail(self, lane: int, why: str) -> None:
        jobs = self._in(lane)
        if lane:
            # There may be no memory for another worker, so the first takes its shares.
            self._jobs |= {ticket: job._replace(lane=0) for ticket, job in jobs.items()}
            self._send(0)
            return
        for ticket in jobs:
            del self._jobs[ticket]
        for job in jobs.values():
            self.stop(job.name)
            job.failed(why)
