"""The ranges that have been measured, each kept until someone at one end of it moves."""

from collections import defaultdict
from collections.abc import Iterable
from operator import itemgetter

from sfcore.model.fight import Fight
from sfcore.rules.space.distance import known_ranges, range_between
from sfcore.tactics.likeness import Mover

# An enemy's range and id, and a list of them with the nearest first.
Foe = tuple[int, str]
Foes = list[Foe]


class Measurements:
    def __init__(self) -> None:
        self._rows: defaultdict[str, dict[str, int | None]] = defaultdict(dict)

    def copy(self) -> "Measurements":
        other = Measurements()
        other._rows.update({ident: row.copy() for ident, row in self._rows.items()})
        return other

    def moved(self, ids: Iterable[str]) -> None:
        for ident in ids:
            self._rows.pop(ident, None)
            for row in self._rows.values():
                row.pop(ident, None)

    def between(self, fight: Fight, one: Mover, other: Mover) -> int | None:
        row = self._rows[one.id]
        if other.id not in row:
            row[other.id] = range_between(fight, one, other)
        return row[other.id]

    def nearest_first(self, fight: Fight, one: Mover, ids: list[str]) -> Foes:
        """Each of these whose range is known. Equals keep the order that they come in."""
        row = self._rows[one.id]
        if new := [ident for ident in ids if ident not in row]:
            others = [fight.characters.get(ident) or fight.vehicles[ident] for ident in new]
            row.update(dict.fromkeys(new))
            row.update({ident: meters for meters, ident in known_ranges(fight, one, others)})
        known = [(meters, ident) for ident in ids if (meters := row[ident]) is not None]
        return sorted(known, key=itemgetter(0))
