"""Which unverified figures matter most: those that the referee's own play has leaned on."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from sfcore.model.actions import GroupAttack
from sfcore.model.fight import Fight
from sfcore.model.switches import is_in_force, is_switched_on
from sfcore.play.journal import Entry
from sfcore.rulebook import Row, Rulebook
from sfcore.rulebook.columns import Column, stated

# Before any play, what a usual evening meets first. Other rules follow.
_USUAL_ORDER = (
    "zeb.table", "zeb.", "hit.auto", "hit.modifiers", "turn.initiative", "wpn.ranged",
    "def.", "gren.", "wpn.melee", "veh.control-table", "veh.data", "hit.", "dmg.", "heal.",
    "race.", "veh.", "air.",
)  # fmt: skip
# These are our own stock and wording, which no book can confirm.
_OURS = frozenset({"opponents", "armed_vehicles", "options", "squads", "squad_heavies"})


class Unverified(NamedTuple):
    table: str
    row: str
    columns: tuple[Column, ...]
    uses: int


def _used_by(fight: Fight, entry: Entry) -> Iterator[str]:
    action = entry.attempt.action
    for each in action.attacks if isinstance(action, GroupAttack) else (action,):
        for name in (getattr(each, "weapon", ""), getattr(each, "load", "")):
            yield from (f"{table}.{name}" for table in ("weapons", "melee_weapons", "grenades"))
    for event in entry.events:
        yield str(event.facts.get("source", ""))
        yield from (each.source for each in event.modifiers)
        yield from (f"rolls.{each.ask}" for each in event.rolls)
        if vehicle := fight.vehicles.get(event.who):
            yield f"vehicles.{vehicle.type}"
        if "defense" in event.facts:
            worn = fight.rulebook.defenses.values()
            yield from (f"defenses.{row.id}" for row in worn if row.name == event.facts["defense"])
        if "column" in event.facts:
            yield from ("figures.always-cobalt", "figures.always-white")
        elif any(each.ask == "to-hit" for each in event.rolls):
            yield from ("figures.always-hits", "figures.always-misses")


def uses(fight: Fight, log: Iterable[Entry]) -> Counter[str]:
    """How many actions used each `table.row`."""
    return Counter(source for entry in log for source in set(_used_by(fight, entry)))


def _doubtful(row: Row, column: Column) -> bool:
    """How we class a row, in a word or a switch, is nothing that a book could confirm."""
    tag = row.tag_of(column.id)
    return tag not in {"book", "yours"} and (tag != "ruling" or column.is_typed)


# An edited rulebook shares most of its rows with the standard one.
_DOUBTS: WeakKeyDictionary[Row, tuple[Column, ...]] = WeakKeyDictionary()


def _doubts_of(book: Rulebook, table: str, row: Row) -> tuple[Column, ...]:
    if (known := _DOUBTS.get(row)) is None:
        known = _DOUBTS[row] = tuple(c for c in stated(book, table, row.id) if _doubtful(row, c))
    return known


def unverified(fight: Fight, used: Counter[str]) -> list[Unverified]:
    """The most used first. Then come the rules that are switched on, in their usual order."""
    book, ranked = fight.rulebook, []
    places: dict[str, tuple[bool, int] | None] = {}
    for table in (name for name in book.data if name not in _OURS):
        for row in book.table(table).values():
            if not (figures := _doubts_of(book, table, row)):
                continue
            if row.rule not in places:
                places[row.rule] = _place(fight, row.rule)
            if place := places[row.rule]:
                count = used.get(f"{table}.{row.id}", 0)
                ranked.append(((-count, place), Unverified(table, row.id, figures, count)))
    return [each for _, each in sorted(ranked, key=lambda pair: pair[0])]


def _place(fight: Fight, rule: str) -> tuple[bool, int] | None:
    """What the system has replaced has none, as it is not a figure of this game at all."""
    on = is_switched_on(fight, rule)
    if on and not is_in_force(fight, rule):
        return None
    return not on, [rule.startswith(each) for each in (*_USUAL_ORDER, "")].index(True)
