"""Undo and redo. An entry keeps each thing that changed, before and after, so no rule is rerun."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from sfcore.model.events import Event
from sfcore.model.fight import Fight
from sfcore.play.attempt import Attempt
from sfcore.play.resolve import Outcome


class Change(NamedTuple):
    """A field of the fight, or with a `key` one member of it. None is a member that is not there.

    `place` is where the member stands among the others, so that undo keeps the order.
    """

    field: str
    key: str | None
    before: Any
    after: Any
    place: int = 0


class Entry(NamedTuple):
    """One action of the log, with the answers it got."""

    turn: int
    attempt: Attempt
    events: tuple[Event, ...]
    changes: tuple[Change, ...]


def entry_for(before: Fight, attempt: Attempt, outcome: Outcome) -> Entry:
    return Entry(before.turn, attempt, outcome.events, tuple(_changes(before, outcome.fight)))


def _changes(before: Fight, after: Fight) -> Iterator[Change]:
    for field, old, new in zip(Fight._fields, before, after, strict=True):
        if old is new:
            continue
        if not isinstance(old, Mapping):
            if old != new:
                yield Change(field, None, old, new)
            continue
        assert isinstance(new, Mapping)
        if [key for key in old if key in new] != [key for key in new if key in old]:
            # One left and came back, as a cloud does that clears while another spreads.
            yield Change(field, None, old, new)
            continue
        for place, key in enumerate(old):
            if key not in new:
                yield Change(field, key, old[key], None, place)
        for place, (key, member) in enumerate(new.items()):
            if member is not old.get(key) and member != old.get(key):
                yield Change(field, key, old.get(key), member, place)


def undone(fight: Fight, entry: Entry) -> Fight:
    return _restored(fight, [(change, change.before) for change in entry.changes])


def redone(fight: Fight, entry: Entry) -> Fight:
    return _restored(fight, [(change, change.after) for change in entry.changes])


def _restored(fight: Fight, values: list[tuple[Change, Any]]) -> Fight:
    fields = {change.field: value for change, value in values if change.key is None}
    for field in {change.field for change, _ in values if change.key is not None}:
        old = getattr(fight, field)
        changed = {change.key: value for change, value in values if change.field == field}
        members = [(k, v) for k in old if (v := changed.get(k, old[k])) is not None]
        for change, value in values:
            if change.field == field and value is not None and change.key not in old:
                members.insert(change.place, (change.key, value))
        fields[field] = dict(members)
    return fight._replace(**fields)
