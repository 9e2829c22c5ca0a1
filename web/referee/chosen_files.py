"""A file that the referee has chosen: a map, a picture, a large backup, or text."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, Protocol

from referee.app import App
from referee.browser.boxes import Tap
from referee.browser.host import StorageError
from referee.fight.state import MapFile
from referee.library.files import LARGEST_READ, open_large
from referee.map.bringing import offer
from referee.map.picture import PICTURE_MB
from sfcore.errors import BadInputError
from sfcore.files.text import check_size, decoded
from sfcore.files.universal_vtt import LARGEST_FILE, LONGEST_TEXT, read_plan


class File(Protocol):
    """It stays in the browser. Reading it may raise BadInputError or StorageError."""

    name: str
    size: int
    # The browser's own object, for the host.
    handle: object

    async def data(self) -> bytes: ...

    async def is_map(self) -> bool: ...

    async def picture(self, largest: int) -> str:
        """As a data URL, shrunk if it has more bytes than this."""

    async def split_map(self, longest: int) -> tuple[str, Callable[[], Awaitable[str]]]:
        """Its JSON without the picture, cut off past so many letters, and a way to get that."""


class Opener(NamedTuple):
    app: App
    tap: Tap
    paint: Callable[[], None]

    async def open(self, command: str, file: File) -> None:
        """`command` is that of the control through which it was chosen."""
        try:
            await self._by_kind(command, file)
        except BadInputError as error:
            self.app.notify(f"{file.name} was not opened: {error}.", bad=True)
        except StorageError:
            self.app.notify(f"{file.name} was not opened: the device could not read it.", bad=True)

    async def _by_kind(self, command: str, file: File) -> None:
        if command == "map-file" or await file.is_map():
            await self._map(command, file)
        elif command == "map-picture":
            check_size(file.size, LARGEST_FILE)
            picture = await self._shrinking(file, file.picture(PICTURE_MB * 1_000_000))
            self.tap(command, "", picture)
        elif command == "open-file" and file.size > LARGEST_READ:
            await open_large(self.app, file.name, file.handle)
        else:
            check_size(file.size, LARGEST_READ)
            self.tap(command, file.name, decoded(await file.data(), LARGEST_READ))

    async def _map(self, command: str, file: File) -> None:
        check_size(file.size, LARGEST_FILE)
        walls, picture = await file.split_map(LONGEST_TEXT)
        plan = read_plan(walls)  # A refusal need not wait for the picture to be shrunk.
        offered = MapFile(file.name, plan, await self._shrinking(file, picture()))
        if command == "encounter-file":
            self.tap("encounter-new", "", "")
        offer(self.app, offered)

    async def _shrinking(self, file: File, picture: Awaitable[str]) -> str:
        """A large one takes seconds."""
        self.app.notify(f"Opening {file.name}…")
        self.paint()
        shrunk = await picture
        self.app.state.notice = None
        return shrunk
