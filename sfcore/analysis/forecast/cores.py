"""Sharing a forecast's runs among processes, for the command. The page has workers for that."""

import os
import signal
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from itertools import islice
from threading import Thread
from time import monotonic

from sfcore.analysis.forecast.results import Runs
from sfcore.analysis.forecast.tally import Fact
from sfcore.dice.budget import Sliced, at_once

# Windows can wait on no more processes than this.
MOST_CORES = 61
# Starting a process takes about so many seconds, so a short forecast is over before it could help.
ALONE_SECONDS = 0.5
_BATCH_SECONDS = 0.2
# In a helping process, its own copy of the forecast.
_own: list[Runs] = []


def usable_cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return min(MOST_CORES, len(allowed(0)) if allowed else os.cpu_count() or 1)


def play_on_cores(
    forecast: Runs, make: Callable[[], Runs], fights: int, cores: int
) -> Sliced[None]:
    """Play up to so many fights, yielding whenever more are counted. They are counted in order.

    `make` gives a copy of the forecast, and has to survive pickling.
    """
    began, shared = monotonic(), cores < 2
    while forecast.fights < fights:
        yield
        forecast.play(1)
        spent = monotonic() - began
        each = max(spent / forecast.fights, 1e-6)
        if not shared and min(spent, each * (fights - forecast.fights) / 2) >= ALONE_SECONDS:
            shared, size = True, max(1, round(_BATCH_SECONDS / each))
            # Where processes cannot be had, or one is killed, this one plays the rest.
            with suppress(OSError, RuntimeError):
                for counts in _batches(make, range(forecast.fights, fights), size, cores):
                    forecast.counts.update(counts)
                    yield


def _batches(
    make: Callable[[], Runs], numbers: range, size: int, cores: int
) -> Iterator[Counter[Fact]]:
    # The page's Python has neither.
    from concurrent.futures.process import ProcessPoolExecutor
    from multiprocessing import get_context

    batches = (numbers[at : at + size] for at in range(0, len(numbers), size))
    pool = ProcessPoolExecutor(cores, get_context("spawn"), _begin, (make,))
    waiting: deque[Future[Counter[Fact]]] = deque()
    try:
        while True:
            waiting += (
                pool.submit(_play, each) for each in islice(batches, 3 * cores - len(waiting))
            )
            if not waiting:
                return
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _begin(make: Callable[[], Runs]) -> None:
    # Ctrl-C reaches every process, and is the first one's to deal with.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    _own.append(make())


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _play(numbers: range) -> Counter[Fact]:
    forecast = _own[0]
    forecast.counts = Counter()
    at_once(forecast.playing_these(numbers))
    return forecast.counts
