"""Things that last: a knock-out, a fire, a countdown."""

from typing import NamedTuple

# Durations are rolled last in a shot. Until then `other` names the row of the durations table.
UNROLLED = -1


class Condition(NamedTuple):
    """Lasts to the end of turn `until`, or for good if None. `other` is who it ties them to."""

    kind: str
    until: int | None = None
    amount: int = 0
    other: str = ""


Conditions = tuple[Condition, ...]


def find(conditions: Conditions, kind: str) -> Condition | None:
    for condition in conditions:
        if condition.kind == kind:
            return condition
    return None


def adding(conditions: Conditions, new: Condition) -> Conditions:
    """The same condition twice does not stack: the longer one stays."""
    for old in conditions:
        if (old.kind, old.other) == (new.kind, new.other):
            if old.until is None or (new.until is not None and old.until >= new.until):
                return conditions
            return tuple(new if each is old else each for each in conditions)
    return (*conditions, new)


def without(conditions: Conditions, *kinds: str) -> Conditions:
    return tuple(condition for condition in conditions if condition.kind not in kinds)
