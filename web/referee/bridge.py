"""The one module that touches the browser: it binds events, paints, and is the app's Host."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import replace

from pyodide.ffi import JsException, create_once_callable, create_proxy
from pyscript import document, window

from referee import update as taps
from referee.announcer import Announcer
from referee.app import App
from referee.browser.boxes import Js
from referee.browser.events import Events
from referee.browser.host import Device, Items, StorageError, Write
from referee.browser.patches import WHOLE, Patches
from referee.chosen_files import Opener
from referee.storage import saving
from sfcore.errors import BadInputError


async def _stored(promise: Awaitable[Js]) -> Js:
    try:
        return await promise
    except JsException as error:
        raise (BadInputError if error.name == "BadFile" else StorageError)(error.message) from None


class _ChosenFile:
    """The `File` of referee.chosen_files."""

    def __init__(self, handle: Js) -> None:
        self.handle, self.name, self.size = handle, handle.name, handle.size

    async def data(self) -> bytes:
        return bytes((await _stored(self.handle.arrayBuffer())).to_bytes())

    async def is_map(self) -> bool:
        return bool(await _stored(window.host.isMap(self.handle)))

    async def picture(self, largest: int) -> str:
        return str(await _stored(window.host.readPicture(self.handle, largest)))

    async def split_map(self, longest: int) -> tuple[str, Callable[[], Awaitable[str]]]:
        parts = await _stored(window.host.splitMap(self.handle, longest))
        return str(parts.walls), lambda: _stored(parts.picture())


class Page:
    def __init__(self) -> None:
        self.app = App(self)
        self._glue = window.host
        self._patches = Patches()
        self._events = Events(window, self.tap, self._opened, self._unfolded)
        self._announcer = Announcer()
        self._tasks: set[asyncio.Task[None]] = set()
        self._heard: Callable[[str], None] = lambda _: None
        self._failed: dict[int, Callable[[str], None]] = {}
        self._on_message = create_proxy(lambda text: self._message(self._heard, text))
        self._on_error = create_proxy(lambda why, lane: self._message(self._failed[lane], why))
        self._think_next = create_proxy(self._think)
        self._saves = 0
        self._address = self._screen = ""
        self._picture = ""
        # Whether a players' window is open, and the state of the fight that it was last sent.
        self._watched = False
        self._published: object = None
        self._awake = False

    # The Host protocol.

    async def read(self, *prefixes: str) -> dict[str, str]:
        texts: dict[str, str] = json.loads(await _stored(self._glue.store.read(*prefixes)))
        return texts

    async def read_together(self, *prefixes: str) -> list[Sequence[str]]:
        return list(await _stored(self._glue.store.readTogether(*prefixes)))

    async def write(self, write: Write) -> bool:
        return bool(await _stored(self._glue.store.write(json.dumps(write._asdict()))))

    def jot(self, name: str, text: str) -> bool:
        return bool(self._glue.store.jot(name, text))

    def jotted(self) -> dict[str, str]:
        notes: dict[str, str] = json.loads(self._glue.store.jotted())
        return notes

    def device(self) -> Device:
        # Only Apple's browsers say whether they are standalone, and a Mac has no touch screen.
        standalone = getattr(window.navigator, "standalone", None)
        installed = bool(standalone or window.matchMedia("(display-mode: standalone)").matches)
        apart = standalone is not None and window.navigator.maxTouchPoints > 0
        return Device(installed, apart, address=str(self._glue.address))

    async def protect(self) -> bool:
        with suppress(JsException, AttributeError):
            return bool(await window.navigator.storage.persist())
        return False

    async def restore(self, backup: object) -> str:
        return str(await _stored(self._glue.restore(backup)))

    async def back_up(self, unwritten: Items) -> None:
        await _stored(self._glue.backUp(json.dumps(unwritten)))

    def download(self, name: str, text: str) -> None:
        self._glue.download(name, text)

    def share(self, name: str, text: str) -> None:
        self._glue.share(name, text)

    def copy(self, text: str) -> Awaitable[bool]:
        return _stored(self._glue.copy(text))

    def workers(self) -> int:
        return int(self._glue.WORKERS)

    def work(
        self, job: str, heard: Callable[[str], None], failed: Callable[[str], None], lane: int
    ) -> None:
        self._heard, self._failed[lane] = heard, failed
        self._glue.work(job, self._on_message, self._on_error, lane)

    def cancel_work(self, lane: int) -> None:
        self._glue.cancelWork(lane)

    def spawn(self, task: Coroutine[object, object, None]) -> None:
        async def then_save() -> None:
            await task
            self._save()

        self._run(then_save(), lambda: True)

    def show(self, fragment: str) -> None:
        window.location.hash = fragment

    def now(self) -> float:
        return time.time()

    # Events.

    def bind(self) -> None:
        self._events.bind(create_proxy)
        self._glue.listen(create_proxy(self._welcome))
        window.addEventListener("hashchange", create_proxy(lambda _: self._follow_the_address()))
        document.addEventListener("visibilitychange", create_proxy(lambda _: self._return()))
        for kind in ("focus", "storage-lost"):
            window.addEventListener(kind, create_proxy(lambda _: self._save(look=True)))

    def navigate(self) -> None:
        self._events.boxes.finish()
        self._address = window.location.hash
        taps.navigate(self.app, self._address)
        self.paint()
        self._save(look=self.app.state.screen == "library")

    def tap(self, name: str, key: str, value: str) -> None:
        taps.handle(self.app, name, key, value)
        if not self._follow_the_address():
            self.paint()
            self._save()

    def _follow_the_address(self) -> bool:
        """True if it had changed. A tap that changes it does not wait to be told."""
        moved: bool = window.location.hash != self._address
        if moved:
            self.navigate()
        return moved

    def _opened(self, command: str, file: Js) -> None:
        opening = Opener(self.app, self.tap, self.paint).open(command, _ChosenFile(file))
        self.spawn(taps.task_of(self.app, opening, (command,)))

    def _unfolded(self, fold: str, is_open: bool) -> None:
        if not is_open:
            self.app.state.unfolded -= {fold}
        elif fold not in self.app.state.unfolded:
            self.app.state.unfolded |= {fold}
            self._patch()

    def _save(self, *, look: bool = False) -> None:
        app = self.app
        before = app.store.failure, replace(app.state), app.report, app.store.has_read
        document.documentElement.dataset.saved = "no"
        self._saves += 1

        def news() -> bool:
            self._saves -= 1
            if not self._saves:
                document.documentElement.dataset.saved = app.store.saved
            after = app.store.failure, app.state, app.report, app.store.has_read
            return after != before or app.state.screen == "library"

        # What waits has been jotted down already, so the frame can go first.
        save = create_once_callable(lambda: self._run(taps.save(app, look=look), news))
        self._glue.soonAfterPaint(save)

    def _return(self) -> None:
        if document.visibilityState == "visible":
            self._save(look=True)

    def _message(self, listener: Callable[[str], None], text: str) -> None:
        boards = self.app.forecast, self.app.evening
        before = [each.papers for each in boards]
        listener(text)
        self.paint()
        if before != [each.papers for each in boards]:
            self._save()

    def _think(self) -> None:
        if (insets := taps.think(self.app)) is None:
            self.paint()
        for ident, html in self._patches.insets(insets or {}):
            self._glue.patch(document.getElementById(ident), html, "outerHTML")
        if not self.app.sightlines.waiting:
            self._publish()
        elif insets is not None:
            self._glue.afterPaint(self._think_next)

    def _welcome(self) -> None:
        self._watched, self._published = True, None
        self._publish()

    def _publish(self) -> None:
        desk = self.app.state.on_show
        state = desk and (desk.fight, desk.log.last, desk.picture, self.app.state.back_home)
        if self._watched and state != self._published:
            self._published = state
            html, picture = taps.for_players(self.app)
            self._glue.publish(html, bool(picture))

    def _run(self, work: Coroutine[object, object, None], news: Callable[[], bool]) -> None:
        async def then_paint() -> None:
            try:
                await work
            except StorageError as error:
                self.app.notify(f"Storage failed: {error}", bad=True)
            if news():
                taps.refresh(self.app)
                self.paint()

        task = asyncio.ensure_future(then_paint())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _focus_prompt(self) -> None:
        if self.app.desk.roll:
            notice = self.app.state.notice
            self._glue.showPrompt(bool(notice and notice.bad))

    def _patch(self) -> bool:
        """Bring the page up to date. True if anything changed."""
        patches = self._patches.to_show(taps.paint(self.app))
        whole = "innerHTML" if self.app.state.screen == self._screen else "replace"
        for ident, html in patches:
            element = document.getElementById(ident)
            self._glue.patch(element, html, whole if ident == WHOLE else "outerHTML")
        if patches:
            self._events.boxes.show()
            self._glue.holdBack()
            self._glue.refreshMap()
        return bool(patches)

    def paint(self) -> None:
        app = self.app
        if app.state.screen != self._screen:
            app.state.unfolded = frozenset()
        if self._patch():
            self._focus_prompt()
            if app.state.unfolded:  # A fold that has left the page comes back shut.
                app.state.unfolded &= {
                    each.id for each in document.querySelectorAll("details[open]")
                }
        if (
            picture := app.state.open_fight.picture if app.state.open_fight else ""
        ) != self._picture:
            self._picture = picture
            self._glue.setPicture(picture)
        if (news := taps.news(app, self._announcer)) or app.state.screen != self._screen:
            self._glue.announce(news)
        if app.state.screen != self._screen:
            self._screen = app.state.screen
            for link in document.querySelectorAll("nav a"):
                link.ariaCurrent = "page" if link.hash == f"#{app.state.screen}" else "false"
        if self._awake != app.in_a_fight:
            self._awake = app.in_a_fight
            self._glue.keepAwake(self._awake)
        if self._watched or taps.has_thinking(app):
            self._glue.afterPaint(self._think_next)


async def start() -> None:
    page = Page()
    await saving.load(page.app)
    page.bind()
    page.navigate()
