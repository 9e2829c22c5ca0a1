"""Keeping what each box shows and what is in use the same.

A box's `value` attribute is what the app has for it. Every box shows that, but for the one being
typed in. A `data-live` or `data-enter` box is sent at each keystroke, and any other when the typing
ends: when the box is left, or before anything else acts.
"""

import re
from collections.abc import Callable
from typing import Any

Js = Any
Tap = Callable[[str, str, str], None]
# A number that is only begun is not yet a mistake.
_BEGUN = {"-", "+"}
_FOR_NUMBERS = ".number input, [inputmode=numeric], [inputmode=decimal]"
# One for a number that may be negative, or for dice, asks for the whole keyboard.
_FIGURES = re.compile(r"[-+\N{MINUS SIGN}]?\d[-+\d.,/d ]*")


def command_of(control: Js) -> tuple[str, str, str]:
    data = control.dataset
    return data.do, getattr(data, "key", ""), control.value


class Boxes:
    def __init__(self, tap: Tap, show_values: Callable[[Js], None]) -> None:
        self._tap = tap
        self._show_values = show_values
        self.typed_in: Js = None
        # Held here, because a paint may take the box off the page.
        self._unsent: tuple[str, str, str] | None = None

    def show(self) -> None:
        """Call after each paint."""
        self._show_values(self.typed_in)

    def tapped(self, box: Js) -> None:
        """What is typed next replaces a number. Once typing has begun, a tap places the caret."""
        if box != self.typed_in and (box.matches(_FOR_NUMBERS) or _FIGURES.fullmatch(box.value)):
            box.select()

    def keystroke(self, box: Js) -> None:
        command = command_of(box)
        if self.typed_in != box:
            self.finish(box)
        self.typed_in, self._unsent = box, command
        if box.matches("[data-enter]"):
            # The app may take what is typed at once, and want the box empty for the next roll.
            self.finish()
        elif box.matches("[data-live]") and box.value.strip() not in _BEGUN:
            self._send()

    def finish(self, next_box: Js = None) -> None:
        """End the typing, if there is any."""
        was_typing, self.typed_in = self.typed_in, next_box
        if was_typing:
            self._send()
            self.show()

    def _send(self) -> None:
        command, self._unsent = self._unsent, None
        if command:
            self._tap(*command)
