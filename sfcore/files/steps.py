"""Reading a scenario's step, or a form, as an action."""

from collections.abc import Callable, Mapping
from typing import Any

from sfcore.dice import Pool
from sfcore.errors import BadInputError, UnfitValueError, quoted, unknown
from sfcore.model.actions import ACTIONS, Act, Action, Attack, GroupAct, GroupAttack, Ids, Leg
from sfcore.model.fields import point, slug, whole_number
from sfcore.model.obstacles import Obstacle, check_count, new_obstacle
from sfcore.model.place import Point
from sfcore.model.sheet_fields import field_name
from sfcore.model.squad import Square
from sfcore.rulebook import Rulebook, standard_rulebook
from sfcore.rules.activities.deeds import DEEDS

# These are the referee's own words. Any other text is an id.
_FREE_TEXT = frozenset({"name", "side", "order", "notation"})
_NOT_STEPS = frozenset({"add", "act", "revise", "group-attack", "group-act"})
STEP_NAMES = [name for name in (*ACTIONS, *DEEDS) if name not in _NOT_STEPS]


def _must_be(kind: type, what: str) -> Callable[[object], Any]:
    def read(value: object) -> object:
        if not isinstance(value, kind):
            raise UnfitValueError(f"must be {what}, not {quoted(value)}")
        return value

    return read


text, flag = _must_be(str, "text in quotes"), _must_be(bool, "true or false")
array, table = _must_be(list, "a list in [brackets]"), _must_be(dict, "a table")


def _ids(value: object) -> Ids:
    return (value,) if isinstance(value, str) else tuple(map(text, array(value)))


def square(value: object) -> Square:
    match value:
        case [x, y]:
            return whole_number(x), whole_number(y)
    raise BadInputError(f"a square is like [3, 4], not {quoted(value)}")


def _leg(value: object) -> Leg:
    match value:
        case [after, str() as move]:
            return Leg(whole_number(after), slug(move))
    raise BadInputError(f'each leg is like [20, "left"], not {quoted(value)}')


def obstacles_from(book: Rulebook, value: object) -> tuple[Obstacle, ...]:
    """From a table of them, by id."""
    check_count(len(table(value)))
    found: dict[str, Obstacle] = {}
    for key, sheet in table(value).items():
        try:
            if slug(key) in found:
                raise BadInputError("is given twice")
            fields = {field_name(name): each for name, each in table(sheet).items()}
            found[slug(key)] = new_obstacle(book, slug(key), fields)
        except BadInputError as error:
            raise error.within(key) from None
    return tuple(found.values())


_READERS: dict[object, Callable[[Any], object]] = {
    str: text,
    bool: flag,
    bool | None: flag,
    int: whole_number,
    int | None: whole_number,
    Ids: _ids,
    Pool: lambda value: Pool.parse(str(value)),
    Point: point,
    Point | None: point,
    Square: square,
    tuple[Square, ...]: lambda value: tuple(map(square, array(value))),
    tuple[Obstacle, ...]: lambda value: obstacles_from(standard_rulebook(), value),
    tuple[Leg, ...]: lambda value: tuple(map(_leg, array(value))),
    Mapping[str, Any]: lambda value: {field_name(k): v for k, v in table(value).items()},
}


def action_from(name: str, values: Mapping[str, object]) -> Action:
    """The named action with these fields. An attack or a deed `by` several is a group's."""
    if name not in STEP_NAMES:
        raise unknown("action", name, STEP_NAMES, "action")
    if name in DEEDS:
        name, values = "act", {**values, "deed": name}
    several = values.get("by")
    if name in {"attack", "act"} and isinstance(several, list):
        own = [_built(ACTIONS[name], {**values, "by": each}) for each in several]
        if name == "act":
            return GroupAct(tuple(each for each in own if isinstance(each, Act)))
        return GroupAttack(tuple(each for each in own if isinstance(each, Attack)))
    return _built(ACTIONS[name], values)


def _built(kind: type[Action], values: Mapping[str, object]) -> Action:
    fields: dict[str, Any] = {}
    for key, given in values.items():
        if key not in kind._fields:
            raise unknown("field", key, (*kind._fields, "dice", "expect", "force"), key)
        try:
            value = _READERS[kind.__annotations__[key]](given)
        except BadInputError as error:
            raise error.within(key) from None
        if key not in _FREE_TEXT and isinstance(value, str):
            value = slug(value)
        elif (
            key not in _FREE_TEXT and kind.__annotations__[key] == Ids and isinstance(value, tuple)
        ):
            value = tuple(map(slug, value))
        fields[key] = value
    for key in kind._fields:
        if key not in fields and key not in kind._field_defaults:
            raise BadInputError(f"this action needs {key}", key)
    return kind(**fields)
