"""The shots that a map still shows."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from sfcore.model.events import Event
from sfcore.model.fight import Fight
from sfcore.model.place import Point
from sfcore.play.journal import Entry


class Shot(NamedTuple):
    """Its `age` is 0 this turn, and 1 the next."""

    start: Point
    end: Point
    hit: bool
    age: int


def recent_fire(fight: Fight, entries: Iterable[Entry]) -> Iterator[tuple[Event, int]]:
    """Each attack on the map in this turn and the last, with its age. `entries` go newest first."""
    for entry in takewhile(lambda each: 0 <= fight.turn - each.turn <= 1, entries):
        yield from ((event, fight.turn - entry.turn) for event in entry.events if event.lines)


def shots_of(fire: Iterable[tuple[Event, int]]) -> tuple[Shot, ...]:
    """One for each line of fire, of its latest turn. It is a hit if any shot along it was."""
    shots: dict[tuple[Point, Point], Shot] = {}
    for event, age in fire:
        for line in event.lines:
            known = shots.get(line)
            if known is None or (known.age == age and not known.hit):
                shots[line] = Shot(*line, event.kind == "hit", age)
    return tuple(shots.values())
