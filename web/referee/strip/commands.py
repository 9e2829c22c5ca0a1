"""Giving and changing ranges on the strip."""

import json

from referee.app import App, Command
from referee.ui.draft import Draft
from sfcore.errors import BadInputError, within
from sfcore.model.actions import Range, Shift
from sfcore.model.fields import FARTHEST, whole_number
from sfcore.play.choices.ranges import ends_for


def give(app: App, between: str, typed: str) -> None:
    if not typed.strip():
        return
    try:
        meters = within(whole_number(typed.strip().removesuffix("m")), 0, FARTHEST, "range")
    except BadInputError as error:
        raise BadInputError(error.sentence("The range")) from None
    by, target = json.loads(between)
    app.put(app.desk.start(Range(by, target, meters)))


def drop(app: App, order: str, meters: str) -> None:
    """A mark has been dragged so many meters toward its nearest enemy."""
    ids, foe = json.loads(order)
    app.put(app.desk.start(Shift(tuple(ids), int(meters), foe)))


def _open_form(app: App, one: str, other: str) -> None:
    boxes = {"turn": "range", "one": one, "other": other}
    app.put(app.desk.drafting(Draft(panel="turn", boxes=boxes)))


def tap_mark(app: App, order: str, _value: str) -> None:
    _open_form(app, *ends_for(app.desk.fight, *json.loads(order)))


COMMANDS: dict[str, Command] = {
    "range-give": give,
    "range-drop": drop,
    "range-mark": tap_mark,
    "range-open": lambda app, _key, between: _open_form(app, *json.loads(between)),
}
