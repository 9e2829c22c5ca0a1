"""The questions a rule may ask, and the source that answers them at random."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from random import Random
from typing import Any, Concatenate, ParamSpec, TypeVar

from sfcore.dice.notation import D100, Pool
from sfcore.dice.questions import Band, DeclaredShot, Note, band_at, either
from sfcore.event_kinds import EventKind

T = TypeVar("T")
State = TypeVar("State", bound=Hashable)
Item = TypeVar("Item", bound=Hashable)
P = ParamSpec("P")


class Dice(ABC):
    """Where a rule gets its rolls. `ask` names the roll and `who` is the id of its roller."""

    notes: Sequence[Note] = ()
    # Whether `tell` does anything. The busiest rules ask before they gather facts to tell.
    listens = False

    @abstractmethod
    def total(self, ask: str, who: str, pool: Pool) -> int:
        """The sum of the dice and their bonus."""

    def lookup(self, ask: str, who: str, pool: Pool, bands: Sequence[Band[T]]) -> T:
        """The outcome that the total gives on a table."""
        return band_at(bands, self.total(ask, who, pool)).outcome

    def check(self, ask: str, who: str, score: int) -> bool:
        """Whether d100 comes up at or under the score."""
        return self.lookup(ask, who, D100, either(score))

    def choose(
        self,
        ask: str,
        who: str,
        options: tuple[str, ...],
        default: tuple[str, ...],
        about: str = "",
    ) -> tuple[str, ...]:
        """Any number of the options, such as who jumps."""
        del ask, who, options, about
        return default

    def confirm(self, ask: str, who: str, about: str) -> bool:
        """Whether something happens as the map says. The referee may know better."""
        return bool(self.choose(ask, who, (who,), (who,), about))

    def tell(self, kind: EventKind, who: str, /, **facts: object) -> None:
        """Report what happened. Only a source that keeps a record listens."""
        del kind, who, facts

    def aim(self, who: str, targets: tuple[str, ...]) -> None:
        """Say whom the attack rolls of `who` are against from now on, for a prompt to name."""
        del who, targets

    def firing(self, shot: DeclaredShot | None) -> None:
        """Say which shot the rolls from now on are part of, for a prompt to name."""
        del shot

    # In play the helpers below are plain calls. They are what keeps exact odds cheap. `inflict`
    # and the `_roughly` ones assume something of the rules, so only `RoughAnswers` acts on them.

    def chain(
        self, step: Callable[["Dice", State, Item], State], state: State, items: tuple[Item, ...]
    ) -> State:
        """Apply the step once for each item. Odds merge equal states between items."""
        for item in items:
            state = step(self, state, item)
        return state

    def step(self, step: Callable[Concatenate["Dice", P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Call a step. Odds work out its outcomes once for the same arguments."""
        return step(self, *args, **kw)

    def step_roughly(
        self, step: Callable[["Dice", Item], T], plan: Item, kind: Callable[[T], object]
    ) -> T:
        """A step whose detail only later items of a chain need.

        In the last item, odds follow only one outcome of each `kind`.
        """
        del kind
        return step(self, plan)

    def inflict(
        self, ask: str, who: str, pool: Pool, harm: Callable[["Dice", int, Item], T], plan: Item
    ) -> T:
        """Roll a total for a step that asks no dice, and never goes better for a higher one.

        Odds search for the totals at which its outcome changes, and do not try them all.
        """
        return harm(self, self.total(ask, who, pool), plan)

    def aside(self, step: Callable[["Dice", T, Any], T], state: T, plan: object) -> T:
        """Call a step that changes no odds, such as a duration. Odds leave the state as it is."""
        return step(self, state, plan)

    def aside_roughly(self, step: Callable[["Dice", T, Any], T], state: T, plan: object) -> T:
        """Like `aside`, for a step whose outcome some other rule might look at."""
        return step(self, state, plan)

    def lookup_roughly(
        self, ask: str, who: str, pool: Pool, bands: Sequence[Band[T]], kind: Callable[[T], object]
    ) -> T:
        """A lookup. Odds follow only one outcome of each `kind`, which stands for them all.

        The kinds must be the same each time that this roller is asked this.
        """
        del kind
        return self.lookup(ask, who, pool, bands)

    def follows(self, victim: str) -> bool:
        """Whether this piece's fate is wanted. Odds follow only what bears on their question."""
        del victim
        return True


class RandomDice(Dice):
    """Rolls everything and keeps no record. With no seed, the operating system gives one."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed).random

    def faces(self, pool: Pool) -> list[int]:
        random, sides = self._random, pool.sides
        return [int(random() * sides) + 1 for _ in range(pool.number)]

    def total(self, ask: str, who: str, pool: Pool) -> int:
        del ask, who
        number, sides, bonus = pool
        if number == 1:
            return int(self._random() * sides) + 1 + bonus
        return sum(self.faces(pool)) + bonus
