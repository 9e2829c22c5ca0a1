"""Fights and log entries as JSON. See docs/file-formats.md.

A save holds state, never a recipe, so opening one reruns no rule. A field at its default is left
out, so a new field needs no migration, but a default must never change.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_origin

from cattrs import Converter
from cattrs.cols import (
    is_namedtuple,
    namedtuple_dict_structure_factory,
    namedtuple_dict_unstructure_factory,
)
from cattrs.errors import (
    BaseValidationError,
    ForbiddenExtraKeysError,
    StructureHandlerNotFoundError,
)
from cattrs.strategies import configure_union_passthrough

from sfcore.dice import Pool
from sfcore.errors import BadInputError
from sfcore.event_kinds import EventKind
from sfcore.model.actions import ACTIONS, Action, name_of
from sfcore.model.character import CharacterKind, Gait
from sfcore.model.fight import Fight, HazardKind
from sfcore.model.obstacles import MOST_SEGMENTS
from sfcore.model.vehicle import Steering
from sfcore.nesting import shallow_json
from sfcore.play.journal import Change, Entry
from sfcore.rulebook import Rulebook, standard_rulebook
from sfcore.rulebook.columns import columns
from sfcore.rulebook.condition_kinds import ConditionKind
from sfcore.rulebook.edits import Cell, Edits, rulebook_with, with_cells
from sfcore.rulebook.limits import is_fixed

FORMAT = 4
T = TypeVar("T")
_ENCODER = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False)
_HINTS = Fight.__annotations__
# These are read as plain text. `validation` checks them, and can say whose name is wrong.
_NAMES = (CharacterKind, ConditionKind, EventKind, Gait, HazardKind, Steering)


def _is_literal(kind: object) -> bool:
    origin: object = get_origin(kind)
    return origin is Literal


def _literal(value: object, kind: object) -> object:
    """The error that cattrs raises for this differs between its versions."""
    if value not in get_args(kind):
        raise ValueError(f"{value!r} is not one of {get_args(kind)}")
    return value


@cache
def _converter() -> Converter:
    converter = Converter(detailed_validation=False)
    omit_defaults = True  # cattrs takes this by position only.
    converter.register_unstructure_hook_factory(
        is_namedtuple,
        lambda kind: namedtuple_dict_unstructure_factory(kind, converter, omit_defaults),
    )
    converter.register_structure_hook_factory(
        is_namedtuple, lambda kind: namedtuple_dict_structure_factory(kind, converter)
    )
    configure_union_passthrough(int | str | None, converter)
    converter.register_structure_hook_func(_is_literal, _literal)
    converter.register_structure_hook_func(lambda kind: kind in _NAMES, lambda name, _: str(name))
    converter.register_unstructure_hook_func(lambda kind: kind is Pool, list)
    converter.register_structure_hook_func(
        lambda kind: kind is Pool, lambda value, _: Pool(*map(int, value))
    )
    converter.register_unstructure_hook_func(
        lambda kind: kind == Action,
        lambda action: [name_of(type(action)), converter.unstructure(action)],
    )
    converter.register_structure_hook_func(
        lambda kind: kind == Action, lambda pair, _: converter.structure(pair[1], ACTIONS[pair[0]])
    )
    return converter


def prepare(*kinds: type) -> None:
    """Make the readers and writers of these types now, in place of at their first use."""
    for kind in kinds:
        _converter().get_structure_hook(kind)
        _converter().get_unstructure_hook(kind)


def plain(value: object, kind: object = None) -> Any:  # noqa: ANN401 - any JSON value
    """A value of the model as JSON data."""
    return _converter().unstructure(value, kind)


def typed(data: object, kind: type[T]) -> T:
    with readable():
        return _converter().structure(data, kind)


def to_json(data: object) -> str:
    return _ENCODER.encode(data)


def from_json(text: str) -> Any:  # noqa: ANN401 - any JSON value
    with readable():
        return shallow_json(text)


@contextmanager
def readable() -> Iterator[None]:
    """Whatever is wrong with the shape of stored data, the referee hears that it is damaged."""
    try:
        yield
    except json.JSONDecodeError:
        raise BadInputError("it is damaged or cut short") from None
    except (
        ArithmeticError,
        AttributeError,
        BaseValidationError,
        ForbiddenExtraKeysError,
        LookupError,
        RecursionError,
        StructureHandlerNotFoundError,
        TypeError,
        ValueError,
    ) as error:
        raise BadInputError(f"it is damaged ({type(error).__name__}: {error!s:.80})") from None


def check_format(version: object) -> None:
    if not isinstance(version, int):
        raise BadInputError("it is not a Frontier Referee save")
    if version > FORMAT:
        raise BadInputError("it was saved by a newer version of the app; update first")


def dump_rulebook(book: Rulebook) -> str:
    return to_json(book.data)


def load_rulebook(text: str) -> Rulebook:
    """Its own figures stand. Tables and rows that came later are the standard ones."""
    standard = standard_rulebook()
    with readable():
        book = standard.edited(_without_fixed_cells(from_json(text)))
        if book == standard:
            return standard
        # Tables are built when first read, and damage must show now rather than in play.
        for name in standard.data:
            book.table(name)
        try:
            rulebook_with(edits_in(book))
        except BadInputError as error:
            raise BadInputError(f"its rulebook is damaged ({error})") from None
    return book


def _without_fixed_cells(data: dict[str, Any]) -> dict[str, Any]:
    """The rules count on some cells, so those are always today's."""
    for name, table in standard_rulebook().data.items():
        rows = data.get(name, {}).get("rows", {})
        for row in rows.keys() & table["rows"].keys():
            rows[row] = {k: v for k, v in rows[row].items() if not is_fixed(name, k)}
    return data


