"""What a rule asks the dice, what they answer, and what is kept of both."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from sfcore.dice.notation import Pool
from sfcore.event_kinds import EventKind

T = TypeVar("T")


class Band(NamedTuple, Generic[T]):
    """Totals up to `top` give this outcome. The last band of a table also takes all above it.

    A `printed` result may be read off the referee's own book, so picking it is not fudging.
    """

    top: int
    outcome: T
    label: str
    printed: bool = False


def band_at(bands: Sequence[Band[T]], total: int) -> Band[T]:
    for band in bands:
        if total <= band.top:
            return band
    return bands[-1]


@lru_cache(maxsize=512)
def either(percent: int, low: str = "Pass", high: str = "Fail") -> tuple[Band[bool], ...]:
    """d100 read as true at or under the percent."""
    return Band(percent, outcome=True, label=low), Band(100, outcome=False, label=high)


class DeclaredShot(NamedTuple):
    """Which of an attacker's declared shots or blows is being rolled.

    `down` is the state of its `targets`, if none of them is still up.
    """

    by: str
    number: int
    of: int
    targets: tuple[str, ...] = ()
    down: str = ""
    blows: bool = False

    @property
    def is_wasted(self) -> bool:
        """A first shot at someone who is down was meant for them."""
        return bool(self.down) and self.number > 1


class Question(NamedTuple):
    """A roll (`pool`, read on `bands` if it has them) or a choice among `options`.

    A roll that is part of an attack has the ids of its `targets`, and which `shot` it is. A choice
    may be `about` something that is no piece, such as a wall.
    """

    ask: str
    who: str
    pool: Pool | None = None
    bands: Sequence[Band[Any]] = ()
    options: tuple[str, ...] = ()
    default: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    shot: DeclaredShot | None = None
    about: str = ""

    @property
    def id(self) -> str:
        return f"{self.ask}:{self.who}:{self.pool or ','.join(self.options)}"

    @property
    def results(self) -> list[str]:
        """The results a referee may pick in place of rolling."""
        return list(dict.fromkeys(band.label for band in self.bands))


class Answer(NamedTuple):
    """The total `shown`, or what the referee `picked`: one result, or any of a choice."""

    question: str = ""
    shown: int = 0
    picked: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()


class Rolled(NamedTuple):
    """One answered roll. `number` is its place among the action's answers.

    One that was read off a book has a `result`, but was neither `shown` nor `picked`.
    """

    number: int
    ask: str
    who: str
    pool: Pool
    shown: int
    faces: tuple[int, ...] = ()
    result: str = ""
    picked: bool = False


class Note(NamedTuple):
    """Something a rule told, with the rolls made since the note before."""

    kind: EventKind
    who: str
    facts: dict[str, Any]
    rolls: tuple[Rolled, ...]
