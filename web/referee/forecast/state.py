"""A forecast's job in the workers, and what the page has heard of it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from time import monotonic
from typing import Any, Generic, NamedTuple, TypeVar

from referee.browser.worker import Worker, packed, unpacked
from sfcore.analysis.forecast.evening import EncounterError, EveningForecast, evening_result
from sfcore.analysis.forecast.results import Forecast, Runs, checked_seed, result_of
from sfcore.analysis.forecast.tally import Tally, added
from sfcore.dice.budget import SLICE_SECONDS
from sfcore.errors import BadInputError
from sfcore.evening.encounters import begin
from sfcore.files.saves import dump_fight, from_json, plain, readable, to_json, typed
from sfcore.model.fight import Fight
from sfcore.wording.forecast import EveningReport, Report, evening_report, report

# Seconds until the first report, and between the rest. Each one costs the page a paint.
_FIRST_REPORT, _BETWEEN_REPORTS = 0.2, 0.5
# Fewer runs than this are over before another worker could start.
_LEAST_SHARE = 500
Told = TypeVar("Told", Report, EveningReport)
# A fight alone, or a party with the encounters that it is to meet.
Subject = tuple[Fight | None, tuple[Fight, ...]]


class Settings(NamedTuple):
    fights: int
    seed: int | None
    assumed_range: int
    fleeing: tuple[str, ...] | None


def subject_of(fight: Fight, party: Fight | None) -> Subject:
    """An encounter is forecast against its party, and not the mark that stands for it."""
    return (party, (fight,)) if fight.evening.role == "encounter" else (fight, ())


def mark_of(subject: Subject) -> str:
    """A short text that changes whenever the subject does."""
    fight, encounters = subject
    texts = (dump_fight(each) for each in (fight, *encounters) if each)
    return sha256("".join(texts).encode(errors="surrogatepass")).hexdigest()[:16]


def _reports(forecast: Runs, fights: int, asked: dict[str, Any]) -> Iterator[object]:
    """The tally of this worker's share of the runs, as it grows."""
    lane, lanes = asked.get("share", (0, 1))
    due, until = monotonic() + _FIRST_REPORT, monotonic() + SLICE_SECONDS
    for _ in forecast.playing_these(range(lane, fights, lanes)):
        if monotonic() < until:
            continue
        if forecast.fights and monotonic() >= due:
            yield plain(forecast.tally)
            due = monotonic() + _BETWEEN_REPORTS * lanes
        else:
            yield None
        until = monotonic() + SLICE_SECONDS
    yield plain(forecast.tally)


def job(asked: dict[str, Any]) -> Iterator[object]:
    settings, fight = typed(asked["settings"], Settings), unpacked(asked)
    for encounter in map(unpacked, asked.get("encounters", ())):
        fight = begin(encounter, fight)
        if settings.fleeing == (encounter.players,):
            settings = settings._replace(fleeing=(fight.players,))
    forecast = Forecast(fight, *settings[1:])
    yield from _reports(forecast, settings.fights, asked)


def evening_job(asked: dict[str, Any]) -> Iterator[object]:
    settings = typed(asked["settings"], Settings)
    encounters = [*map(unpacked, asked["encounters"])]
    try:
        forecast = EveningForecast(unpacked(asked), encounters, *settings[1:])
    except EncounterError as error:
        raise BadInputError(f"in “{encounters[error.number].title}”, {error}") from None
    yield from _reports(forecast, settings.fights, asked)


class Run(NamedTuple):
    """A forecast that the referee has asked for on this desk.

    If there are `encounters`, `fight` is the party that meets them.
    """

    desk: str
    fight: Fight
    settings: Settings
    encounters: tuple[Fight, ...] = ()


def _shares(run: Run, most: int) -> list[dict[str, object]]:
    settings = run.settings._replace(seed=checked_seed(run.settings.seed))
    encounters = [*map(packed, run.encounters)]
    asked = packed(run.fight) | {"settings": plain(settings), "encounters": encounters}
    lanes = max(1, min(most, settings.fights // _LEAST_SHARE))
    return [asked | {"share": (lane, lanes)} for lane in range(lanes)]


def fight_told(tally: Tally) -> Report:
    return report(result_of(tally))


def evening_told(tally: Tally) -> EveningReport:
    return evening_report(evening_result(tally))


class Played(NamedTuple):
    """The last run: its desk, the `mark_of` what it played, and how many fights were `wanted`."""

    desk: str = ""
    mark: str = ""
    wanted: int = 0


class ForecastBoard(Generic[Told]):
    """`shown` is the report of the `last` run, and `previous` the one before, of the same desk."""

    def __init__(
        self, worker: Worker, job: str, told: type[Told], tell: Callable[[Tally], Told]
    ) -> None:
        self._worker, self._job = worker, job
        self._told: type[Told] = told
        self._tell: Callable[[Tally], Told] = tell
        self._run: Run | None = None
        self._tallies: dict[int, Tally] = {}
        self.last = Played()
        self.shown: Told | None = None
        self.previous: Told | None = None
        self.running = False
        self.problem = ""
        # The text that is stored, so that a result outlasts the visit.
        self.papers = ""

    def follow(self, wanted: Run | None) -> None:
        """When a run is stopped, what has been played so far stays in view."""
        if wanted is None:
            self._worker.stop(self._job)
            self._end()
        elif wanted is not self._run:
            again = self.last.desk == wanted.desk
            self.previous = (self.shown or self.previous) if again else None
            mark = mark_of((wanted.fight, wanted.encounters))
            self.last = Played(wanted.desk, mark, wanted.settings.fights)
            self._run, self._tallies = wanted, {}
            self.shown, self.problem, self.running = None, "", True
            shares = _shares(wanted, self._worker.lanes)
            self._worker.share_out(self._job, shares, self._hear, self._fail)

    def take_up(self, papers: str) -> None:
        """The result that an earlier visit stored, unless this one has run its own."""
        if self._run is None:
            with suppress(BadInputError), readable():
                last, shown, previous = from_json(papers)
                before = typed(previous, self._told) if previous else None
                self.last, self.shown = typed(last, Played), typed(shown, self._told)
                self.previous, self.papers = before, papers

    def _end(self) -> None:
        if self.running and self.shown:
            self.papers = to_json([*map(plain, (self.last, self.shown, self.previous))])
        self.running = False

    def _hear(self, lane: int, news: object) -> None:
        self._tallies[lane] = typed(news, Tally)
        self.shown = self._tell(added([*self._tallies.values()]))
        if self.shown.fights >= self.last.wanted:
            self._end()

    def _fail(self, why: str) -> None:
        self.running, self.problem = False, f"No forecast: {why}."
