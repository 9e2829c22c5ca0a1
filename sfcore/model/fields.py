"""The kinds of field a referee can fill in, and the one place where their values are checked."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import isfinite
from typing import Any, Literal, NamedTuple

from sfcore.dice import Pool
from sfcore.errors import BadInputError, UnfitValueError, quoted, unknown, within
from sfcore.model.character import NO_GUN
from sfcore.model.orders import STANCES
from sfcore.rulebook import Row, Rulebook
from sfcore.rulebook.rows import BANDS, bands_rise
from sfcore.rulebook.typed_numbers import typed_number

FARTHEST = 1_000_000
_DASHES = " -\N{EN DASH}\N{EM DASH}"
VENOM = re.compile(r"\bS ?(\d{1,3}) ?/ ?T ?(\d{1,3})\b", re.IGNORECASE)
# A `printed` figure is a number that may be left empty, and `prose` is text of many lines.
FieldKind = Literal[
    "text", "number", "flag", "choice", "choices", "dice", "point", "words", "venom", "printed",
    "bands", "entries", "prose",
]  # fmt: skip
Choices = Callable[[Rulebook], Mapping[str, str]]


class Field(NamedTuple):
    """`part` is where the value lives inside its owner. For text, `high` is the longest allowed.

    A list of `entries` is checked by its `reader`.
    """

    label: str
    kind: FieldKind
    low: int = 0
    high: int = 0
    choices: Choices = lambda _: {}
    part: str = ""
    reader: Callable[[Rulebook, object], object] | None = None


def words(*ids: str) -> Choices:
    """Choices that are their own labels."""
    labels = {each: each.replace("-", " ").capitalize() or "None" for each in ids}
    return lambda _: labels


def named(rows: Iterable[Row], *, none: bool = False) -> dict[str, str]:
    return ({"": "None"} if none else {}) | {row.id: row.name for row in rows}


# The fields that a character, a vehicle and a squad all have.
COMBATANT = {
    "name": Field("Name", "text", 1, 60),
    "side": Field("Side", "text", 0, 40),
    "hidden": Field("Hidden", "flag"),
    "gone": Field("Out of the fight", "choice", choices=words("", "fled", "surrendered")),
    "note": Field("Note", "text", 0, 2000),
    "stance": Field("Stance", "choice", choices=lambda _: STANCES),
    "target": Field("Chosen target", "text", 0, 80),
    "ward": Field("Guards", "text", 0, 80),
}


def checked(
    book: Rulebook, fields: Mapping[str, Field], values: Mapping[str, object]
) -> dict[str, Any]:
    """The values as the model stores them. Raises BadInputError naming the first bad field."""
    good = {}
    for name, value in values.items():
        if name not in fields:
            raise unknown("field", name, fields, name)
        field = fields[name]
        try:
            read = field.reader
            good[name] = read(book, value) if read else _checked(book, name, field, value)
        except BadInputError as error:
            raise (error.within(name) if field.reader else error.at(name)) from None
    return good


def _checked(book: Rulebook, name: str, field: Field, value: object) -> object:
    match field.kind, value:
        case "flag", bool():
            return value
        case "number", _:
            return within(whole_number(value), field.low, field.high, name)
        case "printed", _:
            return _printed(name, field, value)
        case "text" | "prose", str():
            return _text(value, field)
        case "choice", str():
            return _choice(field.label, value, field.choices(book))
        case "choices", list() | tuple():
            valid = field.choices(book)
            return tuple(_choice(field.label, str(each), valid) for each in value)
        case "words", list() | tuple():
            return tuple(_text(str(each), field) for each in value)
        case "dice", str() | int():
            return Pool.parse(str(value))
        case "venom", str():
            return _venom(value.strip())
        case "bands", str() | list() | tuple():
            return _bands(name, field, value)
        case "point", _:
            return point(value)
    wanted = {"flag": "true or false", "choices": "a list", "words": "a list", "dice": "dice"}
    wanted["bands"] = "a list of meters"
    raise UnfitValueError(f"must be {wanted.get(field.kind, 'text')}, not {quoted(value)}")


def whole_number(value: object) -> int:
    """A whole number, given as one or typed as one."""
    if isinstance(value, str):
        return int(typed_number(value, whole=True))
    if isinstance(value, int | float) and not isinstance(value, bool) and value % 1 == 0:
        return int(value)
    raise UnfitValueError(f"must be a whole number, not {quoted(value)}")


def point(value: object) -> tuple[float, float] | None:
    match value:
        case None:
            return None
        case [int() | float() as x, int() | float() as y] if all(
            abs(n) <= FARTHEST and isfinite(n) for n in (x, y)
        ):
            return float(x), float(y)
    raise UnfitValueError(f"must be [x, y] in meters, within {FARTHEST:,} of 0")


def _printed(name: str, field: Field, value: object) -> int | None:
    """None when it is not printed. Dashes are no figure, and for RW they mean no gun."""
    if value is None or (isinstance(value, str) and not value.strip(_DASHES)):
        return NO_GUN if name == "rw" and value and str(value).strip() else None
    return within(whole_number(value), field.low, field.high, name)


def _venom(text: str) -> tuple[int, int]:
    """Damage a turn, and turns, as the book writes a poison."""
    found = VENOM.fullmatch(text or "S0/T0")
    if not found:
        raise UnfitValueError(f"must be like S5/T3, for 5 points on 3 turns, not {quoted(text)}")
    return int(found[1]), int(found[2])


def venom_text(venom: tuple[int, int]) -> str:
    return "S{}/T{}".format(*venom) if any(venom) else ""


def _bands(name: str, field: Field, value: str | Sequence[object]) -> tuple[int, ...]:
    """The last meter of each of the five range bands, or none at all."""
    parts = re.findall(r"[^\s,/;]+", value) if isinstance(value, str) else value
    tops = [within(whole_number(each), field.low, field.high, name) for each in parts]
    if not any(tops):
        return ()
    if len(tops) > len(BANDS) or not bands_rise(tops):
        raise UnfitValueError("must be up to five rising ranges, such as 10/20/30/40/50")
    return (*tops, *[0] * (len(BANDS) - len(tops)))


def slug(text: str) -> str:
    """An id as a person might type it: `Laser Pistol` is laser-pistol."""
    return "-".join(text.lower().replace("_", " ").split())


def _text(value: str, field: Field) -> str:
    text = value.strip()
    if len(text) > field.high:
        raise UnfitValueError(f"must be at most {field.high} characters long")
    if re.search("[\0\ud800-\udfff]", text):
        raise UnfitValueError("must be plain text")
    if len(text) < field.low:
        raise UnfitValueError("must not be empty")
    return text


def _choice(label: str, value: str, valid: Mapping[str, str]) -> str:
    if value in valid:
        return value
    for key, name in valid.items():
        if slug(value) in {key, slug(name)}:
            return key
    raise unknown(label.lower(), value, valid)


def so_many(number: int, unit: str) -> str:
    """`1 bullet`, `2 bullets`, `1 SEU`."""
    return f"{number} {unit.removesuffix('s') if number == 1 else unit}"


def listed(names: Iterable[str]) -> str:
    """`Ann, Bob and Cy`. It is never empty: no names give `nobody`."""
    *most, last = [*names] or ["nobody"]
    return f"{', '.join(most)} and {last}" if most else last
