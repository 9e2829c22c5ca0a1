"""A forecast: many playings of one fight, added up with their margins."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Mapping
from math import sqrt
from secrets import randbelow
from typing import NamedTuple, Self

from sfcore.analysis.forecast.opening import MOST_TURNS, USUAL_RANGE, opening
from sfcore.analysis.forecast.playout import play_out
from sfcore.analysis.forecast.tally import PLAYED, Fact, LineUp, Side, Tally, facts_of, line_up
from sfcore.dice import Dice, RandomDice
from sfcore.dice.budget import Sliced, at_once
from sfcore.errors import BadInputError, within
from sfcore.model.fight import Fight
from sfcore.tactics.battle import Battle

USUAL_FIGHTS, MOST_FIGHTS = 2000, 1_000_000
LARGEST_SEED = 999_999_999
# Standard deviations for 95% confidence.
_Z = 1.959964


class Interval(NamedTuple):
    """A figure, and its 95% interval."""

    value: float
    low: float
    high: float


def share(count: int, fights: int) -> Interval:
    """The Wilson interval, which stays honest when the count is none or all."""
    value, pull = count / fights, _Z * _Z / fights
    middle = (value + pull / 2) / (1 + pull)
    half = _Z * sqrt(value * (1 - value) / fights + pull / (4 * fights)) / (1 + pull)
    return Interval(value, middle - half if count else 0.0, middle + half if value < 1 else 1.0)


def mean(counts: Counter[int]) -> Interval:
    """The mean of amounts that came up so many times each."""
    fights = counts.total() or 1
    value = sum(amount * times for amount, times in counts.items()) / fights
    squares = sum((amount - value) ** 2 * times for amount, times in counts.items())
    half = _Z * sqrt(squares / max(1, fights - 1) / fights)
    return Interval(value, max(0.0, value - half), value + half)


class Fate(NamedTuple):
    """A squad drops when it breaks, and dies when it is wiped out."""

    id: str
    name: str
    drops: Interval
    dies: Interval


class SideResult(NamedTuple):
    """`ammunition` is what the side spends in a fight, by unit."""

    name: str
    flees: bool
    wins: Interval
    gets_away: Interval
    anyone_dies: Interval
    members: tuple[Fate, ...]
    ammunition: dict[str, Interval]


class ForecastResult(NamedTuple):
    """`assumed_range` is None if every range was known. `longest` is in turns, as `turns` is."""

    fights: int
    seed: int
    sides: tuple[SideResult, ...]
    all_down: Interval
    stalemate: Interval
    turns: Interval
    longest: int
    turn_limit: int
    assumed_range: int | None
    cues: int = 0
    # The names of those who are alive, and too far gone to take part.
    left_out: tuple[str, ...] = ()


def new_seed() -> int:
    """Short enough to read out and type in again."""
    return randbelow(100_000)


def checked_seed(seed: int | None) -> int:
    return new_seed() if seed is None else within(seed, 0, LARGEST_SEED, "seed")


def fights_in(counts: Mapping[Fact, int]) -> int:
    if not counts.get(PLAYED):
        raise BadInputError("no fight has been played yet")
    return counts[PLAYED]


def result_of(tally: Tally, leg: int = 0) -> ForecastResult:
    """What the playings of one fight add up to."""
    counts, line = dict(tally.counts), tally.line_ups[leg]
    fights = fights_in(counts)
    turns: Counter[int] = Counter()
    spent: dict[str, dict[str, Counter[int]]] = {side.name: {} for side in line.sides}
    # In order, so that the sums are the same to the last digit however the runs were shared out.
    for fact, times in sorted(counts.items()):
        if fact.leg == leg and fact.kind == "turns":
            turns[fact.amount] = times
        elif fact.leg == leg and fact.kind == "spends":
            spent[fact.whose].setdefault(fact.unit, Counter())[fact.amount] = times

    def chance(kind: str, whose: str = "") -> Interval:
        return share(counts.get(Fact(kind, whose, leg=leg), 0), fights)

    def side_result(side: Side) -> SideResult:
        name, members = side.name, side.members.items()
        fates = (Fate(k, each, chance("drops", k), chance("dies", k)) for k, each in members)
        ammunition = {
            unit: mean(amounts + Counter({0: turns.total() - amounts.total()}))
            for unit, amounts in sorted(spent[name].items())
        }
        wins, gets_away, dies = (chance(k, name) for k in ("wins", "gets-away", "anyone-dies"))
        return SideResult(name, side.flees, wins, gets_away, dies, tuple(fates), ammunition)

    return ForecastResult(
        fights,
        tally.seed,
        tuple(map(side_result, line.sides)),
        chance("all-down"),
        chance("stalemate"),
        mean(turns),
        max(turns, default=0),
        MOST_TURNS,
        line.assumed_range,
        line.cues,
        line.left_out,
    )


class Runs(ABC):
    """Plays something out as often as asked.

    Each run has dice of its own, from the seed and its number. So a seed gives the same result in
    any batches, and on any number of cores.
    """

    line_ups: tuple[LineUp, ...]

    def __init__(self, seed: int | None) -> None:
        self.seed = checked_seed(seed)
        self.counts: Counter[Fact] = Counter()

    @abstractmethod
    def _run(self, dice: Dice) -> Sliced[set[Fact]]: ...

    @property
    def fights(self) -> int:
        return self.counts[PLAYED]

    @property
    def tally(self) -> Tally:
        return Tally(self.seed, self.line_ups, tuple(self.counts.items()))

    def play(self, fights: int = USUAL_FIGHTS) -> Self:
        """Play this many more."""
        at_once(self.playing(fights))
        return self

    def playing(self, fights: int) -> Sliced[None]:
        """Like `play`, but it yields several times in each turn. Only whole runs count."""
        more = within(fights, 1, MOST_FIGHTS, "fights")
        return self.playing_these(range(self.fights, self.fights + more))

    def playing_these(self, numbers: range) -> Sliced[None]:
        """One core's share of the runs."""
        for number in numbers:
            facts = yield from self._run(RandomDice(number * (LARGEST_SEED + 1) + self.seed))
            self.counts.update([*facts, PLAYED])


class Forecast(Runs):
    """Plays the fight out as often as asked. A seed gives the same fights in any batches.

    Enemies whose range the fight does not know start `assumed_range` meters apart. The sides that
    are `fleeing` run for it; with None, those who are being chased do.
    """

    def __init__(
        self,
        fight: Fight,
        seed: int | None = None,
        assumed_range: int = USUAL_RANGE,
        fleeing: Collection[str] | None = None,
    ) -> None:
        super().__init__(seed)
        self._start = start = opening(fight, assumed_range, fleeing)
        self.line_ups = (line_up(start, assumed_range),)
        self._battle = Battle(start.first_turn, RandomDice(self.seed))
        self._battle.measure_up()

    def _run(self, dice: Dice) -> Sliced[set[Fact]]:
        ending = yield from play_out(self._start, self._battle.afresh(dice))
        return facts_of(self.line_ups[0].sides, self._start.fight, ending)

    @property
    def result(self) -> ForecastResult:
        """What the fights so far add up to."""
        return result_of(self.tally)
