"""Telling a bounced finger from a second tap."""

from math import dist
from typing import NamedTuple

# Nobody looks at a result and taps again sooner than this, in milliseconds.
QUICK = 300
# Digits are typed faster, and the next roll may begin with the key that ended the last.
QUICK_KEYS = 150
# Less than half a tap target, in pixels, so the middle of the next button is another place.
NEAR = 20
# A hand that is used to tapping OK after a roll's last digit gets there within this.
HABIT = 700


class Touch(NamedTuple):
    """`time` is when the finger landed, however long the page then took to hear of it.

    `control` is what was under it, or empty for the map's ground or for nothing that acts.
    `run` names the kind of control if that is meant to be tapped in quick runs.
    A digit has the left, top, right and bottom of its keypad's `ok` button.
    """

    time: float
    at: tuple[float, float]
    control: str = ""
    run: str = ""
    ok: tuple[float, float, float, float] | None = None

    def bounces_from(self, first: "Touch | None") -> bool:
        """The first tap may have put another control under the finger, so place counts too."""
        if first is None:
            return False
        if self._is_a_needless_ok(first):
            return True
        quick = QUICK_KEYS if self.ok and first.ok else QUICK
        if self.time - first.time >= quick or (self.run and self.run == first.run):
            return False
        same_control = bool(self.control) and self.control == first.control
        return same_control or dist(self.at, first.at) <= NEAR

    def _is_a_needless_ok(self, digit: "Touch") -> bool:
        """The digit finished the action, and something else is now where OK was."""
        on_a_keypad = self.ok or self.control == "enter"
        if digit.ok is None or on_a_keypad or self.time - digit.time >= HABIT:
            return False
        (left, top, right, bottom), (x, y) = digit.ok, self.at
        return left <= x <= right and top <= y <= bottom
