"""The ranges that have been measured, each kept until someone at one end of it moves."""

from collections.abc import Callable, Iterable
from copy import copy
from operator import itemgetter

from sfcore.model.fight import Fight
from sfcore.rules.space.distance import known_ranges, range_between
from sfcore.tactics.likeness import Mover

# An enemy's range and id, and a list of them with the nearest first.
Foe = tuple[int, str]
Foes = list[Foe]


class Measurements:
    def __init__(self) -> None:
        # Moves are counted, and each measurement notes how many there had been.
        self._moves = 0
        self._last_move: dict[str, int] = {}
        self._pairs: dict[tuple[str, str], tuple[int, int | None]] = {}
        self._lists: dict[str, tuple[int, dict[str, int], Foes]] = {}

    def copy(self) -> "Measurements":
        other = copy(self)
        other._last_move, other._pairs = {**self._last_move}, {**self._pairs}
        other._lists = {**self._lists}
        return other

    def moved(self, ids: Iterable[str]) -> None:
        self._moves += 1
        self._last_move.update(dict.fromkeys(ids, self._moves))

    def between(self, fight: Fight, one: Mover, other: Mover) -> int | None:
        pair, last = (one.id, other.id), self._last_move
        kept = self._pairs.get(pair)
        if not kept or (last and kept[0] < max(last.get(one.id, 0), last.get(other.id, 0))):
            kept = self._pairs[pair] = self._moves, range_between(fight, one, other)
        return kept[1]

    def around(self, fight: Fight, one: Mover, others: Callable[[Mover], list[Mover]]) -> Foes:
        """To each of the others whose range is known. Equals keep the order that they come in."""
        when, meters, foes = self._lists.get(one.id) or (-1, {}, [])
        if when == self._moves:
            return foes
        last = self._last_move
        if when < last.get(one.id, 0):
            stale, meters = others(one), {}
        else:
            stale = [fight.characters[k] for k in last if last[k] > when and k in meters]
        if stale:
            meters = meters | {ident: away for away, ident in known_ranges(fight, one, stale)}
            foes = sorted(zip(meters.values(), meters, strict=True), key=itemgetter(0))
        self._lists[one.id] = self._moves, meters, foes
        return foes
