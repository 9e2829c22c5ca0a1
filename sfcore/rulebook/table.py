"""A table of typed rows."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NoReturn, TypeVar

from cattrs import Converter

from sfcore.dice import Band, Pool
from sfcore.errors import unknown

Tag = Literal["book", "second-hand", "recalled", "ruling", "yours"]


# Rows are built once and never changed. They are not frozen only because frozen dataclasses take
# several times as long to define, which every start-up would pay.
@dataclass(eq=False, repr=False, kw_only=True)
class Row:
    """`tag` says where the row's figures come from; `tags` gives the fields that differ."""

    id: str
    name: str
    rule: str
    tag: Tag
    tags: dict[str, Tag] = field(default_factory=dict)
    note: str = ""

    def tag_of(self, figure: str) -> Tag:
        return self.tags.get(figure, self.tag)


@dataclass(eq=False, repr=False, kw_only=True)
class Span(Row):
    """A row read by rolling. The first row also takes lower totals, and the last higher ones."""

    low: int
    high: int


R = TypeVar("R", bound=Row)

_converter = Converter(forbid_extra_keys=True, detailed_validation=False)
_converter.register_structure_hook(Pool, lambda text, _: Pool.parse(text))


class Table(dict[str, R]):
    """Rows by id. Asking for a missing row names the nearest one."""

    def __init__(self, name: str, kind: type[R], data: Mapping[str, Any]) -> None:
        shared = {"rule": data["rule"], "tag": data["tag"]}
        super().__init__(
            (key, _converter.structure({**shared, **cells, "id": key}, kind))
            for key, cells in data["rows"].items()
        )
        self.id = name
        self.kind = kind
        self.title: str = data["title"]
        self.each: str = data["each"]
        self.about: str = data.get("about", "")

    def __missing__(self, key: str) -> NoReturn:
        raise unknown(self.each, key, self)

    @cached_property
    def bands(self) -> tuple[Band[R], ...]:
        """The rows as a roll reads them."""
        spans: list[Band[R]] = [
            Band(row.high, row, row.name) for row in self.values() if isinstance(row, Span)
        ]
        return tuple(sorted(spans, key=lambda band: band.top))
