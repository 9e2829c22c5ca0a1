"""What the app needs from the browser. The bridge supplies it, and tests supply their own."""

from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from typing import NamedTuple, Protocol


class StorageError(Exception):
    """The browser would not read or write."""


# Texts by their keys. A None is an item to remove.
Items = Mapping[str, str | None]


class Write(NamedTuple):
    """One transaction, made only if each key of `guards` holds that text, or none if empty."""

    put: Items
    guards: Mapping[str, str]


class Device(NamedTuple):
    """`apart` is where an installed app has storage of its own, as on an iPad.

    `protected` is whether the browser has agreed not to clear the site, and None until it is asked.
    """

    installed: bool = False
    apart: bool = False
    protected: bool | None = None
    backed_up: bool = False
    # The folder that the app is served from, for links to it.
    address: str = ""

    @property
    def must_move(self) -> bool:
        """Safari clears a site that goes unused, whatever it has agreed to."""
        return self.apart and not self.installed

    @property
    def needs_advice(self) -> bool:
        return self.must_move or self.protected is False


class Host(Protocol):
    async def read(self, *prefixes: str) -> dict[str, str]:
        """Every stored text whose key starts with one of the prefixes, as of one moment."""

    async def read_together(self, *prefixes: str) -> list[Sequence[str]]:
        """The texts under each prefix, in key order and as of one moment."""

    async def write(self, write: Write) -> bool:
        """False if a guard failed."""

    def jot(self, name: str, text: str) -> bool:
        """Store a note with no wait, or remove it with no text. False if the browser will not."""

    def jotted(self) -> dict[str, str]:
        """Every tab's notes, by name."""

    def device(self) -> Device: ...

    async def protect(self) -> bool:
        """Ask the browser not to clear the site. True if it agrees."""

    async def restore(self, backup: object) -> str:
        """Merge a backup, as text or as the browser's file, into storage, and say how it went."""

    async def back_up(self, unwritten: Items) -> None:
        """Download all that is stored, with these items laid over it."""

    def download(self, name: str, text: str) -> None: ...

    def share(self, name: str, text: str) -> None:
        """Offer the file to the device's share sheet, or download it if there is none."""

    def copy(self, text: str) -> Awaitable[bool]:
        """Start to put the text on the clipboard. It gives False if the browser will not."""

    def workers(self) -> int:
        """How many may run at once."""

    def work(
        self, job: str, heard: Callable[[str], None], failed: Callable[[str], None], lane: int
    ) -> None:
        """Run `referee.jobs.run(job)` in this worker, in place of any that is running there."""

    def cancel_work(self, lane: int) -> None: ...

    def spawn(self, task: Coroutine[object, object, None]) -> None:
        """Run the task, then paint and save."""

    def show(self, fragment: str) -> None: ...

    def now(self) -> float:
        """Seconds since 1970."""
