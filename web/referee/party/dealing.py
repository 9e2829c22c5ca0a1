"""Dealing the party's cards: the first with the tap, and then one more after each paint."""

# As many as a screen shows side by side.
_AT_ONCE = 3


class Dealer:
    def __init__(self) -> None:
        self.dealt = _AT_ONCE
        self._cards = 0

    @property
    def waiting(self) -> bool:
        return self.dealt < self._cards

    def follow(self, cards: int) -> None:
        """Say how many the screen has. With none, the next deal starts afresh."""
        self._cards = cards
        if not cards:
            self.dealt = _AT_ONCE

    def work(self) -> bool:
        """True if there is another to show."""
        if not self.waiting:
            return False
        self.dealt += 1
        return True
