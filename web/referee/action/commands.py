"""Drafting an action and seeing it through its dice, on whichever desk is on screen."""

import json
from collections.abc import Callable
from dataclasses import replace

from referee.action.state import Desk
from referee.app import App, Command
from referee.ui.draft import Draft
from sfcore.dice import Answer
from sfcore.errors import BadInputError
from sfcore.model.actions import Action

_MOST_DIGITS = 6


def on_desk(change: Callable[[Desk, str], Desk]) -> Command:
    return lambda app, _key, value: app.put(change(app.desk, value))


def set_value(app: App, key: str, value: str) -> None:
    app.put(app.desk.put(key, json.loads(value)))


def type_value(app: App, key: str, value: str) -> None:
    app.put(app.desk.put(key, value))


def _start(app: App, action: Action | None, *, force: bool = False, by_hand: bool = False) -> None:
    if app.form.to_mend:
        raise BadInputError(f"mend “{app.form.to_mend}” first")
    if action is not None:
        app.put(app.desk.start(action, force=force, by_hand=by_hand))


def go(app: App, _key: str, how: str) -> None:
    """The big button. It names any objection, so tapping it is the referee's overruling."""
    _start(app, app.form.action, force=True, by_hand=how == "by-hand")


def press(app: App, key: str, _value: str) -> None:
    _start(app, app.form.buttons.get(key))


def take_remedy(app: App, _key: str, code: str) -> None:
    """Unless the remedy takes the turn, what was being drafted goes on."""
    found, desk = app.foresight.remedies.get(code), app.desk
    if found is None:
        return
    for key, value in found.settings.items():
        desk = desk.put(key, value)
    if found.first:
        draft, desk = desk.draft, desk.start(found.first)
        if not (found.instead or desk.roll):
            desk = replace(desk, draft=draft)
    app.put(desk)


def keypad(desk: Desk, pressed: str) -> Desk:
    if (roll := desk.roll) is None:
        return desk
    if pressed == "delete":
        return desk.typing(roll.digits[:-1])
    return type_digits(desk, roll.digits + pressed)


def type_digits(desk: Desk, typed: str) -> Desk:
    """After a refusal the next digit starts afresh."""
    if desk.roll and desk.roll.refusal:
        typed = typed.removeprefix(desk.roll.digits)
    return desk.keying(typed[:_MOST_DIGITS])


COMMANDS: dict[str, Command] = {
    "set": set_value,
    "type": type_value,
    "go": go,
    "press": press,
    "remedy": take_remedy,
    "digits": on_desk(type_digits),
    "keypad": on_desk(keypad),
    "bounced-digit": on_desk(lambda desk, digit: desk.doubting(digit)),
    "enter": on_desk(lambda desk, _: desk.enter()),
    "roll-for-me": on_desk(lambda desk, _: desk.roll_for_me()),
    "roll-the-rest": on_desk(lambda desk, _: desk.roll_the_rest()),
    "pick": on_desk(lambda desk, result: desk.answer(Answer(picked=(result,)))),
    # The options of a choice that are ticked so far wait where a roll's digits would.
    "mark": on_desk(lambda desk, options: desk.typing(options)),
    "choose": on_desk(lambda desk, options: desk.answer(Answer(picked=tuple(json.loads(options))))),
    "ask-again": on_desk(lambda desk, number: desk.ask_again(int(number))),
    "cancel": on_desk(lambda desk, _: desk.cancel()),
    "start-over": on_desk(lambda desk, _: desk.cancel().drafting(Draft())),
    "undo": on_desk(lambda desk, _: desk.undo()),
    "redo": on_desk(lambda desk, _: desk.redo()),
    "show-result": on_desk(lambda desk, _: replace(desk, result_shown=True)),
    "hide-result": on_desk(lambda desk, _: replace(desk, result_shown=False)),
}