def edits_in(book: Rulebook) -> Edits:
    """Its differences from the standard, which must keep to the limits of a referee's edits."""
    changes = {
        Cell(name, row, column): value
        for name, table in standard_rulebook().data.items()
        for row, cells in book.data[name]["rows"].items()
        for column, value in cells.items()
        if value != table["rows"].get(row, {}).get(column) and column in columns(name)
    }
    return with_cells({}, changes)


Books = Callable[[str], Rulebook]


def dump_fight(fight: Fight) -> str:
    """The rulebook is named by its digest, and stored apart."""
    whole: dict[str, object] = {"format": FORMAT}
    by_member = []
    for name, value in fight._asdict().items():
        if value and isinstance(value, dict):
            members = ",".join([_member_json(name, key, each) for key, each in value.items()])
            by_member.append(f',"{name}":{{{members}}}')
        else:
            whole[name] = _field_out(name, value)
    return f"{to_json(whole)[:-1]}{''.join(by_member)}}}"


# The JSON of members saved lately, by key and identity. An action changes few, and the rest are
# reused. Each member is held here too, so that no other can come to have its identity.
_saved: dict[tuple[str, int], tuple[object, str]] = {}
_MOST_SAVED = 2048 + MOST_SEGMENTS


def _member_json(field: str, key: str, member: object) -> str:
    known = _saved.get((key, id(member)))
    if known is None:
        if len(_saved) >= _MOST_SAVED:
            _saved.clear()
        text = to_json({key: _field_out(field, member, member=True)})[1:-1]
        known = _saved[key, id(member)] = member, text
    return known[1]


def load_fight(text: str, books: Books) -> Fight:
    """`books` gives the rulebook for a digest."""
    with readable():
        state = from_json(text)
        check_format(state.pop("format", None))
        return Fight(**{name: _field_in(name, value, books) for name, value in state.items()})


def _field_out(name: str, value: object, *, member: bool = False) -> object:
    if isinstance(value, Rulebook):
        return value.digest
    return value and plain(value, get_args(_HINTS[name])[1] if member else _HINTS[name])


def _field_in(name: str, data: object, books: Books, *, member: bool = False) -> Any:  # noqa: ANN401
    if name == "rulebook":
        return books(str(data))
    if data is None and member:
        return None
    return _converter().structure(data, get_args(_HINTS[name])[1] if member else _HINTS[name])


def dump_entry(entry: Entry) -> str:
    def value(field: str, key: str | None, held: object) -> str:
        if key is None:
            return to_json(_field_out(field, held))
        return _member_json(field, key, held)[len(to_json(key)) + 1 :]

    def change(field: str, key: str | None, before: object, after: object, place: int) -> str:
        old, new = value(field, key, before), value(field, key, after)
        return f"{to_json([field, key])[:-1]},{old},{new},{to_json(place)}]"

    told: dict[str, object] = plain(entry._replace(changes=()))
    told.pop("changes", None)
    changes = ",".join([change(*each) for each in entry.changes])
    return f'{to_json(told)[:-1]},"changes":[{changes}]}}'


def load_entry(text: str, books: Books) -> Entry:
    def change(field: str, key: str | None, before: object, after: object, place: int) -> Change:
        old, new = (_field_in(field, v, books, member=key is not None) for v in (before, after))
        return Change(field, key, old, new, place)

    with readable():
        data: Mapping[str, Any] = from_json(text)
        entry = typed({**data, "changes": []}, Entry)
        return entry._replace(changes=tuple(change(*each) for each in data["changes"]))
