"""What the referee has chosen and typed so far, and the questions that read it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sfcore.errors import BadInputError, within
from sfcore.model.fields import point, whole_number
from sfcore.model.place import Point

# What a control holds. A number is a text for as long as it is the referee's own typing.
Value = str | int | bool | tuple[str, ...]
# A choice is its label, or its label and a few words more.
Choices = Mapping[str, str | tuple[str, str]]


class Refusal(NamedTuple):
    """Something typed that is not in use, and why."""

    typed: str
    why: str


class Choice(NamedTuple):
    key: str
    label: str
    choices: Choices
    value: str


class Flag(NamedTuple):
    key: str
    label: str
    value: bool


class Number(NamedTuple):
    key: str
    label: str
    value: int
    limits: tuple[int, int]
    step: int = 1
    unit: str = ""
    refusal: Refusal | None = None


Question = Choice | Flag | Number


@dataclass(frozen=True)
class Draft:
    """`actor`, `targets` and `in_hand` are ids, or `group:` and a group's name.

    `plot` is points tapped on the map, and turns and slips, in order. `boxes` holds each control
    of the form by its key.
    """

    actor: str = ""
    targets: tuple[str, ...] = ()
    panel: str = ""
    in_hand: str = ""
    spot: Point | None = None
    plot: tuple[str | Point, ...] = ()
    boxes: Mapping[str, Value] = field(default_factory=dict)
    refused: Mapping[str, Refusal] = field(default_factory=dict)

    @property
    def points(self) -> list[Point]:
        """The plot without its turns and slips."""
        return [each for each in self.plot if not isinstance(each, str)]

    def setting(self, values: Mapping[str, object]) -> "Draft":
        """This draft with JSON values from the page or from a save. A None empties its control."""
        draft = self
        for key, value in values.items():
            draft = draft._set(key, value)
        return draft

    def _set(self, key: str, value: object) -> "Draft":
        match key:
            case "actor":
                return replace(self, actor=str(value or ""))
            case "panel":
                return replace(self, panel=str(value or ""))
            case "in_hand":
                return replace(self, in_hand=str(value or ""))
            case "targets":
                return replace(self, targets=tuple(map(str, _items(value))))
            case "spot":
                return replace(self, spot=point(value))
            case "plot":
                orders = (each if isinstance(each, str) else point(each) for each in _items(value))
                return replace(self, plot=tuple(each for each in orders if each))
        if value is None:
            return self.without(key)
        held = value if isinstance(value, str | int) else tuple(map(str, _items(value)))
        return replace(self, boxes={**self.boxes, key: held})

    def without(self, *keys: str) -> "Draft":
        return replace(self, boxes={k: v for k, v in self.boxes.items() if k not in keys})

    def only(self, *keys: str) -> dict[str, Value]:
        return {k: v for k, v in self.boxes.items() if k in keys}

    def refusing(self, key: str, refusal: Refusal | None) -> "Draft":
        others = {k: v for k, v in self.refused.items() if k != key}
        return replace(self, refused=others | {key: refusal} if refusal else others)

    def plain(self) -> dict[str, object]:
        """As it is stored. `setting` reads it back."""
        own = {"actor": self.actor, "targets": self.targets, "panel": self.panel}
        placed = {"in_hand": self.in_hand, "spot": self.spot, "plot": self.plot}
        return {**self.boxes, **{k: v for k, v in (own | placed).items() if v}}

    def text(self, key: str, usual: str = "") -> str:
        return str(self.boxes.get(key, usual))

    def words(self, key: str) -> tuple[str, ...]:
        held = self.boxes.get(key)
        return held if isinstance(held, tuple) else ()

    def is_on(self, key: str) -> bool:
        return bool(self.boxes.get(key))

    def choice(self, key: str, label: str, choices: Choices, usual: str | None = None) -> Choice:
        """What was chosen if it is still on offer, or else the usual one, or else the first."""
        value = str(self.boxes[key]) if key in self.boxes else None
        if value is None or value not in choices:
            value = usual if usual is not None and usual in choices else next(iter(choices), "")
        return Choice(key, label, choices, value)

    def counted(self, key: str, label: str, numbers: Iterable[int], usual: int = 1) -> Choice:
        return self.choice(key, label, {str(n): str(n) for n in numbers}, str(usual))

    def flag(self, key: str, label: str, *, usual: bool = False) -> Flag:
        return Flag(key, label, bool(self.boxes.get(key, usual)))

    def number(
        self,
        key: str,
        label: str,
        usual: int,
        limits: tuple[int, int],
        step: int = 1,
        unit: str = "",
    ) -> Number:
        """A stepped value is pulled within the limits. A typed one outside them is refused.

        An emptied box goes back to the usual value.
        """
        given, refusal = self.boxes.get(key, usual), None
        value = max(limits[0], min(given if isinstance(given, int) else usual, limits[1]))
        if isinstance(given, str) and given.strip():
            try:
                value = within(whole_number(given.strip().removesuffix(unit)), *limits, key)
            except BadInputError as bad:
                refusal = Refusal(given, bad.sentence(label))
        return Number(key, label, value, limits, step, unit, refusal)


def _items(value: object) -> Iterable[object]:
    return value if isinstance(value, list | tuple) else ()
