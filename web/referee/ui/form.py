"""A form that is read and built in one pass: asking for a value also adds its control."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil, floor
from typing import Any, NamedTuple

from referee.ui.draft import Choices, Draft, Flag, Number, Question
from sfcore.errors import BadInputError, within
from sfcore.model.actions import Action, Attack
from sfcore.model.fields import Field, whole_number
from sfcore.model.fight import Fight, Piece
from sfcore.model.sheet_fields import field_of
from sfcore.model.sheets import read, stepped


class Chip(NamedTuple):
    """Tapping it sends `value`, as JSON, for `key`. `on` is None for a button with no state.

    `shows` is the id of a part of the page to scroll to afterwards.
    """

    key: str
    value: str
    label: str
    on: bool | None = None
    detail: str = ""
    command: str = "set"
    shows: str = ""


class Control(NamedTuple):
    """`kind` is chips, number, figure, text, prose, note or part.

    A `figure` is a short box with no steps, and a `part` is HTML that the form made itself.
    `keys` is the keyboard that a box asks for, and `placeholder` what is used while it is empty.
    """

    kind: str
    label: str
    key: str = ""
    chips: Sequence[Chip] = ()
    text: str = ""
    unit: str = ""
    error: str = ""
    keys: str = "text"
    source: str = ""
    placeholder: str = ""


class Beside(NamedTuple):
    """The range and cover again, for a phone to keep beside the big button.

    There are `quick` choices while the range is unknown, and then its `steps`, its `meters` and
    `whose` it is, which the `switch` changes.
    """

    steps: Sequence[Chip] = ()
    meters: str = ""
    whose: str = ""
    switch: Chip | None = None
    cover: Sequence[Chip] = ()
    quick: Sequence[Chip] = ()


@dataclass
class Section:
    """A `folded` section is shut until it is tapped."""

    title: str
    folded: bool = False
    column: int = 0
    controls: list[Control] = field(default_factory=list)

    @property
    def refused(self) -> list[str]:
        """The labels of the boxes whose text is not in use."""
        return [each.label for each in self.controls if each.error]


def optional_number(
    draft: Draft, key: str, label: str, limits: tuple[int, int], subject: str = "This"
) -> tuple[int | None, Control]:
    """A box that may be left empty, and what it holds. An error calls it `subject`."""
    typed, value, error = draft.text(key), None, ""
    if typed.strip():
        try:
            value = within(whole_number(typed), *limits, key)
        except BadInputError as bad:
            error = bad.sentence(subject)
    return value, Control("text", label, key, text=typed, error=error)


def sheet_key(pieces: Iterable[Piece | Fight], name: str) -> str:
    """A key that edits the pieces themselves, where any other key goes in the draft."""
    return "/".join(["sheet", name, *(each.id for each in pieces if not isinstance(each, Fight))])


class Form:
    """`action` is what the big button does, and `buttons` are actions that need no second tap.

    `aiming` is the attack as its weapon alone sets it, before anything that belongs to a target.
    """

    def __init__(self, fight: Fight, draft: Draft) -> None:
        self.fight = fight
        self.book = fight.rulebook
        self.draft = draft
        self.sections: list[Section] = []
        self.action: Action | None = None
        self.verb = "Roll"
        self.hint = ""
        self.aiming: Attack | None = None
        self.buttons: dict[str, Action] = {}
        self.beside = Beside()
        # What was remembered, and has been changed because the rules no longer allow it.
        self.adjustments: list[str] = []

    def sets(self, key: str) -> bool:
        """Whether the action reads this key of the draft."""
        if key == "targets":
            return bool(self.draft.targets)
        controls = (control for section in self.sections for control in section.controls)
        return any(key in {each.key, *(chip.key for chip in each.chips)} for each in controls)

    @property
    def to_mend(self) -> str:
        """The label of a box whose text is refused. Until it is mended, no action may start."""
        return next((label for section in self.sections for label in section.refused), "")

    def section(self, title: str = "", *, folded: bool = False, column: int | None = None) -> None:
        if column is None:
            column = self.sections[-1].column if self.sections else 0
        self.sections.append(Section(title, folded, column))

    def add(self, control: Control) -> None:
        if not self.sections:
            self.section()
        self.sections[-1].controls.append(control)

    def note(self, text: str) -> None:
        self.add(Control("note", "", text=text))

    def chips(self, label: str, chips: Sequence[Chip], source: str = "") -> None:
        """Chips with no label carry on from the chips before them."""
        controls = self.sections[-1].controls if self.sections else []
        if not label and controls and controls[-1].kind == "chips" and not controls[-1].label:
            controls[-1] = controls[-1]._replace(chips=[*controls[-1].chips, *chips])
        elif chips:
            self.add(Control("chips", label, chips=chips, source=source))

    def show(self, *questions: Question) -> None:
        """A choice of one is simply made, with no control."""
        for each in questions:
            if isinstance(each, Number):
                self.add(stepper(each, each.value))
            elif isinstance(each, Flag):
                self.chips("", [_chip(each.key, not each.value, each.label, on=each.value)])
            elif len(each.choices) > 1:
                self.chips(each.label, _one_on(each.key, each.choices, each.value))

    def choice(self, key: str, label: str, choices: Choices, usual: str | None = None) -> str:
        self.show(choice := self.draft.choice(key, label, choices, usual))
        return choice.value

    def several(self, key: str, label: str, choices: Choices) -> tuple[str, ...]:
        chosen = [each for each in self.draft.words(key) if each in choices]
        self.chips(label, _toggles(key, choices, chosen))
        return tuple(chosen)

    def flag(self, key: str, label: str, *, usual: bool = False) -> bool:
        self.show(flag := self.draft.flag(key, label, usual=usual))
        return flag.value

    def number(
        self,
        key: str,
        label: str,
        usual: int,
        limits: tuple[int, int],
        step: int = 1,
        unit: str = "",
    ) -> int:
        self.show(number := self.draft.number(key, label, usual, limits, step, unit))
        return number.value

    def counted(self, key: str, label: str, numbers: Iterable[int], usual: int = 1) -> int:
        self.show(choice := self.draft.counted(key, label, numbers, usual))
        return int(choice.value)

    def text(self, key: str, label: str, usual: str = "") -> str:
        value = self.draft.text(key, usual)
        self.add(Control("text", label, key, text=value))
        return value.strip()

    def button(self, label: str, action: Action, detail: str = "") -> Chip:
        key = f"{len(self.buttons)} {label}"
        self.buttons[key] = action
        return Chip(key, "", label, detail=detail, command="press")

    def sheet(
        self,
        pieces: Sequence[Piece | Fight],
        name: str,
        label: str = "",
        step: int = 1,
        unit: str = "",
        only: Collection[str] | None = None,
    ) -> None:
        """A control that edits a field of the pieces, and shows only what they all share.

        It offers `only` these of its choices, and any that are already made.
        """
        spec = field_of(pieces[0], name)
        key, value, label = sheet_key(pieces, name), read(pieces[0], name), label or spec.label
        refused = self.draft.refused.get(key)
        values = [read(each, name) for each in pieces]
        if any(each != value for each in values):
            self._varied(Control(spec.kind, label, key), spec, values, step, only)
        elif spec.kind == "number":
            self.show(Number(key, label, value, (spec.low, spec.high), step, unit, refused))
        elif spec.kind == "flag":
            self.chips("", [_chip(key, not value, label, on=value)])
        elif spec.kind in {"choice", "choices"}:
            choices = spec.choices(self.book)
            chips = zip(choices, _sheet_chips(key, spec, choices, value), strict=True)
            self.chips(label, [c for k, c in chips if only is None or k in only or c.on])
        else:
            written = "/".join(map(str, value)) if spec.kind == "bands" else str(value)
            typed, error = refused or (written, "")
            box = Control(
                "prose" if spec.kind == "prose" else "text", label, key, text=typed, error=error
            )
            self.add(box._replace(kind="figure", keys="numeric") if spec.kind == "printed" else box)

    def _varied(
        self,
        control: Control,
        spec: Field,
        values: Sequence[Any],
        step: int,
        only: Collection[str] | None,
    ) -> None:
        """For pieces that differ. A step or a list's item changes each from what it has."""
        key, label = control.key, control.label
        if spec.kind == "flag":
            self.chips("", [_shared(key, "true", label, values)])
        elif spec.kind in {"choice", "choices"}:
            names = spec.choices(self.book)
            held = {k for each in values for k in ([each] if spec.kind == "choice" else each)}
            offered = {k: v for k, v in names.items() if only is None or k in only or k in held}
            make = _picks if spec.kind == "choice" else list_chips
            self.chips(label, make(key, offered, values))
        else:
            control = control._replace(kind="text", unit="varies")
            if spec.kind == "number":
                control = stepper(Number(key, label, 0, (spec.low, spec.high)), 0)._replace(
                    chips=[Chip(key, json.dumps({way: step}), way) for way in ("less", "more")],
                    unit=f"varies, {min(values)} to {max(values)}",
                )
            typed, error = self.draft.refused.get(key) or ("", "")
            self.add(control._replace(text=typed, error=error, placeholder=""))

    def sheet_switches(self, pieces: Sequence[Piece], name: str) -> None:
        """A field that is usually empty, as a switch for each thing that it can be."""
        choices = {k: v for k, v in field_of(pieces[0], name).choices(self.book).items() if k}
        chips = _picks(sheet_key(pieces, name), choices, [read(each, name) for each in pieces])
        self.chips("", [each._replace(value=json.dumps("")) if each.on else each for each in chips])

    def sheet_choice(
        self, pieces: Sequence[Piece], name: str, label: str, choices: Mapping[str, str]
    ) -> None:
        """The same, for a field whose choices are other pieces of the fight."""
        values = [read(each, name) for each in pieces]
        self.chips(label, _picks(sheet_key(pieces, name), choices, values))


