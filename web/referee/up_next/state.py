"""The turn's agenda, worked out again only when the fight has changed and it is in use."""

from collections.abc import Sequence
from typing import NamedTuple

from sfcore.model.actions import EndTurn
from sfcore.model.fight import Fight
from sfcore.play.agenda import Agenda, agenda, cue_of
from sfcore.play.up_next import Line
from sfcore.tactics.armory import Armory
from sfcore.wording.summary import is_decided


class Lot(NamedTuple):
    """One combatant's line, or the lines of a `group`. Its `key` names it in a tap."""

    key: str
    lines: Sequence[Line]
    group: str = ""


def lot_of(line: Line) -> Lot:
    return Lot(f"{cue_of(line) or line.kind} {line.who}", [line])


def lots_of(fight: Fight, lines: Sequence[Line]) -> list[Lot]:
    """A vehicle is listed with its driver's group."""
    groups: dict[tuple[str, str], list[Line]] = {}
    for line in lines:
        vehicle = fight.vehicles.get(line.who)
        who = fight.characters.get(vehicle.driver if vehicle else line.who)
        group = who.group if who and not cue_of(line) else ""
        key = f"all {line.kind} {group}" if group else lot_of(line).key
        groups.setdefault((key, group), []).append(line)
    return [Lot(k, own, group) if own[1:] else lot_of(own[0]) for (k, group), own in groups.items()]


class Listed(NamedTuple):
    """The agenda of the `desk` with this id, as of this `fight`."""

    desk: str
    fight: Fight
    agenda: Agenda

    @property
    def decided(self) -> bool:
        """Whether the next thing to do is to end the fight."""
        return is_decided(self.fight) and not any(self.fight.waiting)


def _clock(fight: Fight) -> object:
    return fight.turn, fight.order, fight.step


class UpNext:
    def __init__(self) -> None:
        self.listed: Listed | None = None
        # Behind an open panel the list only keeps its room, and may be out of date within a step.
        self.in_use = False
        self._armory: tuple[object, Armory] | None = None

    def follow(self, desk: str, fight: Fight, *, in_use: bool) -> None:
        listed, self.listed, self.in_use = self.listed, None, in_use
        waits = listed and not in_use and _clock(listed.fight) == _clock(fight)
        if listed and listed.desk == desk and (waits or listed.fight == fight):
            self.listed = listed
        else:
            self.listed = Listed(desk, fight, agenda(fight, self._armory_for(desk, fight)))

    def agenda_of(self, desk: str, fight: Fight) -> Agenda:
        """The one that is listed, or would be if the list were on show."""
        if self.listed and self.listed.desk == desk:
            return self.listed.agenda
        return Agenda(EndTurn()) if fight.ended else agenda(fight)

    def _armory_for(self, desk: str, fight: Fight) -> Armory:
        rules = desk, fight.rulebook, fight.system, fight.options
        if self._armory is None or self._armory[0] != rules:
            self._armory = rules, Armory(fight)
        return self._armory[1]

    def put_away(self) -> None:
        self.listed, self.in_use = None, False

    def lines(self, key: str) -> Sequence[Line]:
        """Those that a tap on this key is for. None are, if the list has changed under it."""
        if not (self.listed and self.in_use):
            return ()
        lines = self.listed.agenda.lines
        every = [*lots_of(self.listed.fight, lines), *map(lot_of, lines)]
        return next((each.lines for each in every if each.key == key), ())
