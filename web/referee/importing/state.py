"""Stat blocks or a spreadsheet on their way in: the text, its reading, and the corrections."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from referee.action.state import Desk
from referee.fight.forms.add import sides_on_offer
from referee.ui.draft import Draft
from sfcore.errors import BadInputError
from sfcore.files.roster import read_roster
from sfcore.files.roster.corrections import Correction, corrected, corrections_to
from sfcore.files.roster.reading import Reading
from sfcore.files.roster.record import Found
from sfcore.model.character import Character
from sfcore.model.fight import Fight, Piece
from sfcore.model.vehicle import Vehicle
from sfcore.rulebook import Rulebook

PAGE = 12
# A longer text takes too long to read again at every keystroke.
_LIVE = 4000
_UNNAMED = re.compile(r"Encounter[ \d()]*")
# The side that they join, and the players', which has any vehicle that the text lends them.
_Sides = tuple[str | None, str]


class PreviewDesk(Desk):
    """Its fight has one piece for each card, so that a card is edited as it is anywhere else."""

    @property
    def editing(self) -> Piece | None:
        return self.fight.find("".join(self.draft.words("editing")[:1]))


@dataclass(frozen=True)
class Intake:
    """`side` is None until one is chosen. While `waiting`, the text is not read.

    A text that is `used` has been added, and makes way when the referee comes to paste another.
    """

    text: str = ""
    side: str | None = None
    new_side: bool = False
    shown: int = PAGE
    waiting: bool = False
    used: bool = False
    corrections: tuple[Correction, ...] = ()
    draft: Draft = field(default_factory=Draft)

    def taking(self, text: str, *, typed: bool = False) -> "Intake":
        if text == self.text:
            return self
        waiting = typed and len(text) > _LIVE and abs(len(text) - len(self.text)) < 20
        return replace(self, text=text, shown=PAGE, waiting=waiting, used=False, draft=Draft())

    def side_in(self, fight: Fight) -> str | None:
        """The side that they would join. None leaves each on the side that the text lists."""
        return (
            sides_on_offer(fight)[1]
            if self.side is None and not self.lists_sides(fight)
            else self.side
        )

    def _sides(self, fight: Fight) -> _Sides:
        return self.side_in(fight), sides_on_offer(fight)[0]

    def lists_sides(self, fight: Fight) -> bool:
        reading = "" if self.waiting else _read(self.text, fight.rulebook)
        return isinstance(reading, Reading) and any(each.piece.side for each in reading.found)

    def reading(self, fight: Fight) -> Reading | str:
        """What the text is read as, for joining this fight. A text is why it is refused."""
        if self.waiting or not self.text.strip():
            return ""
        return _on_side(self.text, fight.rulebook, self._sides(fight))

    def corrected(self, fight: Fight) -> Reading | str:
        reading = self.reading(fight)
        if isinstance(reading, str):
            return reading
        return _corrected(self.text, fight.rulebook, self._sides(fight), self.corrections)

    def scene(self, fight: Fight) -> dict[str, str]:
        """The name and the words to read aloud that the text gives an encounter that has none."""
        reading = self.reading(fight)
        if isinstance(reading, str) or fight.evening.role != "encounter":
            return {}
        title, read_aloud = reading.opening
        given = {
            "title": title if _UNNAMED.fullmatch(fight.title) else "",
            "read_aloud": "" if fight.read_aloud else read_aloud,
        }
        return {name: text for name, text in given.items() if text}

    def desk(self, fight: Fight) -> PreviewDesk:
        """The cards' pieces, under the rules of the fight that they would join."""
        pieces = (each.piece for each in _found(self.corrected(fight)))
        rules = Fight(fight.rulebook, system=fight.system, options=fight.options)
        return PreviewDesk("import", rules.put(*pieces), draft=self.draft)

    def after(self, desk: PreviewDesk, fight: Fight) -> "Intake":
        """With whatever was edited on the desk as corrections."""
        now: dict[str, Character | Vehicle] = {**desk.fight.characters, **desk.fight.vehicles}
        edited = (f for f in _found(self.corrected(fight)) if now[f.piece.id] != f.piece)
        right = [each._replace(piece=now[each.piece.id]) for each in edited]
        return replace(self._correcting(right, fight), draft=desk.draft)

    def counting(self, ident: str, number: int, fight: Fight) -> "Intake":
        counted = (each for each in _found(self.corrected(fight)) if each.piece.id == ident)
        return self._correcting([each._replace(number=number) for each in counted], fight)

    def _correcting(self, right: Iterable[Found], fight: Fight) -> "Intake":
        as_read = {each.piece.id: each for each in _found(self.reading(fight))}
        kept = self.corrections
        for each in right:
            new = corrections_to(fight.rulebook, as_read[each.piece.id], each)
            kept = (*(old for old in kept if old.piece != each.piece.id), *new)
        return replace(self, corrections=kept)

    def papers(self) -> dict[str, Any]:
        """What is stored besides the text."""
        return {"side": self.side, "corrections": self.corrections, "used": self.used}

    def with_papers(self, papers: Mapping[str, Any]) -> "Intake":
        corrections = tuple(Correction(*map(str, each)) for each in papers["corrections"])
        side = papers["side"] if isinstance(papers["side"], str) else self.side
        return replace(self, side=side, corrections=corrections, used=bool(papers.get("used")))


def _found(reading: Reading | str) -> tuple[Found, ...]:
    return () if isinstance(reading, str) else reading.found


@lru_cache(maxsize=1)
def _read(text: str, book: Rulebook) -> Reading | str:
    try:
        return read_roster(text, book)
    except BadInputError as error:
        return str(error)


@lru_cache(maxsize=1)
def _on_side(text: str, book: Rulebook, sides: _Sides) -> Reading | str:
    reading, (side, players) = _read(text, book), sides
    if side is None or isinstance(reading, str):
        return reading
    found = (
        each._replace(piece=each.piece._replace(side=players if each.lent else side))
        for each in reading.found
    )
    return reading._replace(found=tuple(found))


@lru_cache(maxsize=1)
def _corrected(
    text: str, book: Rulebook, sides: _Sides, corrections: tuple[Correction, ...]
) -> Reading | str:
    reading = _on_side(text, book, sides)
    return reading if isinstance(reading, str) else corrected(reading, corrections)
