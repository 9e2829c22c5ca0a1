"""The desk of the Rules screen: the switches, and the referee's edits."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from referee.action.log import Log
from referee.action.state import Desk
from referee.ui.draft import Draft
from sfcore.analysis.unverified_figures import Unverified
from sfcore.errors import BadInputError
from sfcore.model.actions import Action
from sfcore.model.fight import Fight
from sfcore.model.sheets import edited
from sfcore.rulebook import standard_rulebook
from sfcore.rulebook.columns import columns
from sfcore.rulebook.edits import Cell, Edits, rulebook_with, with_cells

# What the names start with of the settings that hold edits awaiting review.
SET_ASIDE = "rules-"
PAGE = 10


class Offer(NamedTuple):
    """Edits from elsewhere, not yet taken. `setting` is where they wait, if they are stored."""

    name: str
    edits: Edits
    setting: str = ""


@dataclass(frozen=True)
class RulesDesk(Desk):
    """Its fight has no pieces, only today's rules.

    A cell that is sound by itself but does not fit its row or table is `held`, so that its
    neighbours can be typed too. Nothing held is played.
    """

    edits: Edits = field(default_factory=dict)
    held: Mapping[Cell, Any] = field(default_factory=dict)
    offer: Offer | None = None
    query: str = ""
    in_table: bool = False
    shown: int = PAGE
    # The list to check stays as it was on arrival, so nothing moves as figures are settled.
    to_check: tuple[Unverified, ...] | None = None
    check_page: int = 0

    @classmethod
    def new(cls) -> Self:
        return cls("rules", Fight(standard_rulebook()))

    @cached_property
    def renamed(self) -> dict[tuple[str, str], str]:
        """The names among the edits, by table and row."""
        return {
            (table, row): cells["name"]
            for table, changed in self.edits.items()
            for row, cells in changed.items()
            if "name" in cells
        }

    def finished(self, _action: Action) -> Self:
        return replace(self, log=Log())  # A switch is undone by tapping it again.

    def on_arrival(self) -> Self:
        draft = replace(self.draft, refused={})
        return replace(self, draft=draft, in_table=False, shown=PAGE, to_check=None, check_page=0)

    def using(self, edits: Edits) -> Self:
        """Raises BadInputError unless they can be played."""
        book = rulebook_with(edits)
        held = {c: v for c, v in self.held.items() if c.row in book.data[c.table]["rows"]}
        return replace(self, fight=self.fight._replace(rulebook=book), edits=edits, held=held)

    def switched_like(self, other: Fight) -> Self:
        fight = self.fight._replace(system=other.system, options=other.options)
        return replace(self, fight=fight)

    def with_cell(self, cell: Cell, value: object) -> Self:
        """A None resets it. It is used with as many of the held cells as fit."""
        if value is not None:
            value = columns(cell.table)[cell.column].checked(self.fight.rulebook, cell.row, value)
        desk = replace(self, held={**self.held, cell: value})
        for lot in (desk.held_in(cell.table), desk.held_in(cell.table, cell.row), {cell: value}):
            with suppress(BadInputError):
                return desk.using(with_cells(self.edits, lot)).letting_go(lot)
        return desk

    def held_in(self, table: str, row: str = "") -> dict[Cell, Any]:
        return {c: v for c, v in self.held.items() if c.table == table and row in {"", c.row}}

    def letting_go(self, cells: Iterable[Cell]) -> Self:
        gone = set(cells)
        return replace(self, held={c: v for c, v in self.held.items() if c not in gone})

    def misfit(self, table: str) -> BadInputError | None:
        """Why the table's held cells are refused."""
        try:
            rulebook_with(with_cells(self.edits, self.held_in(table)))
        except BadInputError as error:
            return error
        return None

    def papers(self) -> dict[str, Any]:
        held = [[*cell, value] for cell, value in self.held.items()]
        switches = {"system": self.fight.system, "options": self.fight.options}
        return {"switches": switches, "draft": self.draft.plain(), "held": held}

    def with_papers(self, papers: Mapping[str, Any]) -> Self:
        return replace(
            self,
            fight=edited(self.fight.rulebook, self.fight, papers["switches"]),
            draft=Draft().setting(papers["draft"]),
            held={Cell(t, r, c): v for t, r, c, v in papers["held"] if c in columns(t)},
        )