def stepper(number: Number, value: float) -> Control:
    """Its steps land on round numbers, wherever the value started."""
    key, label, _, (least, most), step, unit, refused = number
    down, up = stepped(ceil(value), -step, least, most), stepped(floor(value), step, least, most)
    steps = [_chip(key, down, "less"), _chip(key, up, "more")]
    in_use = f"{value:.13g}"
    typed, error = refused or (in_use, "")
    # A tablet's number keys have no minus sign.
    keys = "text" if least < 0 else "numeric"
    return Control("number", label, key, steps, typed, unit, error, keys, placeholder=in_use)


@lru_cache(maxsize=2048, typed=True)
def _chip(key: str, value: object, name: str | tuple[str, str], *, on: bool | None = None) -> Chip:
    label, detail = (name, "") if isinstance(name, str) else name
    return Chip(key, json.dumps(value), label, on, detail)


def _one_on(key: str, choices: Choices, value: object) -> list[Chip]:
    return [_chip(key, k, name, on=k == value) for k, name in choices.items()]


def _shared(key: str, value: str, label: str, having: Sequence[bool]) -> Chip:
    """It is on if all the pieces have it, and says how many do if only some."""
    some = f"{sum(having)} of {len(having)}" if any(having) and not all(having) else ""
    return Chip(key, value, label, all(having), some)


def _picks(key: str, choices: Mapping[str, str], values: Sequence[str]) -> list[Chip]:
    return [
        _shared(key, json.dumps(k), name, [each == k for each in values])
        for k, name in choices.items()
    ]


def list_chips(key: str, choices: Mapping[str, str], lists: Sequence[Sequence[str]]) -> list[Chip]:
    """A tap takes the item from all if all have it, and otherwise gives it to those who lack it."""
    chips = []
    for item, name in choices.items():
        having = [item in each for each in lists]
        change = {"less" if all(having) else "more": [item]}
        chips.append(_shared(key, json.dumps(change), name, having))
    return chips


def _toggles(key: str, choices: Choices, chosen: Sequence[str]) -> list[Chip]:
    def toggled(one: str) -> tuple[str, ...]:
        return tuple([each for each in chosen if each != one] if one in chosen else [*chosen, one])

    return [_chip(key, toggled(k), name, on=k in chosen) for k, name in choices.items()]


def _sheet_chips(key: str, spec: Field, choices: Choices, value: Sequence[str]) -> Sequence[Chip]:
    if spec.kind == "choices":
        return _toggles(key, choices, value)
    return _one_on(key, choices, value)
